"""A researcher's row, derived from the store in this one place for the feed, `export` and the web page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from researcher_crawler.sources import credit
from researcher_crawler.store.base import Store
from researcher_crawler.store.listings import Listing, Place
from researcher_crawler.store.researchers import Researcher, load_researchers

KEYWORDS_SHOWN = 10
LISTINGS_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Row:
    """The fields stand in the order of the feed's columns."""

    keyword: str
    rank: int
    name: str
    affiliation: str
    position: str
    profile_url: str
    probability: float | None
    status: str
    papers: int | None
    last_year: int | None
    doubtful_url: str
    other_profile_urls: list[str]
    identity: float | None
    reading: str
    flags: list[str]
    interests: list[str]
    keywords: list[str]
    researchmap: str
    orcid: str
    kaken: str
    paper_links: list[str]
    checked: str
    note: str
    credit: list[str]
    researcher_id: str


def _flags(researcher: Researcher) -> list[str]:
    if not researcher.profile:
        return []
    facts = researcher.profile.facts
    flags = {"student": facts.is_student, "emeritus": facts.is_emeritus, "outdated": facts.is_outdated}
    return [flag for flag, raised in flags.items() if raised]


def local_date(stored: str) -> str:
    return datetime.fromisoformat(stored).astimezone().date().isoformat() if stored else ""


def row_of(
    listing: Listing, rank: int, place: Place, researcher: Researcher, profiles_shown: int = -1
) -> Row:
    profile = researcher.profile
    ids = (profile.facts.ids if profile else {}) | researcher.ids
    return Row(
        keyword=listing.keyword,
        rank=rank,
        name=place.name,
        affiliation=researcher.affiliation,
        position=profile.facts.position if profile else "",
        profile_url=profile.url if profile else "",
        probability=round(profile.probability, 4) if profile else None,
        status=researcher.status,
        papers=place.papers,
        last_year=place.last_year,
        doubtful_url=researcher.doubtful_url,
        other_profile_urls=researcher.other_urls[: None if profiles_shown < 0 else profiles_shown - 1],
        identity=round(profile.identity, 4) if profile else None,
        reading=profile.facts.reading if profile else "",
        flags=_flags(researcher),
        interests=profile.facts.interests if profile else [],
        keywords=[phrase for phrase, _ in researcher.keywords[:KEYWORDS_SHOWN]],
        researchmap=ids.get("researchmap", ""),
        orcid=ids.get("orcid", ""),
        kaken=ids.get("kaken", ""),
        paper_links=place.paper_links,
        checked=local_date(researcher.search.checked_at),
        note=researcher.search.note,
        credit=[f"{owed.text} ({owed.url})" for source in place.sources if (owed := credit(source))],
        researcher_id=researcher.id,
    )


def placed(store: Store, listings: Sequence[Listing]) -> Iterator[tuple[Listing, int, Place, Researcher]]:
    """Yield each place of each listing, with its rank and its researcher."""
    for start in range(0, len(listings), LISTINGS_AT_ONCE):
        batch = listings[start : start + LISTINGS_AT_ONCE]
        ids = {place.researcher for listing in batch for place in listing.places}
        researchers = {researcher.id: researcher for researcher in load_researchers(store, ids)}
        for listing in batch:
            for rank, place in enumerate(listing.places, 1):
                if place.researcher in researchers:
                    yield listing, rank, place, researchers[place.researcher]


def rows(store: Store, listings: Sequence[Listing], profiles_shown: int = -1) -> Iterator[Row]:
    """Yield a row for each researcher and keyword, in keyword then rank order."""
    return (row_of(*each, profiles_shown) for each in placed(store, listings))


def changed_rows(
    store: Store, listings: Sequence[Listing], since: str, until: str = "9"
) -> Iterator[tuple[Row, list[str]]]:
    """Yield the rows that are new or changed between two times, each with what happened."""
    for listing, rank, place, researcher in placed(store, listings):
        happened = [
            f"{change.kind}: {change.before or '-'} → {change.after or '-'}"
            for change in researcher.changes
            if since < change.at <= until
        ]
        if since < place.since <= until:
            happened = ["new"]
        if happened:
            yield row_of(listing, rank, place, researcher), happened
