"""Try each source, the store and the browser once, through the same middlewares as a crawl."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass
from typing import Any, Literal, Self

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from classifier.errors import InputError
from researcher_crawler.crawling.options import Options
from researcher_crawler.crawling.services import Services
from researcher_crawler.middlewares.refusal import Refusal
from researcher_crawler.middlewares.rendering import RenderingMiddleware, find_browser
from researcher_crawler.sources.base import AuthorSource, Directory, PageSource, SourceError, WebSearch
from researcher_crawler.store.opening import META, open_store, resolve_uri

SAMPLE_SEARCH = "画像認識 研究室"
# The browser is handed this page, so its address is never looked up.
SAMPLE_URL = "http://doctor.invalid/"
SAMPLE_PAGE = "<body><script>document.body.textContent = 'answer ' + 6 * 7</script></body>"


@dataclass(frozen=True)
class Check:
    subject: str
    state: Literal["ok", "off", "failed"]
    detail: str


class DoctorSpider(Spider):
    name = "doctor"

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        settings.set("ITEM_PIPELINES", {}, priority="spider")  # They want a run's store and filter.

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider._prepare()
        return spider

    def _prepare(self) -> None:
        """Note what would stop a crawl from starting, and go on to check the rest."""
        Options.from_settings(self.settings)  # Scrapy itself cannot start on some of the values refused here.
        self.checks: list[Check] = []
        self.services: Services | None = None
        self._browser_fault: Check | None = None
        try:
            self.services = Services(self.crawler)
        except InputError as error:
            self.checks.append(Check("sources", "failed", str(error)))
        if not self.settings.getbool("RENDER_PAGES"):
            self._browser_fault = Check("browser", "off", "RENDER_PAGES is False")
            return
        try:
            if not find_browser(self.settings):
                advice = "pages that need JavaScript will not be read; install Chromium or set BROWSER_PATH"
                self._browser_fault = Check("browser", "off", f"none found, so {advice}")
        except InputError as error:
            self._browser_fault = Check("browser", "failed", str(error))
            self.settings.set("RENDER_PAGES", False, priority="cmdline")

    async def start(self) -> AsyncIterator[Any]:
        trials = []
        if services := self.services:
            trials += [_tried(f"authors: {s.name}", _papers(services, s)) for s in services.author_sources]
            trials += [_tried(f"pages: {s.name}", _links(services, s)) for s in services.page_sources]
        trials.append(_tried("store", asyncio.to_thread(_store, self.settings["STORE_URI"])))
        if not self._browser_fault:
            trials.append(_tried("browser", self._browser()))
        self.checks += await asyncio.gather(*trials)
        self.checks += [self._browser_fault] if self._browser_fault else []
        raise CloseSpider("checked", error=any(check.state == "failed" for check in self.checks))
        yield  # Scrapy wants a generator.

    async def _browser(self) -> str:
        middleware = self.crawler.get_downloader_middleware(RenderingMiddleware)
        program = find_browser(self.settings)
        try:
            if middleware and "answer 42" in await middleware.render(SAMPLE_URL, SAMPLE_PAGE):
                return f"{program} ran a script"
        except Refusal as refusal:
            raise InputError(f"{program}: {refusal}; -s LOG_LEVEL=INFO shows more") from None
        raise InputError(f"{program} did not run a page's script")


async def _tried(subject: str, trial: Awaitable[str]) -> Check:
    try:
        return Check(subject, "ok", await trial)
    except (SourceError, InputError) as error:
        return Check(subject, "failed", str(error))


async def _papers(services: Services, source: AuthorSource) -> str:
    query = source.sample_query()
    papers = source.held_papers(query)
    for call in source.paper_calls(query)[:1]:
        papers = (await services.channels[source.name].ask(call, source.parse_papers, patient=False)).items
    return f"{source.title} answered; papers read: {len(papers)}"


async def _links(services: Services, source: PageSource) -> str:
    call = None
    if isinstance(source, WebSearch):
        call = source.search_call(SAMPLE_SEARCH)
    elif isinstance(source, Directory):
        call = source.lookup_call(source.sample_person)
    if call is None:
        return "needs no request"
    batch = await services.channels[source.name].ask(call, source.parse_links, patient=False)
    return f"{source.title} answered; links read: {len(batch.items)}"


def _store(uri: str | None) -> str:
    with open_store(uri) as store:
        store.update(META, "format", lambda mark: mark)
    uri = resolve_uri(uri)
    # A MongoDB URI may hold a password.
    return (
        f"{uri.removeprefix('sqlite:///') if uri.startswith('sqlite') else 'MongoDB'} can be read and written"
    )
