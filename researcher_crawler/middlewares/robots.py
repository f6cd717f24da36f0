"""Obey robots.txt as RFC 9309 reads it, and its Crawl-delay.

Scrapy's own middleware ignores Crawl-delay, and takes a server's error page for leave to fetch everything.
"""

import asyncio
from dataclasses import dataclass
from time import monotonic
from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.httpobj import urlparse_cached

from researcher_crawler.middlewares.pacing import slow_down
from researcher_crawler.middlewares.refusal import Refusal, refusal_for

MAX_ROBOTS_BYTES = 500 * 1024  # What the RFC has a crawler read.
ASK_AGAIN_SECONDS = 120


@dataclass(frozen=True)
class Rules:
    parser: Protego | None = None  # None allows everything
    refusal: Refusal | None = None
    expires: float = float("inf")


class RobotsMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._crawler = crawler
        self._agent: str = settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"].partition("/")[0]
        self._exempt = {host.strip().lower() for host in settings.getlist("ROBOTSTXT_EXEMPT_HOSTS")}
        self._longest_wait = settings.getfloat("LONGEST_WAIT")
        self._rules: dict[str, asyncio.Task[Rules]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if request.meta.get("dont_obey_robotstxt") or url.hostname in self._exempt:
            return
        site = f"{url.scheme}://{url.netloc}"
        reading = self._rules.get(site)
        if reading is None or (reading.done() and reading.result().expires < monotonic()):
            reading = self._rules[site] = asyncio.create_task(self._read(site, request))
        rules = await asyncio.shield(reading)
        if rules.refusal:
            raise Refusal(str(rules.refusal), lasting=rules.refusal.lasting)
        if rules.parser and not rules.parser.can_fetch(request.url, self._agent):
            raise Refusal("barred by robots.txt")

    async def _read(self, site: str, first: Request) -> Rules:
        meta = {"dont_obey_robotstxt": True} | {
            key: first.meta[key] for key in first.meta.keys() & {"service"}
        }
        try:
            response = await self._crawler.engine.download_async(Request(f"{site}/robots.txt", meta=meta))
        except Exception as error:
            refusal = refusal_for(error)
            # A robots.txt that redirects for ever, or to nowhere that we go, is one that is not there.
            return Rules() if refusal.lasting else Rules(None, refusal, monotonic() + ASK_AGAIN_SECONDS)
        if response.status >= 500 or response.status == 429:
            refusal = Refusal("robots.txt unavailable", lasting=False)
            return Rules(None, refusal, monotonic() + ASK_AGAIN_SECONDS)
        if response.status != 200:
            return Rules()
        parser = Protego.parse(response.body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "ignore"))
        delay = parser.crawl_delay(self._agent) or 0
        if delay > self._longest_wait:
            return Rules(refusal=Refusal("Crawl-delay over LONGEST_WAIT"))
        if delay:
            slow_down(self._crawler, urlparse_cached(first).hostname or "", delay)
        return Rules(parser)
