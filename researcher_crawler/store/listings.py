"""A keyword's ranking of researchers, or an editor's list of names."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import orjson

from researcher_crawler.store.base import Collection, Document, Store

LISTINGS = Collection("listings")


@dataclass(frozen=True, slots=True)
class Place:
    researcher: str
    name: str  # as this keyword's papers spell it
    papers: int | None = None
    last_year: int | None = None
    paper_links: list[str] = field(default_factory=list)  # the best matching first
    sources: list[str] = field(default_factory=list)
    since: str = ""  # when they first came into this ranking


@dataclass(frozen=True, slots=True)
class Listing:
    id: str  # the keyword, or "names:" and the list's file name
    keyword: str  # empty for a list of names
    places: list[Place]  # in rank order
    listed_at: str
    listed_with: str = ""  # a digest of the sources and options; empty if some source failed
    note: str = ""  # few hits, or ties


def _from_document(document: Document) -> Listing:
    fields = {key: value for key, value in document.items() if key != "_id"}
    fields["places"] = [Place(**place) for place in document["places"]]
    return Listing(document["_id"], **fields)


def _to_document(listing: Listing) -> Document:
    document: Document = orjson.loads(orjson.dumps(listing))
    return {"_id": document.pop("id"), **document}


def load_listings(store: Store, ids: Iterable[str] | None = None) -> list[Listing]:
    """Return those of `ids` that are stored, in that order; or all, in the order of their ids."""
    if ids is None:
        return [_from_document(document) for document in store.find(LISTINGS, order=["_id"])]
    wanted = list(ids)
    found = {document["_id"]: document for document in store.find(LISTINGS, {"_id": wanted})}
    return [_from_document(found[key]) for key in wanted if key in found]


def save_listing(store: Store, listing: Listing) -> Listing:
    """Replace a ranking whole, keeping the date on which each researcher came into it."""

    def carry_over(earlier: Document) -> Document:
        since = {place["researcher"]: place["since"] for place in earlier.get("places", [])}
        places = [
            replace(place, since=since.get(place.researcher, listing.listed_at)) for place in listing.places
        ]
        return _to_document(replace(listing, places=places))

    return _from_document(store.update(LISTINGS, listing.id, carry_over))
