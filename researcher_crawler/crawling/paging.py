"""Read a source's results page by page."""

from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import zip_longest

from researcher_crawler.crawling.channel import Channel
from researcher_crawler.people.names import is_japanese_name, is_person, name_key
from researcher_crawler.people.records import Link, Paper
from researcher_crawler.sources.base import AuthorSource, Batch, Call, Query, SourceError, WebSearch

RECENT_YEARS = 10
PAPERS_TO_SETTLE = 3


@dataclass
class PaperReading:
    """One query at one source. `papers` keeps what was read before a failure."""

    source: AuthorSource
    channel: Channel
    query: Query
    is_cut: bool = False  # the source has more than was read
    _found: dict[object, Paper] = field(default_factory=dict)

    @property
    def papers(self) -> list[Paper]:
        return list(self._found.values())

    async def read(self) -> None:
        self._keep(self.source.held_papers(self.query))
        for call, recent_call in zip_longest(self.source.paper_calls(self.query), self._recent_calls()):
            if self._room <= 0:
                self.is_cut = True
                break
            first = await self._ask(call)
            # The best thousand of a century would rank the retired and the dead, and count the active on
            # a thin sample. So when not all can be read, recent years go first, and the rest fill up.
            if recent_call and (first.total or 0) > self.query.limit:
                await self._read_on(await self._ask(recent_call))
            await self._read_on(first)
            if self._has_enough_authors():
                break
        if len(self._found) > 1 and not any(paper.authors for paper in self._found.values()):
            raise SourceError(
                f"{self.source.title}: no paper in the reply has an author, so its layout may have changed; "
                "upgrade researcher-crawler"
            )

    def _has_enough_authors(self) -> bool:
        """A wider search costs a wait, and is needed only while single papers decide the top."""
        counts = Counter(name_key(author.name) for paper in self._found.values() for author in paper.authors)
        settled = sum(
            count >= PAPERS_TO_SETTLE and is_person(name) and is_japanese_name(name)
            for name, count in counts.items()
        )
        return 0 < self.query.authors_wanted <= settled

    @property
    def _room(self) -> int:
        return self.query.limit - len(self._found)

    def _recent_calls(self) -> list[Call]:
        first, last = self.query.years
        this_year = datetime.now(UTC).year
        since = min(last or this_year, this_year) - RECENT_YEARS + 1
        if first and first >= since:
            return []
        return self.source.paper_calls(replace(self.query, years=(since, last)))

    async def _ask(self, call: Call) -> Batch[Paper]:
        return await self.channel.ask(call, self.source.parse_papers)

    async def _read_on(self, batch: Batch[Paper]) -> None:
        listed: set[object] = set()
        while True:
            self._keep(batch.items)
            before = len(listed)
            listed.update(map(_identity, batch.items))
            # A service that ignores the offset would send the same page for ever.
            if not batch.next or len(listed) == before:
                return
            if self._room <= 0 or len(listed) >= self.query.limit:
                self.is_cut = True
                return
            batch = await self._ask(batch.next)

    def _keep(self, papers: list[Paper]) -> None:
        first, last = self.query.years
        for paper in papers:
            in_years = not paper.year or (first or 0) <= paper.year <= (last or paper.year)
            if in_years and _identity(paper) not in self._found:
                if self._room <= 0:
                    self.is_cut = True
                    return
                self._found[_identity(paper)] = paper


def _identity(paper: Paper) -> object:
    return paper.url or (paper.title, paper.year, *(author.name for author in paper.authors))


async def search_pages(source: WebSearch, channel: Channel, words: str) -> AsyncIterator[list[Link]]:
    """Yield each page of a search's links, asking for it only when it is wanted."""
    call: Call | None = source.search_call(words)
    listed: set[str] = set()
    while call:
        batch: Batch[Link] = await channel.ask(call, source.parse_links)
        if listed.issuperset(link.url for link in batch.items):
            return
        listed.update(link.url for link in batch.items)
        yield batch.items
        call = batch.next
