"""One request, and the three ways to answer it: a page, a redirect or a file."""

import re
from functools import cache, partial
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from researcher_crawler.exports.reviewers import said
from researcher_crawler.store.rows import local_date
from researcher_crawler.web import display
from researcher_crawler.web.crawls import MOST_KEYWORDS
from researcher_crawler.web.desk import Desk
from researcher_crawler.web.guard import MAX_UPLOAD_MB
from researcher_crawler.web.language import COOKIE, preferred_language, translated, words

Item = TypeVar("Item")


@cache
def templates(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "language": language,
        "t": lambda key, **values: words(language)[key].format(**values),
        "address": display.address,
        "most_keywords": MOST_KEYWORDS,
        "max_upload_mb": MAX_UPLOAD_MB,
    }
    environment.filters |= {
        "translated": partial(translated, language=language),
        "said": partial(said, language=language),
        "date": local_date,
        "time": display.local_time,
        "percent": display.percent,
        "short_address": display.short_address,
        "papers_a_year": display.papers_a_year,
        "credits": display.credits_for,
        "advice": display.advice_for,
        "highlighted": display.highlighted,
    }
    environment.tests["web_address"] = display.is_web_address
    return environment


def own_path(path: str) -> str:
    """Return a path that came with a request, unless it leads to another site."""
    return path if re.fullmatch(r"/(?![/\\])[!-~]*", path) else "/"


def found(item: Item | None) -> Item:
    if item is None:
        raise HTTPException(404)
    return item


def redirect(path: str, **query: object) -> Response:
    return RedirectResponse(display.address(own_path(path), **query), 303)


def download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")


class _Visit:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.desk: Desk = request.app.state.desk
        self.store = self.desk.store
        accepted = request.headers.get("accept-language", "")
        self.language = preferred_language(request.cookies.get(COOKIE), accepted)

    def say(self, key: str, **values: object) -> str:
        return words(self.language)[key].format(**values)

    def page(self, template: str, status: int = 200, /, **values: object) -> Response:
        request = self._request
        query = request.scope["query_string"].decode("latin-1")
        path = request.scope["raw_path"].decode("latin-1")
        shared = {
            "here": f"{path}?{query}".removesuffix("?") if request.method == "GET" else "/",
            "notice": words(self.language).get(f"done.{request.query_params.get('done')}"),
            "demo_keywords": self.desk.demo_keywords,
        }
        html = templates(self.language).get_template(f"{template}.html").render(shared | values)
        return HTMLResponse(html.encode("utf-8", "replace"), status)


Visit = Annotated[_Visit, Depends(_Visit)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
