"""Read pages for one researcher: fetch each, send it through the pipelines, and keep count."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scrapy.crawler import Crawler

from classifier.page import PageText
from researcher_crawler.crawling.fetching import Fetched, Fetcher
from researcher_crawler.crawling.markup import is_empty
from researcher_crawler.crawling.tally import Tally
from researcher_crawler.items import Page
from researcher_crawler.middlewares.refusal import Refusal
from researcher_crawler.people.leads import links_to_follow
from researcher_crawler.people.records import Link
from researcher_crawler.store.base import timestamp
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.pages import StoredPage
from researcher_crawler.store.researchers import Researcher
from researcher_crawler.store.verdicts import Kind

logger = logging.getLogger(__name__)


class Shared(NamedTuple):
    """What all readers of a crawl have in common."""

    crawler: Crawler
    fetcher: Fetcher
    tally: Tally
    forgotten: ForgottenNames


class Reader:
    def __init__(
        self,
        shared: Shared,
        researcher: Researcher,
        earlier: list[StoredPage],
        earlier_texts: Mapping[str, PageText],
        verdicts: Mapping[str, Kind],
    ) -> None:
        self._crawler, self._fetcher, self._tally, self._forgotten = shared
        self._researcher_id, self.person = researcher.id, researcher.person
        self._texts = earlier_texts
        self.earlier = {page.url: page for page in earlier}
        self.verdicts = verdicts
        self.pages: dict[str, StoredPage] = {}  # those read now, by URL
        self.refusals: dict[str, Refusal] = {}
        self.tried: set[str] = set()

    async def read(self, url: str, *, with_leads: bool = False) -> list[Link]:
        """Read a page, unless it was tried already. Return, if asked, the links on it worth following."""
        url = url.partition("#")[0]
        if url in self.tried or url in self.pages:
            return []
        self.tried.add(url)
        try:
            page, fetched = await self._fetch_and_score(url)
            if page.facts and (page.facts.name or page.facts.latin_name) in self._forgotten:
                raise Refusal("about somebody forgotten")
        except Refusal as refusal:
            logger.info("Not read: %s (%s)", url, refusal)
            self.refusals[url] = Refusal(str(refusal), lasting=refusal.lasting)
            self._tally.skip(str(refusal))
            return []
        self._tally.run.pages += 1
        self._keep(page)
        if not (with_leads and page.text and page.score):
            return []
        leads = links_to_follow(self.person, page.text, page.url, page.score.probability, fetched.links)
        if leads:
            # A 304 would bring no links, so next time this page is fetched whole.
            self.pages[page.url] = replace(self.pages[page.url], etag="", last_modified="")
        return leads

    async def rescore(self) -> None:
        """Score the stored pages again, with no request: the filter or our knowledge of the person is new."""
        for url in self._texts:
            self._keep(await self._scored(self._from_store(self.earlier[url], self.earlier[url].fetched_at)))

    def _keep(self, page: Page) -> None:
        assert page.stored
        self.pages[page.url] = page.stored

    async def _fetch_and_score(self, url: str) -> tuple[Page, Fetched]:
        known = self.earlier.get(url)
        if known and url in self._texts:
            fetched = await self._fetcher.fetch(url, known.etag, known.last_modified)
            if fetched.unchanged:
                return await self._scored(self._from_store(known, timestamp())), fetched
        else:
            fetched = await self._fetcher.fetch(url)
        page = await self._scored(self._from_web(fetched))
        if (
            page.text
            and is_empty(page.text)
            and (filled := await self._fetcher.fill(fetched, page.text.title))
        ):
            return await self._scored(self._from_web(filled)), filled
        return page, fetched

    def _page(self, url: str, fetched_at: str) -> Page:
        return Page(
            self._researcher_id, self.person, url, fetched_at, vouched_for=self.verdicts.get(url) == "profile"
        )

    def _from_web(self, fetched: Fetched) -> Page:
        page = self._page(fetched.url, timestamp())
        page.html, page.etag, page.last_modified = fetched.html, fetched.etag, fetched.last_modified
        return page

    def _from_store(self, known: StoredPage, fetched_at: str) -> Page:
        page = self._page(known.url, fetched_at)
        page.text, page.facts = self._texts[known.url], known.facts
        page.etag, page.last_modified = known.etag, known.last_modified
        return page

    async def _scored(self, page: Page) -> Page:
        # The one place that calls into Scrapy's engine for items; its minor version is pinned for this.
        await self._crawler.engine.scraper.start_itemproc_async(page, response=None)
        if page.stored is None:  # A pipeline failed, and Scrapy has logged how.
            raise Refusal("could not be scored", lasting=False)
        return page
