"""Researchers: who they are, what they wrote, and what the last search for their page came to."""

import itertools
from collections.abc import Collection as Among
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import orjson

from researcher_crawler.people.facts import Facts
from researcher_crawler.people.names import name_key
from researcher_crawler.people.ranking import same_person
from researcher_crawler.people.records import Person
from researcher_crawler.store.base import Collection, Contains, Document, Store, Where, digest

RESEARCHERS = Collection("researchers", (("name_key",),))
MAX_PAPERS = 200
MAX_FIELD_WORDS = 30

Status = Literal["found", "unsure", "not_found", "not_searched"]


@dataclass(frozen=True, slots=True)
class KeptPaper:
    """What stays of a paper after the run."""

    id: str
    url: str = ""
    year: int | None = None
    source: str = ""
    title: str = ""  # only where the source lets us keep its records
    keywords: list[str] = field(default_factory=list)
    coauthors: list[str] = field(default_factory=list)
    affiliation: str = ""  # the researcher's, on this paper


@dataclass(frozen=True, slots=True)
class Profile:
    """The page that we show for a researcher."""

    url: str
    probability: float
    identity: float
    fetched_at: str
    facts: Facts


@dataclass(frozen=True, slots=True)
class Search:
    """When and how a researcher's page was last looked for."""

    complete: bool = False  # whether "nothing found" can be believed
    searched_at: str = ""
    checked_at: str = ""  # the search, or the last time since then that the found page was confirmed
    searched_with: str = ""  # a digest of the sources and limits
    judged_with: str = ""  # a digest of the filter, and of what we knew of the person
    threshold: float = 0.5
    unread_url: str = ""  # the most promising link, if it could not be read
    note: str = ""


@dataclass(frozen=True, slots=True)
class Change:
    at: str
    kind: Literal["page_found", "page_changed", "page_gone", "moved"]
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Researcher:
    id: str
    name: str
    latin_name: str = ""
    given_affiliations: list[str] = field(default_factory=list)  # from an editor's list of names
    ids: dict[str, str] = field(default_factory=dict)
    papers: list[KeptPaper] = field(default_factory=list)  # latest first
    keywords: list[tuple[str, float]] = field(default_factory=list)  # the keyword profile, best first
    status: Status = "not_searched"
    profile: Profile | None = None  # only when found
    other_urls: list[str] = field(default_factory=list)  # their other pages over the threshold
    doubtful_url: str = ""
    search: Search = Search()
    changes: list[Change] = field(default_factory=list)

    @property
    def affiliations(self) -> list[str]:
        """Those that lists and papers give, latest first. The page's is in `profile`."""
        written = [*self.given_affiliations, *(paper.affiliation for paper in self.papers)]
        return list(dict.fromkeys(filter(None, written)))

    @property
    def affiliation(self) -> str:
        """The one to show: the page's, as it is likely newer than any paper's."""
        return (self.profile and self.profile.facts.affiliation) or next(iter(self.affiliations), "")

    @property
    def person(self) -> Person:
        """What tells them from a namesake. Nothing comes from their page, which would vouch for itself."""
        coauthors = dict.fromkeys(name for paper in self.papers for name in paper.coauthors)
        words = dict.fromkeys(word for paper in self.papers for word in paper.keywords)
        field_words = tuple(itertools.islice(words, MAX_FIELD_WORDS))
        return Person(
            self.name, self.latin_name, tuple(self.affiliations), self.ids, tuple(coauthors), field_words
        )


def to_document(researcher: Researcher) -> Document:
    document: Document = orjson.loads(orjson.dumps(researcher))  # Ten times as fast as dataclasses.asdict.
    words = [researcher.name, researcher.latin_name, researcher.affiliation, *dict(researcher.keywords)]
    words += [researcher.profile.facts.reading] if researcher.profile else []
    derived = {"name_key": name_key(researcher.name), "search_text": "\n".join(map(name_key, words))}
    return {"_id": document.pop("id"), **document, **derived}


