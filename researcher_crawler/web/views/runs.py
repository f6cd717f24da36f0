"""Crawls from keywords: their shortlists, logs and changes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from fastapi.responses import Response

from classifier.errors import InputError
from researcher_crawler.exports.feed import feed_bytes, record
from researcher_crawler.library.lists import split_keywords
from researcher_crawler.reviewing.searches import Search
from researcher_crawler.store.base import Store
from researcher_crawler.store.listings import Listing, load_listings
from researcher_crawler.store.researchers import Researcher
from researcher_crawler.store.rows import Row, changed_rows, placed, row_of, rows
from researcher_crawler.store.runs import changes_begin
from researcher_crawler.web.crawls import MOST_KEYWORDS
from researcher_crawler.web.visit import PageNumber, Visit, download, found, redirect

RUNS_A_PAGE = 20
KEYWORDS_A_PAGE = 10
KEYWORDS_A_PAGE_OF_CHANGES = 30

router = APIRouter(prefix="/runs")


def shown_rows(store: Store, listings: Sequence[Listing]) -> Iterator[tuple[str, Row, Researcher]]:
    """Yield each row with its listing's id and its researcher."""
    return ((each[0].id, row_of(*each), each[-1]) for each in placed(store, listings))


def _page_of(store: Store, ids: list[str], page: int, size: int) -> tuple[list[Listing], bool]:
    return load_listings(store, ids[(page - 1) * size : page * size]), len(ids) > page * size


def _sources(listings: Sequence[Listing]) -> set[str]:
    return {source for listing in listings for place in listing.places for source in place.sources}


@router.get("")
def past_runs(visit: Visit, page: PageNumber = 1) -> Response:
    runs = visit.desk.crawls.recent(RUNS_A_PAGE, (page - 1) * RUNS_A_PAGE)
    return visit.page("runs", runs=runs, page=page, has_more=len(runs) >= RUNS_A_PAGE)


@router.post("")
def start(visit: Visit, keywords: Annotated[str, Form()] = "") -> Response:
    wanted = split_keywords(keywords)
    if not 0 < len(wanted) <= MOST_KEYWORDS:
        raise InputError(visit.say("problem.keywords", limit=MOST_KEYWORDS))
    run_id = visit.desk.crawls.start([Search("researchers", {"keyword": "、".join(wanted)}, {})], wanted)
    return redirect(f"/runs/{run_id}")


@router.get("/{run_id}")
def shortlist(visit: Visit, run_id: str, page: PageNumber = 1) -> Response:
    run = found(visit.desk.crawls.get(run_id))
    listings, has_more = _page_of(visit.store, run.listings, page, KEYWORDS_A_PAGE)
    return visit.page(
        "run_shortlist",
        run=run,
        is_waiting=visit.desk.crawls.is_waiting(run_id),
        listings=listings,
        rows=list(shown_rows(visit.store, listings)),
        sources=_sources(listings),
        page=page,
        has_more=has_more,
    )


@router.get("/{run_id}/log")
def log(visit: Visit, run_id: str) -> Response:
    crawls = visit.desk.crawls
    return visit.page("run_log", run=found(crawls.get(run_id)), is_waiting=crawls.is_waiting(run_id))


@router.get("/{run_id}/changes")
def changes(visit: Visit, run_id: str, page: PageNumber = 1) -> Response:
    store, run = visit.store, found(visit.desk.crawls.get(run_id))
    listings, has_more = _page_of(store, run.listings, page, KEYWORDS_A_PAGE_OF_CHANGES)
    return visit.page(
        "run_changes",
        run=run,
        is_waiting=visit.desk.crawls.is_waiting(run_id),
        changes=list(changed_rows(store, listings, changes_begin(store, run), run.updated_at)),
        sources=_sources(listings),
        page=page,
        has_more=has_more,
    )


@router.post("/{run_id}/cancel")
def cancel(visit: Visit, run_id: str, back: Annotated[str, Form()] = "") -> Response:
    visit.desk.crawls.cancel(found(visit.desk.crawls.get(run_id)).id)
    return redirect(back or f"/runs/{run_id}")


@router.post("/{run_id}/export")
def export(
    visit: Visit,
    run_id: str,
    file_format: Annotated[Literal["xlsx", "csv"], Form()],
    ticked: Annotated[list[str] | None, Form()] = None,
) -> Response:
    """Export the ticked rows, or all if none is ticked."""
    listings = load_listings(visit.store, found(visit.desk.crawls.get(run_id)).listings)
    wanted = set(ticked or ())
    chosen = (
        row
        for row in rows(visit.store, listings, visit.desk.options().profiles_per_author)
        if not wanted or f"{row.researcher_id} {row.keyword}" in wanted
    )
    return download(
        feed_bytes(map(record, chosen), file_format, visit.language), f"researchers.{file_format}"
    )
