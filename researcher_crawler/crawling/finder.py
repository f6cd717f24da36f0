"""Bring a researcher's result up to date, with the least work that will do."""

import asyncio
from collections import defaultdict
from dataclasses import replace

from scrapy.crawler import Crawler

from classifier.filters import ProfileFilter
from researcher_crawler.crawling.fetching import Fetcher
from researcher_crawler.crawling.options import Options
from researcher_crawler.crawling.reading import Reader, Shared
from researcher_crawler.crawling.searching import PageSearch
from researcher_crawler.crawling.services import Services
from researcher_crawler.crawling.tally import Tally
from researcher_crawler.pipelines.store import StorePipeline
from researcher_crawler.store.base import Store, digest, timestamp
from researcher_crawler.store.conclusions import choose_among
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.pages import StoredPage, pages_of, texts_of
from researcher_crawler.store.researchers import Researcher, Search, get_researcher
from researcher_crawler.store.verdicts import holding, load_verdicts

PEOPLE_AT_ONCE = 64


class Finder:
    def __init__(
        self,
        crawler: Crawler,
        store: Store,
        services: Services,
        options: Options,
        profile_filter: ProfileFilter,
        tally: Tally,
    ) -> None:
        self._crawler, self._store, self._services, self._options, self._tally = (
            crawler,
            store,
            services,
            options,
            tally,
        )
        self._shared = Shared(crawler, Fetcher(crawler), tally, ForgottenNames(store))
        self._threshold = profile_filter.threshold
        self._judge = (profile_filter.version, self._threshold, options.bias, options.tokens_per_page)
        self._searched_with = digest(
            services.page_signature, options.links_per_author, options.fetch_all_links
        )
        self._fresh_since = timestamp(days_ago=options.fresh_days)
        self._search_again_before = timestamp(days_ago=options.search_again_days)
        self._verdicts = load_verdicts(store)
        self._room = asyncio.Semaphore(PEOPLE_AT_ONCE)
        # One lock a person: several keywords may list them, and they are searched once.
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._looked_for: set[str] = set()

    async def settle(self, researcher_id: str) -> None:
        is_first_call = researcher_id not in self._turns
        self._tally.run.people += is_first_call
        async with self._turns[researcher_id], self._room:
            researcher = await asyncio.to_thread(get_researcher, self._store, researcher_id)
            if researcher is None:
                return
            if researcher_id not in self._looked_for and not self._is_fresh(researcher.search):
                researcher = await self._look(researcher)
            # Also after a search, during which another keyword or crawl may have told us more of them.
            if researcher.search.judged_with != self._judged_with(researcher):
                researcher = await self._judge_again(researcher)
            if is_first_call and researcher_id not in self._looked_for:
                self._tally.run.fresh += 1
                self._tally.anything_succeeded = True
            self._tally.settle(researcher)

    def _is_fresh(self, search: Search) -> bool:
        return search.checked_at > self._fresh_since and search.searched_with == self._searched_with

    def _judged_with(self, researcher: Researcher) -> str:
        return digest(self._judge, researcher.person)

    def _reader(self, researcher: Researcher) -> Reader:
        earlier = pages_of(self._store, researcher.id)
        # Editors go on judging while a crawl runs.
        latest = load_verdicts(self._store, [page.url for page in earlier if page.verdict])
        texts, verdicts = texts_of(self._store, earlier), holding([*self._verdicts, *latest], researcher.id)
        return Reader(self._shared, researcher, earlier, texts, verdicts)

    def _is_found(self, reader: Reader, pages: dict[str, StoredPage]) -> bool:
        return choose_among(reader.person, pages.values(), reader.verdicts, self._threshold).status == "found"

    async def _judge_again(self, researcher: Researcher) -> Researcher:
        reader = await asyncio.to_thread(self._reader, researcher)
        await reader.rescore()
        pages = reader.earlier | reader.pages
        if researcher.profile and not self._is_found(reader, pages) and researcher.id not in self._looked_for:
            return await self._look(researcher)  # The last search stopped at a page that no longer convinces.
        return await self._commit(researcher, reader, pages, researcher.search)

    async def _look(self, researcher: Researcher) -> Researcher:
        self._looked_for.add(researcher.id)
        reader = await asyncio.to_thread(self._reader, researcher)
        last = researcher.search
        vouched_for = [url for url, verdict in reader.verdicts.items() if verdict == "profile"]
        for url in [*vouched_for, *([researcher.profile.url] if researcher.profile else [])]:
            await reader.read(url)

        is_recent = last.searched_at > self._search_again_before and last.searched_with == self._searched_with
        if is_recent and self._is_found(reader, reader.pages):
            self._tally.anything_succeeded = True
            return await self._commit(
                researcher, reader, _surviving(reader), replace(last, checked_at=timestamp(), note="")
            )

        outcome = await PageSearch(reader, self._services, self._options, self._threshold).run()
        if outcome.failure:
            self._tally.fail(outcome.failure, researcher.name)
            # An earlier "nothing there" still stands; an earlier page that has gone tells us nothing.
            complete = last.complete and not researcher.profile
            search = replace(
                last,
                complete=complete,
                unread_url=outcome.unread_url or last.unread_url,
                note=outcome.failure,
            )
            return await self._commit(researcher, reader, _surviving(reader), search)

        self._tally.anything_succeeded = True
        now = timestamp()
        note = f"Could not be read: {reader.refusals[outcome.unread_url]}" if outcome.unread_url else ""
        search = Search(True, now, now, self._searched_with, unread_url=outcome.unread_url, note=note)
        # What this search did not meet again goes, unless it could not be checked or an editor has judged it.
        kept = {
            url: page
            for url, page in _surviving(reader).items()
            if url in reader.refusals or url in reader.verdicts
        }
        return await self._commit(researcher, reader, kept | reader.pages, search)

    async def _commit(
        self, researcher: Researcher, reader: Reader, pages: dict[str, StoredPage], search: Search
    ) -> Researcher:
        pipeline = self._crawler.get_item_pipeline(StorePipeline)
        assert pipeline is not None
        search = replace(search, judged_with=self._judged_with(researcher), threshold=self._threshold)
        dropped = [page for url, page in reader.earlier.items() if url not in pages]
        return await pipeline.commit(researcher, list(pages.values()), search, dropped)


def _surviving(reader: Reader) -> dict[str, StoredPage]:
    """Return the pages read now, and the earlier ones that are not known to be gone or to have moved."""
    unchecked = {url for url, refusal in reader.refusals.items() if not refusal.lasting}
    return {
        url: page for url, page in reader.earlier.items() if url not in reader.tried or url in unchecked
    } | reader.pages
