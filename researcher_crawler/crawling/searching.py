"""The search for one researcher's page, from top to bottom."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from researcher_crawler.crawling.options import Options
from researcher_crawler.crawling.reading import Reader
from researcher_crawler.crawling.services import Services
from researcher_crawler.people.choice import is_sure
from researcher_crawler.people.leads import MAX_PAGES_PER_PERSON, order_links
from researcher_crawler.people.records import Link
from researcher_crawler.sources import SourceError
from researcher_crawler.store.conclusions import candidate


@dataclass
class Outcome:
    failure: str = ""  # why the search could not be finished
    unread_url: str = ""


class PageSearch:
    def __init__(self, reader: Reader, services: Services, options: Options, threshold: float) -> None:
        self._reader, self._services, self._options, self._threshold = reader, services, options, threshold
        self._first_choice = ""

    async def run(self) -> Outcome:
        reader, room = self._reader, self._options.links_per_author
        try:
            async for links in self._services.links(reader.person):
                await (self._read_all if self._options.fetch_all_links else self._read_promising)(
                    links[:room]
                )
                room -= len(links)
                if room <= 0 or (not self._options.fetch_all_links and self._may_stop()):
                    break
        except SourceError as error:
            return Outcome(str(error))
        passing = {url: refusal for url, refusal in reader.refusals.items() if not refusal.lasting}
        if passing and not reader.pages:
            return Outcome(f"No page could be read ({next(iter(passing.values()))})", self._first_choice)
        return Outcome(unread_url=self._first_choice if self._first_choice in passing else "")

    async def _read_all(self, links: Iterable[Link]) -> None:
        await asyncio.gather(*(self._reader.read(link.url) for link in links))

    async def _read_promising(self, links: list[Link]) -> None:
        for link in order_links(self._reader.person, links):
            if self._may_stop():
                return
            self._first_choice = self._first_choice or link.url
            for lead in await self._reader.read(link.url, with_leads=True):
                if not self._may_stop():
                    await self._reader.read(lead.url)

    def _may_stop(self) -> bool:
        reader = self._reader
        if len(reader.tried) >= MAX_PAGES_PER_PERSON:
            return True
        verdicts = [reader.verdicts.get(url) for url in reader.pages]
        candidates = list(map(candidate, reader.pages.values(), verdicts))
        return "profile" in verdicts or is_sure(reader.person, candidates, self._threshold)
