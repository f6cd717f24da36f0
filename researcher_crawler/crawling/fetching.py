"""Fetch a page's HTML, whatever it takes: a conditional request, its frames, or a browser."""

import asyncio
import html
from collections import OrderedDict
from dataclasses import dataclass, replace

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse

from researcher_crawler.crawling.markup import frames_in, has_scripts, links_in
from researcher_crawler.middlewares.refusal import Refusal, refusal_for
from researcher_crawler.middlewares.rendering import RenderingMiddleware
from researcher_crawler.people.records import Link

# A lab's member list turns up for each of its members, and a keyword's authors are searched together.
PAGES_REMEMBERED = 200
LARGEST_REMEMBERED = 300_000
MAX_URL_LENGTH = 2083
GONE = (404, 410)


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # after redirects
    html: str
    etag: str = ""
    last_modified: str = ""
    unchanged: bool = False  # a 304, which has no HTML
    frames: tuple["Fetched", ...] = ()

    def links(self) -> list[Link]:
        return [link for part in self.frames or [self] for link in links_in(part.html, part.url)]


def _header(response: Response, name: bytes) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def _fetched(response: Response, conditional: bool) -> Fetched:
    if response.status == 304 and conditional:
        return Fetched(response.url, "", unchanged=True)
    if not 200 <= response.status < 300:
        # 403 is how sites turn robots away, which says nothing of whether the page is still there.
        raise Refusal(f"HTTP {response.status}", lasting=response.status in GONE or response.status < 400)
    if (
        "download_stopped" in response.flags
        or not isinstance(response, TextResponse)
        or response.body.startswith(b"%PDF-")
    ):
        raise Refusal("not text")
    return Fetched(
        response.url, response.text, _header(response, b"ETag"), _header(response, b"Last-Modified")
    )


class Fetcher:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._recent: OrderedDict[tuple[str, str, str], asyncio.Task[Fetched | Refusal]] = OrderedDict()

    async def fetch(self, url: str, etag: str = "", last_modified: str = "") -> Fetched:
        """Return a page, or raise a Refusal. Those who want the same page share one request."""
        key = (url, etag, last_modified)
        if (download := self._recent.get(key)) is None:
            download = self._recent[key] = asyncio.create_task(self._download(*key))
            if len(self._recent) > PAGES_REMEMBERED:
                self._recent.popitem(last=False)
        result = await download
        if isinstance(result, Refusal):
            raise Refusal(str(result), lasting=result.lasting)
        if len(result.html) > LARGEST_REMEMBERED:
            self._recent.pop(key, None)
        return result

    async def _download(self, url: str, etag: str, last_modified: str) -> Fetched | Refusal:
        validators = {"If-None-Match": etag, "If-Modified-Since": last_modified}
        headers = {name: value.encode("latin-1") for name, value in validators.items() if value}
        if len(url) > MAX_URL_LENGTH:
            return Refusal("malformed address")
        try:
            return _fetched(await Request(url, headers=headers, meta={"page": True}), bool(headers))
        except Exception as error:  # One bad page never ends a crawl.
            return refusal_for(error)

    async def fill(self, empty: Fetched, title: str) -> Fetched | None:
        """Return what a visitor sees of a page that has no text of its own, or None if that is nothing too.

        The result has no validators: the shell stays the same while what it shows changes.
        """
        if urls := frames_in(empty.html, empty.url):
            frames = await self._frames(urls, 0)
            joined = f"<title>{html.escape(title)}</title>" + "".join(frame.html for frame in frames)
            return Fetched(empty.url, joined, frames=frames)
        rendering = self._crawler.get_downloader_middleware(RenderingMiddleware)
        if rendering and has_scripts(empty.html):
            return replace(
                empty, html=await rendering.render(empty.url, empty.html), etag="", last_modified=""
            )
        return None

    async def _frames(self, urls: list[str], depth: int) -> tuple[Fetched, ...]:
        frames: list[Fetched] = []
        for url in urls:
            try:
                frame = await self.fetch(url)
            except Refusal as refusal:
                if not refusal.lasting:
                    raise
                continue
            nested = depth == 0 and "<frameset" in frame.html.lower()
            frames += await self._frames(frames_in(frame.html, frame.url), 1) if nested else [frame]
        return tuple(frames)
