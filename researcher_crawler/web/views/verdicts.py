"""Editors' verdicts on pages, and the queue of pages most worth one."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from researcher_crawler.store.labelling import draft_verdict, record_verdicts, undo_verdict
from researcher_crawler.store.pages import pages_worth_labelling
from researcher_crawler.store.researchers import load_researchers
from researcher_crawler.store.verdicts import Kind, load_verdicts
from researcher_crawler.web.views.researchers import open_page
from researcher_crawler.web.visit import Visit, redirect

QUEUE_LENGTH = 20
LEAST_DOUBT = 0.1  # A page with both scores at 99% is not worth an editor's time.

router = APIRouter(prefix="/verdicts")
Field = Annotated[str, Form()]


@router.get("")
def queue(visit: Visit, page: str = "") -> Response:
    pages = [each for each in pages_worth_labelling(visit.store, QUEUE_LENGTH) if each.doubt >= LEAST_DOUBT]
    shown = next((each for each in pages if each.id == page), next(iter(pages), None))
    people = load_researchers(visit.store, {each.researcher for each in pages})
    verdicts = load_verdicts(visit.store)
    return visit.page(
        "queue",
        pages=pages,
        people={person.id: person for person in people},
        opened=shown and open_page(visit.desk, shown),
        verdicts=verdicts,
        sources={paper.source for person in people for paper in person.papers},
    )


@router.post("")
def judge(
    visit: Visit, url: Field, kind: Annotated[Kind, Form()], researcher: Field, back: Field
) -> Response:
    record_verdicts(visit.store, [draft_verdict(visit.store, url, kind, researcher)])
    return redirect(back)


@router.post("/undo")
def undo(visit: Visit, url: Field, back: Field, researcher: Field = "") -> Response:
    undo_verdict(visit.store, url, researcher or None)
    return redirect(back)
