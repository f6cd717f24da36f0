"""The stored researchers, and each one's pages."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import Response

from classifier.page import PageText
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.pages import StoredPage, pages_of, texts_of
from researcher_crawler.store.researchers import get_researcher, search_researchers
from researcher_crawler.web.desk import Desk
from researcher_crawler.web.display import deciding_words
from researcher_crawler.web.visit import PageNumber, Visit, found, own_path

RESEARCHERS_A_PAGE = 30

router = APIRouter(prefix="/researchers")


@dataclass(frozen=True, slots=True)
class OpenPage:
    page: StoredPage
    text: PageText | None  # None once it has expired, or before a pasted address has been read
    words: dict[str, float]


def open_page(desk: Desk, page: StoredPage) -> OpenPage:
    if (text := texts_of(desk.store, [page]).get(page.url)) is None:
        return OpenPage(page, None, {})
    profile_filter = desk.profile_filter().result()
    return OpenPage(
        page, text, deciding_words(profile_filter.explain(profile_filter.tokenize(text, page.url)))
    )


@router.get("")
def search(visit: Visit, q: str = "", page: PageNumber = 1) -> Response:
    people = search_researchers(visit.store, q, RESEARCHERS_A_PAGE + 1, (page - 1) * RESEARCHERS_A_PAGE)
    return visit.page(
        "search",
        q=q,
        researchers=people[:RESEARCHERS_A_PAGE],
        sources={paper.source for person in people for paper in person.papers},
        page=page,
        has_more=len(people) > RESEARCHERS_A_PAGE,
    )


@router.get("/{researcher_id}")
def researcher(visit: Visit, researcher_id: str, url: str = "", among: str = "", back: str = "") -> Response:
    """Show the page at `url`, or the best. `among` is the listing whose people get the other tabs."""
    person = found(get_researcher(visit.store, researcher_id))
    pages = pages_of(visit.store, researcher_id)
    shown = next((page for page in pages if page.url == url), next(iter(pages), None))
    return visit.page(
        "researcher",
        researcher=person,
        pages=pages,
        opened=shown and open_page(visit.desk, shown),
        tabs=[place for listing in load_listings(visit.store, [among]) for place in listing.places],
        among=among,
        back=back and own_path(back),
        sources={paper.source for paper in person.papers},
    )
