"""Put the views together, and turn every failure into a page."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from classifier.errors import InputError
from researcher_crawler.store.base import StoreError
from researcher_crawler.web.desk import Desk
from researcher_crawler.web.guard import MAX_UPLOAD_MB, Guard
from researcher_crawler.web.views import (
    assignments,
    group,
    home,
    manuscripts,
    panels,
    researchers,
    roster,
    runs,
    settings,
    verdicts,
)
from researcher_crawler.web.visit import Visit

VIEWS = (home, runs, researchers, verdicts, manuscripts, panels, roster, assignments, group, settings)


def _problem(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    match error:
        case StoreError():
            status, kind, detail = 503, "store", str(error)
        case InputError():
            status, kind, detail = 400, "input", str(error)
        case HTTPException(status_code=413):
            status, kind, detail = 413, "input", visit.say("problem.too_large", limit=MAX_UPLOAD_MB)
        case HTTPException(status_code=404 | 405):
            status, kind, detail = error.status_code, "missing", visit.say("problem.missing_why")
        case RequestValidationError() | HTTPException():
            status, kind, detail = 400, "input", visit.say("problem.form")
        case _:
            status, kind, detail = 500, "fault", visit.say("advice.fault")
    return visit.page("problem", status, kind=kind, detail=detail)


def create_app(desk: Desk, password: str = "") -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.desk = desk
    for view in VIEWS:
        app.include_router(view.router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for kind in (InputError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _problem)
    # Around the whole application, so that the page for a fault gets its headers too.
    return Guard(app, password)
