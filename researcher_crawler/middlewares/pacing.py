"""Wait for as long as a host asks: a service's own delay, and Retry-After."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from time import monotonic, time
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.httpobj import urlparse_cached

from researcher_crawler.middlewares.refusal import Refusal
from researcher_crawler.store.base import Store
from researcher_crawler.store.turns import take_turn


def slow_down(crawler: Crawler, host: str, delay: float) -> None:
    """Raise a host's delay for the rest of the crawl."""
    downloader = crawler.engine.downloader
    # Scrapy drops an idle slot, and makes the next from these settings.
    settings = downloader.per_slot_settings.setdefault(host, {})
    settings["delay"] = max(delay, settings.get("delay", crawler.settings.getfloat("DOWNLOAD_DELAY")))
    if slot := downloader.slots.get(host):
        slot.delay = settings["delay"]


def seconds_to_wait(retry_after: str) -> float:
    """Read a Retry-After header: seconds, or a date. 0 if it is neither."""
    try:
        return (
            float(retry_after)
            if retry_after.isdecimal()
            else parsedate_to_datetime(retry_after).timestamp() - time()
        )
    except (ValueError, OverflowError):
        return 0


class PacingMiddleware:
    def __init__(self, crawler: Crawler, service_delays: Mapping[str, float], store: Store | None) -> None:
        self._crawler = crawler
        self._delay = crawler.settings.getfloat("DOWNLOAD_DELAY")
        self._longest_wait = crawler.settings.getfloat("LONGEST_WAIT")
        self._service_delays = service_delays
        self._store = store
        self._held_until: dict[str, float] = {}
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        services = getattr(crawler.spider, "services", None)
        return cls(crawler, services.delays if services else {}, getattr(crawler.spider, "store", None))

    async def process_request(self, request: Request) -> None:
        host = urlparse_cached(request).hostname or ""
        if self._delay and (host in self._service_delays or "service" in request.meta):
            # One at a time, so that a crawl holds one turn at most, and others on the store get theirs.
            async with self._queues[host]:
                await self._wait_out_hold(host)
                await self._wait_for_turn(host)
        elif host in self._held_until:
            await self._wait_out_hold(host)

    async def _wait_for_turn(self, host: str) -> None:
        delay = max(self._delay, self._service_delays.get(host, 0))
        slow_down(self._crawler, host, delay)
        if self._store:
            await asyncio.sleep(await asyncio.to_thread(take_turn, self._store, host, delay) - time())

    async def _wait_out_hold(self, host: str) -> None:
        while (wait := self._held_until.get(host, 0) - monotonic()) > 0:
            if wait > self._longest_wait:
                raise Refusal("asked to come back later", lasting=False)
            await asyncio.sleep(wait)

    def process_response(self, request: Request, response: Response) -> Response:
        """Hold the host back. RetryMiddleware, which comes next, makes the request again."""
        if response.status in (429, 503):
            wait = seconds_to_wait((response.headers.get("Retry-After") or b"").decode("latin-1").strip())
            host = urlparse_cached(request).hostname or ""
            if wait > 0:
                self._held_until[host] = monotonic() + wait
                # For requests that have passed this middleware and queue in the host's slot.
                if slot := self._crawler.engine.downloader.slots.get(host):
                    slot.lastseen = monotonic() + min(wait, self._longest_wait) - slot.delay
            if wait > self._longest_wait:
                request.meta["dont_retry"] = True
        return response
