"""Render a page's scripts in Chromium, for requests marked `meta["render"]`."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response
from scrapy.settings import BaseSettings

from classifier.errors import InputError
from researcher_crawler.middlewares.refusal import Refusal

if TYPE_CHECKING:
    from researcher_crawler.middlewares.browser import Browser

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
    # macOS and Windows put no browser on PATH.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser(settings: BaseSettings) -> Path | None:
    """Return the browser that BROWSER_PATH names, or else one that is installed."""
    if named := settings.get("BROWSER_PATH"):
        if found := shutil.which(named):
            return Path(found)
        raise InputError(f"BROWSER_PATH: {named} is not a program")
    return next((Path(found) for program in PROGRAMS if (found := shutil.which(program))), None)


class RenderingMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._program = find_browser(crawler.settings) if crawler.settings.getbool("RENDER_PAGES") else None
        self._browser: Browser | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_response(self, request: Request, response: Response) -> Response:
        if "render" in request.meta and response.status == 200 and isinstance(response, HtmlResponse):
            html = await self.render(response.url, response.text)
            return response.replace(body=html.encode("utf-8", "replace"), encoding="utf-8")
        return response

    async def render(self, url: str, html: str) -> str:
        """Return the page after its scripts have run. The first call starts the browser."""
        if self._program is None:
            raise Refusal("not rendered: no browser", lasting=False)
        if self._browser is None:
            from researcher_crawler.middlewares.browser import Browser  # Playwright is slow to import.

            self._browser = Browser(self._crawler, self._program)
            self._crawler.signals.connect(self._browser.close, signals.spider_closed)
        return await self._browser.render(url, html)
