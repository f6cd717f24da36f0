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


@dataclass(frozen=True, slots=True)
class Manuscript:
    """A paper as it is read from a file."""

    id: str  # the record's id or BibTeX key, or else the file's name without its ending
    title: str
    abstract: str = ""
    text: str = ""  # the abstract and the body, without the byline, the keywords and the reference list
    keywords: tuple[str, ...] = ()  # the authors' own
    authors: tuple[Author, ...] = ()  # a best effort for PDF, DOCX and text; none for a blinded paper
    english_title: str = ""
    year: int | None = None
    venue: str = ""
    doi: str = ""
    url: str = ""

    @property
    def document(self) -> tuple[str, str]:
        """The title and text from which to extract keywords, with the authors' own in the lead."""
        return self.title, "\n".join((*self.keywords, self.text))

    def as_paper(self) -> Paper:
        return Paper(
            title=self.title,
            authors=self.authors,
            year=self.year,
            url=self.url,
            english_title=self.english_title,
            abstract=self.abstract,
            venue=self.venue,
            doi=self.doi,
        )