def from_document(document: Document) -> Researcher:
    fields = {key: value for key, value in document.items() if key not in ("_id", "name_key", "search_text")}
    profile = document["profile"]
    fields |= {
        "papers": [KeptPaper(**paper) for paper in document["papers"]],
        "keywords": [tuple(pair) for pair in document["keywords"]],
        "profile": profile and Profile(**profile | {"facts": Facts(**profile["facts"])}),
        "search": Search(**document["search"]),
        "changes": [Change(**change) for change in document["changes"]],
    }
    return Researcher(document["_id"], **fields)


def get_researcher(store: Store, researcher_id: str) -> Researcher | None:
    document = store.get(RESEARCHERS, researcher_id)
    return from_document(document) if document else None


def load_researchers(store: Store, ids: Iterable[str] | None = None) -> list[Researcher]:
    """Return the researchers with these ids, or all."""
    where = None if ids is None else {"_id": list(ids)}
    return [from_document(document) for document in store.find(RESEARCHERS, where, order=["_id"])]


def researchers_named(store: Store, name: str) -> list[Researcher]:
    """Return everybody of this name, however it is spaced or spelt: namesakes are several."""
    documents = store.find(RESEARCHERS, {"name_key": name_key(name)})
    return sorted(map(from_document, documents), key=lambda researcher: researcher.id)


def search_researchers(store: Store, text: str, limit: int, offset: int = 0) -> list[Researcher]:
    """Return those whose name, affiliation or keywords hold `text`."""
    where: Where = {"search_text": Contains(key)} if (key := name_key(text)) else {}
    documents = store.find(RESEARCHERS, where, order=["name_key"], limit=limit, offset=offset)
    return [from_document(document) for document in documents]


def _is_same(known: Researcher, seen: Researcher) -> bool:
    return _share_a_paper(known, seen) or same_person(known.person, seen.person)


def _share_a_paper(known: Researcher, seen: Researcher) -> bool:
    return not {paper.id for paper in known.papers}.isdisjoint(paper.id for paper in seen.papers)


def _latest_first(papers: Iterable[KeptPaper]) -> list[KeptPaper]:
    return sorted(papers, key=lambda paper: (-(paper.year or 0), paper.id))[:MAX_PAPERS]


def _merged(known: Researcher, seen: Researcher) -> Researcher:
    papers = {paper.id: paper for paper in known.papers}
    for paper in seen.papers:
        # Only some papers' details are read in a run, so keep what an earlier one learnt.
        earlier = papers.get(paper.id, paper)
        papers[paper.id] = replace(paper, affiliation=paper.affiliation or earlier.affiliation)
    return replace(
        known,
        latin_name=known.latin_name or seen.latin_name,
        given_affiliations=list(dict.fromkeys([*seen.given_affiliations, *known.given_affiliations])),
        ids=known.ids | seen.ids,
        papers=_latest_first(papers.values()),
    )


def enrol(
    store: Store, person: Person, papers: Sequence[KeptPaper] = (), others: Among[str] = ()
) -> Researcher:
    """Add what we now know of a person to their record, or start one.

    `others` are the ids of people already known to be somebody else.
    """
    given = [] if papers else list(person.affiliations)
    seen = Researcher("", person.name, person.latin_name, given, dict(person.ids), _latest_first(papers))
    namesakes = sorted(
        researchers_named(store, person.name), key=lambda known: not _share_a_paper(known, seen)
    )
    unused = (f"{digest(name_key(person.name))}-{number}" for number in itertools.count(1))
    enrolled: Researcher | None = None

    def join(document: Document) -> Document:
        nonlocal enrolled
        if "name" not in document:
            enrolled = replace(seen, id=document["_id"])
        else:
            # Decided inside the update, since another crawl may be enrolling a namesake this moment.
            known = from_document(document)
            enrolled = _merged(known, seen) if _is_same(known, seen) else None
        return to_document(enrolled) if enrolled else document

    candidates = itertools.chain((known.id for known in namesakes), unused)
    while enrolled is None:
        if (researcher_id := next(candidates)) not in others:
            store.update(RESEARCHERS, researcher_id, join)
    return enrolled
