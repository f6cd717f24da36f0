import asyncio
import sys
from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider

from classifier.errors import InputError
from researcher_crawler.crawling.services import Services
from researcher_crawler.store.coauthors import save_bibliography
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.opening import open_store


class CoauthorsSpider(Spider):
    """Look up some people's papers from a year on, for the check on co-authorship."""

    name = "coauthors"

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler)
        spider._prepare(str(kwargs.get("authors", "")), str(kwargs.get("since", "")))
        return spider

    def _prepare(self, authors: str, since: str) -> None:
        # Not at commas, which stand inside a name such as "Yamada, Taro".
        self._authors = [name.strip() for name in authors.split("、") if name.strip()]
        if not self._authors or not since.isdecimal():
            raise InputError("Give names and a year (-a authors=山田太郎、鈴木花子 -a since=2024)")
        self._since = int(since)
        self.services = Services(self.crawler)
        self.store = open_store(self.settings["STORE_URI"])
        self._forgotten = ForgottenNames(self.store)

    async def start(self) -> AsyncIterator[Any]:
        problems = await asyncio.gather(*map(self._look_up, self._authors))
        if any(problems):
            print(*filter(None, problems), sep="\n", file=sys.stderr)
            raise CloseSpider("failed", error=True)
        return
        yield  # Scrapy wants a generator.

    async def _look_up(self, name: str) -> str:
        """Store what the sources list under a name, and return why that is not all, if it is not."""
        if name in self._forgotten:
            return f"Not looked up: {name}, who asked to be forgotten"
        answer = await self.services.papers_by(name, (self._since, None))
        gaps = [*answer.failures, *answer.remarks]
        papers = [self._forgotten.without(paper) for paper in answer.items]
        save_bibliography(self.store, name, papers, self._since if answer.answered and not gaps else None)
        return f"Failed: the papers of {name}: {'. '.join(gaps)}" if gaps else ""
