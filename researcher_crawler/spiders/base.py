"""What the spiders `researchers` and `profiles` share: the checks before a run, its record, and its feed."""

import asyncio
import copy
import sys
import uuid
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider

from classifier.errors import InputError
from researcher_crawler.crawling.feeds import Feeds
from researcher_crawler.crawling.finder import Finder
from researcher_crawler.crawling.options import Options
from researcher_crawler.crawling.services import Services
from researcher_crawler.crawling.tally import Tally, summary
from researcher_crawler.store.base import StoreError
from researcher_crawler.store.listings import Listing, load_listings
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import expire_texts
from researcher_crawler.store.rows import rows
from researcher_crawler.store.runs import Run, save_run
from researcher_crawler.store.verdicts import lessons

if TYPE_CHECKING:
    from researcher_crawler.crawling.progress import ProgressBar

REPORT_EVERY_SECONDS = 1


class ProfileSpider(Spider):
    arguments: ClassVar[tuple[str, ...]]

    def read_arguments(self, **arguments: str) -> list[str]:
        """Read what -a gave, and return the ids of the listings that the run will make."""
        raise NotImplementedError

    async def work(self) -> None:
        raise NotImplementedError

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler)
        # Scrapyd passes its own arguments, such as _job, which start with an underscore.
        spider._prepare({name: value for name, value in kwargs.items() if not name.startswith("_")})
        if "_job" in kwargs or "part" in kwargs:
            spider.services.allowance.shared_in = spider.store
        return spider

    def _prepare(self, arguments: dict[str, str]) -> None:
        """Raise InputError for all that can be known to be wrong before the first request."""
        if unknown := arguments.keys() - self.arguments:
            raise InputError(
                f"The {self.name} spider takes -a {' or -a '.join(self.arguments)}, not {unknown.pop()}"
            )
        listings = self.read_arguments(**arguments)
        self.options = Options.from_settings(self.settings)
        self.feeds = Feeds(self.settings)
        self.services = Services(self.crawler)
        shipped = self.options.load_filter()
        self.store = open_store(self.settings["STORE_URI"])
        self.profile_filter = shipped.taught(lessons(self.store))
        self.run = Run(self.settings["RUN_ID"] or uuid.uuid4().hex, self.name, listings)
        self.tally = Tally(self.run)
        self.finder = Finder(
            self.crawler, self.store, self.services, self.options, self.profile_filter, self.tally
        )
        self._bar: ProgressBar | None = None

    async def start(self) -> AsyncIterator[Any]:
        if sys.stderr.isatty():
            from researcher_crawler.crawling.progress import ProgressBar  # rich is slow to import.

            self._bar = ProgressBar()
            self.tally.on_result = self._bar.announce
        try:
            save_run(self.store, self.run)
            expire_texts(self.store, self.options.page_text_days)
            async with asyncio.TaskGroup() as tasks:
                reporting = tasks.create_task(self._report())
                await self.work()
                reporting.cancel()
            self._write_feeds()
        except* InputError as errors:
            self.tally.fail(str(_first(errors)))
        except* Exception as errors:
            self.logger.error("The crawl broke down", exc_info=errors)
            self.tally.fail(f"A fault in researcher-crawler: {_first(errors)!r}")
        # A source that another stood in for has failed too, and the operator must hear of it.
        for note in self.services.notes:
            if not any(note in failure for failure in self.run.failures):
                self.tally.fail(note)
        self.run.state = "failed" if self.run.failures else "finished"
        # Raised on success too: left to itself, Scrapy would notice only at its next heartbeat.
        raise CloseSpider(self.run.state, error=bool(self.run.failures))
        yield  # Scrapy wants a generator. Pages are awaited, and rows are read from the store.

    async def find_pages(self, listing: Listing) -> None:
        self.run.notes += [f"{listing.keyword}: {listing.note}"] if listing.note else []
        await in_parallel(self.finder.settle(place.researcher) for place in listing.places)

    async def _report(self) -> None:
        while True:
            await asyncio.sleep(REPORT_EVERY_SECONDS)
            if self._bar:
                self._bar.show(self.run)
            if await asyncio.to_thread(save_run, self.store, copy.deepcopy(self.run)):
                self._closing = asyncio.create_task(self.crawler.engine.close_spider_async(mode="fast"))
                return

    def _write_feeds(self) -> None:
        listings = load_listings(self.store, self.run.listings)
        if self.tally.anything_succeeded or (listings and not self.feeds.any_exist()):
            self.feeds.write(list(rows(self.store, listings, self.options.profiles_per_author)))
        elif self.feeds.any_exist():
            self.run.notes.append("Nothing succeeded, so the feed is left as it was.")

    def closed(self, reason: str) -> None:
        if self._bar:
            self._bar.stop()
        if self.run.state == "running":
            self.run.state = "interrupted"
            self.run.notes.append(
                "Stopped early, so no feed was written. The same command goes on from here."
            )
        with suppress(StoreError):  # Then the store's failure is in the summary already.
            save_run(self.store, self.run)
        print(*summary(self.run), sep="\n", file=sys.stderr)
        if self.settings["LOG_FILE"]:  # Scrapyd keeps the log of a job, and not its output.
            self.logger.warning("\n".join(summary(self.run)))


async def in_parallel(jobs: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Run the jobs together. If one fails, stop the others."""
    async with asyncio.TaskGroup() as tasks:
        for job in jobs:
            tasks.create_task(job)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
