"""The plain records that pass between sources, spiders and the store."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Author:
    """A name on one paper."""

    name: str  # as printed; in Japanese where the source has it
    latin_name: str = ""
    affiliation: str = ""
    ids: dict[str, str] = field(default_factory=dict)  # keys: researchmap, orcid, kaken, openalex, scholar


@dataclass(frozen=True, slots=True)
class Paper:
    title: str
    authors: tuple[Author, ...] = ()
    year: int | None = None
    url: str = ""
    source: str = ""  # the name of the source that listed it
    english_title: str = ""  # where the source gives one beside a Japanese title
    abstract: str = ""
    venue: str = ""
    doi: str = ""
    citations: int | None = None


@dataclass(frozen=True, slots=True)
class Person:
    """Somebody whose page we look for, with all that tells them from a namesake."""

    name: str
    latin_name: str = ""
    affiliations: tuple[str, ...] = ()  # latest first
    ids: dict[str, str] = field(default_factory=dict)
    coauthors: tuple[str, ...] = ()
    field_words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Link:
    """A search result, or a link on a page."""

    url: str
    title: str = ""
    snippet: str = ""
