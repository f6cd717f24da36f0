import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from researcher_crawler.items import Page
from researcher_crawler.store.base import Document, Store
from researcher_crawler.store.conclusions import conclude
from researcher_crawler.store.pages import StoredPage, text_fields
from researcher_crawler.store.researchers import Researcher, Search


class StorePipeline:
    """Store pages a researcher at a time: ranks need them all, and a killed crawl leaves no half search."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._texts: defaultdict[str, dict[str, Document]] = defaultdict(dict)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if (store := getattr(crawler.spider, "store", None)) is None:
            raise NotConfigured
        return cls(store)

    def process_item(self, item: Page) -> Page:
        assert item.text is not None and item.score is not None
        item.stored = page = StoredPage(
            researcher=item.researcher_id,
            url=item.url,
            title=item.text.title,
            probability=item.score.probability,
            log_odds=item.score.log_odds,
            identity=item.identity.probability if item.identity else 0,
            reasons=item.identity.reasons if item.identity else [],
            facts=item.facts,
            fetched_at=item.fetched_at,
            etag=item.etag,
            last_modified=item.last_modified,
        )
        self._texts[page.researcher][page.url] = {
            "_id": page.id,
            "fetched_at": page.fetched_at,
            **text_fields(item.text),
        }
        return item

    async def commit(
        self,
        researcher: Researcher,
        pages: Sequence[StoredPage],
        search: Search,
        dropped: Sequence[StoredPage],
    ) -> Researcher:
        waiting = self._texts.pop(researcher.id, {})
        texts = [waiting[page.url] for page in pages if page.url in waiting]
        # In a thread, so that a busy store holds up no download.
        return await asyncio.to_thread(conclude, self._store, researcher, pages, search, texts, dropped)
