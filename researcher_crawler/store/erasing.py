"""Take a person out of every part of the store."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from classifier.errors import InputError
from researcher_crawler.people.names import is_person, name_key
from researcher_crawler.people.naming import names_person
from researcher_crawler.people.records import Person
from researcher_crawler.store import group
from researcher_crawler.store.base import Collection, Document, Store, digest
from researcher_crawler.store.cases import CASES
from researcher_crawler.store.coauthors import COAUTHORS
from researcher_crawler.store.conclusions import conclude
from researcher_crawler.store.forgetting import FORGOTTEN
from researcher_crawler.store.invitations import INVITATIONS
from researcher_crawler.store.listings import LISTINGS
from researcher_crawler.store.pages import PAGES, TEXTS, pages_of
from researcher_crawler.store.researchers import RESEARCHERS, Researcher, load_researchers, researchers_named
from researcher_crawler.store.roster import ROSTER
from researcher_crawler.store.runs import RUNS
from researcher_crawler.store.verdicts import JUDGED_TEXTS, VERDICTS


@dataclass(frozen=True)
class Erased:
    name: str
    researchers: int
    pages: int
    manuscripts_kept: list[str]  # numbers of the editor's kept manuscripts that they wrote


def forget(store: Store, who: str, *, namesakes_too: bool = False) -> Erased:
    """Erase the person with this name or id, and bar the name from later crawls.

    Their own record goes last, so that running this again finishes what an interruption left.
    """
    name = next((each.name for each in load_researchers(store, [who])), who)
    if not is_person(name):
        raise InputError(f"Not a person's name: {name[:30]!r}")
    researchers = researchers_named(store, name)
    if len(researchers) > 1 and not namesakes_too:
        places = "; ".join(each.affiliation or "?" for each in researchers)
        raise InputError(
            f"{len(researchers)} researchers are called {name} ({places}). "
            "Forgetting goes by name: add --namesakes-too"
        )
    person = Person(name, next((each.latin_name for each in researchers if each.latin_name), ""))
    keys = {name_key(spelling) for spelling in (person.name, person.latin_name) if spelling}
    ids = [each.id for each in researchers]

    store.put(FORGOTTEN, [{"_id": digest(key)} for key in keys])
    pages = _erase_pages(store, person, researchers)
    for collection in (ROSTER, INVITATIONS, COAUTHORS):
        store.delete(collection, {"name_key": list(keys)})
    for key in keys:
        group.leave(store, key)
    _erase_mentions(store, person, keys, ids)
    store.delete(RESEARCHERS, {"_id": ids})
    manuscripts = [case["manuscript"] for case in store.find(CASES)]
    theirs = [
        each["id"] for each in manuscripts if keys & {name_key(author["name"]) for author in each["authors"]}
    ]
    return Erased(name, len(ids), pages, theirs)


def _erase_pages(store: Store, person: Person, researchers: list[Researcher]) -> int:
    """Remove their pages, whoever's search met them, and the text of any other page that names them."""
    ids = [each.id for each in researchers]
    urls = {each.profile.url for each in researchers if each.profile}
    for page in store.scan(PAGES):
        facts = page["facts"] or {}
        if names_person(
            person, "\n".join([page["title"], facts.get("name", ""), facts.get("latin_name", "")])
        ):
            urls.add(page["url"])
    pages = store.find(PAGES, {"url": list(urls)}) + store.find(PAGES, {"researcher": ids})
    for collection in (TEXTS, JUDGED_TEXTS):
        naming = [each["_id"] for each in store.scan(collection) if names_person(person, each["text"])]
        store.delete(collection, {"_id": [*naming, *(page["_id"] for page in pages), *map(digest, urls)]})
    store.delete(VERDICTS, {"url": list(urls)})
    store.delete(VERDICTS, {"researcher": ids})
    erased = store.delete(PAGES, {"_id": [page["_id"] for page in pages]})
    for other in load_researchers(store, {page["researcher"] for page in pages} - set(ids)):
        unread = "" if other.search.unread_url in urls else other.search.unread_url
        conclude(store, other, pages_of(store, other.id), replace(other.search, unread_url=unread))
    return erased


def _erase_mentions(store: Store, person: Person, keys: set[str], ids: list[str]) -> None:
    def others(names: list[str]) -> list[str]:
        return [name for name in names if name_key(name) not in keys]

    def from_researcher(researcher: Document) -> Document:
        return {
            "papers": [paper | {"coauthors": others(paper["coauthors"])} for paper in researcher["papers"]]
        }

    def from_listing(listing: Document) -> Document:
        places = [place for place in listing["places"] if place["researcher"] not in ids]
        # Stale, so that the next crawl fills their place.
        return {"places": places, "listed_with": ""} if places != listing["places"] else {}

    def from_bibliography(bibliography: Document) -> Document:
        papers = bibliography["papers"]
        return {
            "papers": [
                each | {"authors": [names for names in each["authors"] if others(names[:1])]}
                for each in papers
            ]
        }

    def from_run(run: Document) -> Document:
        return {
            key: [line for line in run[key] if not names_person(person, line)]
            for key in ("failures", "notes")
        }

    _rewrite(store, RESEARCHERS, from_researcher)
    _rewrite(store, LISTINGS, from_listing)
    _rewrite(store, COAUTHORS, from_bibliography)
    _rewrite(store, RUNS, from_run)
    _rewrite(store, group.PAPERS, lambda paper: {"authors": others(paper["authors"])})


def _rewrite(store: Store, collection: Collection, new_fields: Callable[[Document], Document]) -> None:
    for document in store.scan(collection):
        if document | new_fields(document) != document:
            store.update(collection, document["_id"], lambda stored: stored | new_fields(stored))
