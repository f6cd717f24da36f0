"""Chromium through scrapy-playwright, with no network of its own.

Whatever a page asks for is fetched by Scrapy and handed over, so the address guard, robots.txt, the delays,
the size cap and the timeout hold inside the browser without being written twice.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Route
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod

from researcher_crawler.middlewares.refusal import Refusal

logger = logging.getLogger(__name__)

PAGES_AT_ONCE = 2
MAX_PARTS = 40
QUIET_SECONDS = 0.5
NEEDED_FOR_TEXT = ("document", "script", "xhr", "fetch")
# WebSockets, WebRTC, prefetches and pop-ups do not pass through a page's routes.
NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]


@dataclass
class Visit:
    """One page in the browser. On Windows, Playwright calls these methods from a thread of its own."""

    crawler: Crawler
    loop: asyncio.AbstractEventLoop
    deadline: asyncio.Timeout
    html: str | None
    page: Page | None = None
    page_loop: asyncio.AbstractEventLoop | None = None
    parts: int = 0
    waiting: int = 0
    last_activity: float = 0

    async def prepare(self, page: Page, request: Request) -> None:
        self.page, self.page_loop = page, asyncio.get_running_loop()
        await page.route("**", self._answer)

    async def settle(self, page: Page) -> None:
        while self.waiting or monotonic() - self.last_activity < QUIET_SECONDS:
            await asyncio.sleep(0.05)

    async def close(self) -> None:
        if self.page and self.page_loop:
            with suppress(PlaywrightError):
                await asyncio.wrap_future(
                    asyncio.run_coroutine_threadsafe(self.page.context.close(), self.page_loop)
                )

    async def _answer(self, route: Route) -> None:
        self.waiting += 1
        try:
            if self.html is not None:
                html, self.html = self.html, None
                await route.fulfill(body=html, content_type="text/html; charset=utf-8")
            elif reply := await self._fetch(route):
                kind = (reply.headers.get("Content-Type") or b"text/html").decode("latin-1")
                await route.fulfill(status=reply.status, body=reply.body, content_type=kind)
            else:
                await route.abort()
        except PlaywrightError:
            pass  # The page was closed meanwhile.
        finally:
            self.waiting -= 1
            self.last_activity = monotonic()

    async def _fetch(self, route: Route) -> Response | None:
        wanted = route.request
        # Only reading: a page must not make us post in its name.
        if wanted.resource_type not in NEEDED_FOR_TEXT or wanted.method != "GET" or self.parts >= MAX_PARTS:
            return None
        self.parts += 1
        return await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(self._download(wanted.url), self.loop)
        )

    async def _download(self, url: str) -> Response | None:
        try:
            # Our own politeness is not the page's slowness.
            self.deadline.reschedule(
                (self.deadline.when() or 0) + self.crawler.settings.getfloat("DOWNLOAD_DELAY")
            )
            response = await self.crawler.engine.download_async(Request(url))
        except Exception as error:
            logger.info("Not fetched for the browser: %s (%s)", url, error)
            return None
        return None if 300 <= response.status < 400 else response


class Browser:
    def __init__(self, crawler: Crawler, program: Path) -> None:
        self._crawler = crawler
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        self._handler.config.launch_options = {"executable_path": program, "args": NO_NETWORK}
        self._handler.config.navigation_timeout_ms = 0  # The visit's deadline covers it.
        self._handler.config.target_closed_max_retries = 0
        # The handler expects to be started with the engine, which is long past.
        self._starting = asyncio.create_task(self._handler._maybe_launch_in_thread())
        self._room = asyncio.Semaphore(PAGES_AT_ONCE)
        self._visits = 0

    async def render(self, url: str, html: str) -> str:
        settings = self._crawler.settings
        async with self._room:
            visit = Visit(
                self._crawler,
                asyncio.get_running_loop(),
                asyncio.timeout(settings.getfloat("DOWNLOAD_TIMEOUT")),
                html,
            )
            try:
                async with visit.deadline:
                    await asyncio.shield(self._starting)
                    response = await self._handler.download_request(self._request(url, visit))
            except TimeoutError as error:
                raise Refusal("not rendered: timed out", lasting=False) from error
            except Exception as error:
                logger.info("Not rendered: %s (%s)", url, error)
                raise Refusal("not rendered: the browser failed", lasting=False) from error
            finally:
                await visit.close()
        if len(response.body) > settings.getint("DOWNLOAD_MAXSIZE") > 0 or not isinstance(
            response, TextResponse
        ):
            raise Refusal("too large")
        self._crawler.stats.inc_value("pages/rendered")
        return response.text

    def _request(self, url: str, visit: Visit) -> Request:
        self._visits += 1
        context = {
            "service_workers": "block",
            "accept_downloads": False,
            "locale": "ja-JP",
            "user_agent": self._crawler.settings["USER_AGENT"],
        }
        meta = {
            "playwright": True,
            # A context each, so that closing it ends the page's pop-ups and workers too.
            "playwright_context": f"visit-{self._visits}",
            "playwright_context_kwargs": context,
            "playwright_page_init_callback": visit.prepare,
            "playwright_page_methods": [PageMethod(visit.settle)],
        }
        return Request(url, meta=meta)

    async def close(self) -> None:
        await self._handler.close()
