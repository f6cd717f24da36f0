"""Ask one service: take a turn, send, retry what may pass, and give up on what will not."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote, urlencode, urlsplit

import orjson
from scrapy import Request

from researcher_crawler.crawling.allowance import Allowance
from researcher_crawler.crawling.masking import masked, masked_bytes
from researcher_crawler.middlewares.refusal import refusal_for
from researcher_crawler.sources.base import Blocked, Busy, Call, Refused, Reply, Source, SourceError

logger = logging.getLogger(__name__)
Parsed = TypeVar("Parsed")

# Rests before the second and the third try, in units of DOWNLOAD_DELAY.
RESTS = (1, 3)
RESTS_WHEN_BLOCKED = (15, 60)
PATIENCE = 4  # each failed question multiplies the short rests, for a service that has worked in this run
LONGEST_UNIT = 2  # so that a crawl with a long delay still learns soon that a service is down
FAILURES_IN_A_ROW = 3
MAX_REPLY_BYTES = 32_000_000  # a hundred papers in physics can have a hundred thousand authors


class Unreachable(Busy):
    """No reply came."""


class Channel:
    """The way to a source's search or, with `for_details`, to its public pages. Each fails by itself."""

    def __init__(self, source: Source, allowance: Allowance, delay: float, for_details: bool = False) -> None:
        self._source = source
        self._allowance = allowance
        self._unit = min(delay, LONGEST_UNIT)
        self._for_details = for_details
        self._title = f"{source.title}'s pages on papers" if for_details else source.title
        self._has_replied = self._has_worked = False
        self._failures = 0
        self._given_up = ""

    async def ask(self, call: Call, parse: Callable[[Reply, Call], Parsed], patient: bool = True) -> Parsed:
        """Return the parsed reply, or raise SourceError with a line that starts with the source's name."""
        # The turn is kept through the rests, so that a service that asks for quiet gets it from everyone.
        async with self._allowance.turn(self._title, self._source.calls_at_once):
            if self._given_up:
                raise SourceError(self._given_up)
            failures_before = self._failures
            try:
                parsed = await (self._persist if patient else self._try)(call, parse)
            except SourceError as error:
                # From None: the cause may hold the request's URL, and so a key.
                raise SourceError(self._count_failure(error, failures_before)) from None
            self._failures, self._has_worked = 0, True
            return parsed

    def _count_failure(self, error: SourceError, failures_before: int) -> str:
        message = masked(" ".join(f"{self._title}: {error}".split()))
        # Questions that failed side by side met one outage, and count once.
        self._failures += self._failures == failures_before
        never_there = isinstance(error, Unreachable) and not self._has_replied
        if isinstance(error, Refused) or never_there or self._failures >= FAILURES_IN_A_ROW:
            self._given_up = self._given_up or message
        return message

    async def _persist(self, call: Call, parse: Callable[[Reply, Call], Parsed]) -> Parsed:
        for rest, long_rest in zip(RESTS, RESTS_WHEN_BLOCKED, strict=True):
            try:
                return await self._try(call, parse)
            except Busy as error:
                patience = PATIENCE**self._failures if self._has_worked else 1
                seconds = self._unit * (long_rest if isinstance(error, Blocked) else rest * patience)
                logger.info("%s: %s. Trying again in %g s", self._title, error, seconds)
                await asyncio.sleep(seconds)
                if self._given_up:
                    raise
        return await self._try(call, parse)

    async def _try(self, call: Call, parse: Callable[[Reply, Call], Parsed]) -> Parsed:
        if self._source.paid:
            await self._allowance.spend_paid_call()
        reply = await self._send(call)
        self._has_replied = True
        try:
            self._source.check_status(reply)
            return parse(reply, call)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            logger.debug("%s: the reply starts with %r", self._title, reply.body[:500], exc_info=True)
            what = str(error)[:80] if type(error) is ValueError else "a field is missing or of another kind"
            raise SourceError(
                f"the reply does not fit ({what}); this is a block page, a wrong {self._source.url_setting} "
                "or a change at the service: run again later, or upgrade researcher-crawler"
            ) from None

    async def _send(self, call: Call) -> Reply:
        try:
            response = await self._request(call)
        except Exception as error:
            refusal = refusal_for(error)
            if refusal.lasting or str(refusal).startswith("not rendered"):
                # Of one paper's page, this says nothing about the next.
                raise (SourceError if self._for_details else Refused)(f"not fetched ({refusal})") from None
            host = urlsplit(call.url).netloc
            advice = f"check the network and {self._source.url_setting}"
            raise Unreachable(f"cannot reach {host} ({refusal}); {advice}") from None
        kind, location = (
            (response.headers.get(h) or b"").decode("latin-1") for h in ("Content-Type", "Location")
        )
        # Services echo the request, key and all; what is not in the reply cannot reach the store.
        return Reply(masked_bytes(response.body), response.status, kind or None, masked(location))

    def _request(self, call: Call) -> Request:
        source = self._source
        is_api = source.is_api and not self._for_details
        meta: dict[str, object] = {
            "service": source.name,
            "dont_obey_robotstxt": is_api,
            "dont_redirect": not self._for_details,  # a redirect would take the key to another host
            "dont_retry": True,  # we retry here, where each paid call is counted
            "dont_cache": True,
            "download_maxsize": MAX_REPLY_BYTES,
        }
        if source.needs_browser:
            meta["render"] = True
        params = {name: value for name, value in call.params.items() if value is not None}
        headers = {"Accept": "application/json, application/xml;q=0.9, */*;q=0.8"} if is_api else {}
        headers |= call.headers
        if call.send_as == "query":
            return Request(
                f"{call.url}?{urlencode(params, quote_via=quote)}" if params else call.url,
                headers=headers,
                meta=meta,
            )
        if call.send_as == "json":
            body, headers["Content-Type"] = orjson.dumps(params), "application/json"
        else:
            body, headers["Content-Type"] = urlencode(params).encode(), "application/x-www-form-urlencoded"
        return Request(call.url, method="POST", body=body, headers=headers, meta=meta)
