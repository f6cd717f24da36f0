"""Manuscripts under review, with the editor's choices. One is stored only if the editor asks."""

from dataclasses import dataclass, field, replace

import orjson

from researcher_crawler.people.records import Author, Manuscript
from researcher_crawler.store.base import Collection, Document, Store, timestamp
from researcher_crawler.store.masking import mask

CASES = Collection("cases", (("opened_at",),))


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    manuscript: Manuscript  # its id is its number, and empty until the editor has confirmed it
    conflicts: tuple[str, ...]
    terms: tuple[str, ...]  # proposed, or once confirmed, approved
    panel_size: int
    coauthor_years: int
    students: bool = False
    members_only: bool = False
    is_kept: bool = False
    run_id: str = ""
    opened_at: str = field(default_factory=timestamp)


def _from_document(document: Document) -> Case:
    paper = document["manuscript"]
    paper |= {
        "keywords": tuple(paper["keywords"]),
        "authors": tuple(Author(**author) for author in paper["authors"]),
    }
    document |= {name: tuple(document[name]) for name in ("conflicts", "terms")}
    document["manuscript"] = Manuscript(**paper)
    return Case(document.pop("_id"), **document)


def save_case(store: Store, case: Case) -> None:
    paper = case.manuscript
    masked = replace(paper, abstract=mask(paper.abstract), text=mask(paper.text))
    document = orjson.loads(orjson.dumps(replace(case, manuscript=masked)))
    store.put(CASES, [{"_id": document.pop("id"), **document}])


def get_case(store: Store, case_id: str) -> Case | None:
    document = store.get(CASES, case_id)
    return _from_document(document) if document else None


def recent_cases(store: Store, limit: int) -> list[Case]:
    return [_from_document(each) for each in store.find(CASES, order=["-opened_at"], limit=limit)]


def delete_case(store: Store, case_id: str) -> None:
    store.delete(CASES, {"_id": case_id})
