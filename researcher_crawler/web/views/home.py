"""Where the work starts, and the switch of language."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response

from researcher_crawler.store.cases import recent_cases
from researcher_crawler.web.language import COOKIE
from researcher_crawler.web.visit import Visit, redirect

RUNS_SHOWN = 5
CASES_SHOWN = 200
YEAR_SECONDS = 365 * 86_400

router = APIRouter()


@router.get("/")
def home(visit: Visit) -> Response:
    cases = {case.id: case for case in recent_cases(visit.store, CASES_SHOWN)} | visit.desk.cases.items()
    return visit.page(
        "home",
        runs=visit.desk.crawls.recent(RUNS_SHOWN)[:RUNS_SHOWN],
        cases=sorted(cases.values(), key=lambda case: case.opened_at, reverse=True),
    )


@router.get("/language/{language}")
def switch_language(language: Literal["en", "ja"], back: str = "/") -> Response:
    response = redirect(back)
    response.set_cookie(COOKIE, language, max_age=YEAR_SECONDS, httponly=True)
    return response
