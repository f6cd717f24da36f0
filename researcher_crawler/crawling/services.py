"""Consult the outside sources from inside a crawl."""

import asyncio
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Generic, TypeVar
from urllib.parse import urlsplit

from scrapy.crawler import Crawler

from classifier.tokens import tagger
from researcher_crawler.crawling.allowance import Allowance
from researcher_crawler.crawling.channel import Channel
from researcher_crawler.crawling.masking import hide
from researcher_crawler.crawling.merging import completed, may_be_same, same_papers
from researcher_crawler.crawling.paging import RECENT_YEARS, PaperReading, search_pages
from researcher_crawler.middlewares.addresses import DEFAULT_PORTS
from researcher_crawler.people.institutions import institution_key, is_named_in
from researcher_crawler.people.names import LONGEST_NAME, fold, has_kanji
from researcher_crawler.people.naming import names_person
from researcher_crawler.people.records import Author, Link, Paper, Person
from researcher_crawler.sources.base import (
    AuthorSource,
    Directory,
    Query,
    SourceError,
    WebSearch,
    Years,
    count_in,
)
from researcher_crawler.sources.choice import choose_sources
from researcher_crawler.sources.fields import plain_words

__all__ = ["Answer", "Services", "SourceError"]
Item = TypeVar("Item")
CROWD = 3


@dataclass
class Answer(Generic[Item]):
    items: list[Item] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # each names the source, the cause and what to do
    answered: bool = False  # some source's answer was read to its end, so no items means that there are none
    remarks: list[str] = field(default_factory=list)  # no fault, but worth knowing: not all hits were read


class Services:
    def __init__(self, crawler: Crawler) -> None:
        """Choose the sources, or raise InputError. Nothing is requested yet."""
        settings = crawler.settings
        self.author_sources, self.page_sources = choose_sources(settings, os.environ)
        self.allowance = Allowance(settings)
        self.notes: list[str] = []
        self._links_wanted = count_in(settings, "LINKS_PER_AUTHOR", 40)
        self._papers_wanted = {
            source.name: count_in(settings, "PAPERS_PER_KEYWORD", source.papers_per_keyword)
            for source in self.author_sources
        }
        sources = [*self.author_sources, *self.page_sources]
        for source in sources:
            hide(source.key)
        delay = settings.getfloat("DOWNLOAD_DELAY")
        self.channels = {source.name: Channel(source, self.allowance, delay) for source in sources}
        self._detailers = {
            source.name: (source, Channel(source, self.allowance, delay, for_details=True))
            for source in self.author_sources
        }
        self._details: dict[str, asyncio.Task[Paper | None]] = {}
        self._other_listings: dict[str, list[tuple[str, str]]] = {}  # by a merged paper's URL: source, URL

        self.delays = {host: source.delay for source in sources for host in source.hosts}
        self.origins = {_origin(source.url) for source in sources if source.url != source.default_url}
        # What was found under another signature is not fresh.
        self.author_signature = repr(
            [(s.name, self._papers_wanted[s.name], *s.options()) for s in self.author_sources]
        )
        self.page_signature = repr([(s.name, *s.options()) for s in self.page_sources])

    def _note(self, line: str) -> None:
        if line not in self.notes:
            self.notes.append(line)

    async def papers(
        self, keyword: str, years: Years = (None, None), authors_wanted: int = 0
    ) -> Answer[Paper]:
        """Return the papers on a keyword from all author sources, each paper once."""
        return await self._search(Query(" ".join(keyword.split()), years, authors_wanted=authors_wanted))

    async def papers_by(self, name: str, years: Years = (None, None)) -> Answer[Paper]:
        """Return the papers that carry this name, namesakes' included, each with all its authors."""
        answer = await self._search(Query(_spaced(name), years, by_author=True))
        # Services match parts of names: 林 健 also finds 小林 健太郎.
        wanted = Author(name)
        answer.items = [p for p in answer.items if any(may_be_same(wanted, author) for author in p.authors)]
        return answer

    async def _search(self, query: Query) -> Answer[Paper]:
        answer: Answer[Paper] = Answer()
        indexes: dict[str, list[AuthorSource]] = {}
        for source in self.author_sources:
            if not source.cannot_answer(query):
                indexes.setdefault(source.index or source.name, []).append(source)
        if not indexes:
            answer.failures = [f"{s.title}: {s.cannot_answer(query)}" for s in self.author_sources]
        parts = await asyncio.gather(*(self._search_index(ways, query) for ways in indexes.values()))
        for part in parts:
            answer.answered |= part.answered
            answer.failures += part.failures
            answer.remarks += part.remarks
        for failure in answer.failures:
            self._note(failure)
        answer.items = self._merge([part.items for part in parts if part.items])
        return answer

    async def _search_index(self, ways: list[AuthorSource], query: Query) -> Answer[Paper]:
        """Ask the first source that works, of several that give the same papers."""
        failed: Answer[Paper] = Answer()
        for source in ways:
            limit = self._papers_wanted[source.name]
            reading = PaperReading(source, self.channels[source.name], replace(query, limit=limit))
            try:
                await reading.read()
            except SourceError as error:
                failed.failures.append(str(error))
                failed.items = max(failed.items, reading.papers, key=len)
                continue
            for failure in failed.failures:
                self._note(f"{failure}. Went on with {source.title}")
            remark = (
                f"{source.title} has more than the {limit} papers read, which favour the last {RECENT_YEARS} "
                "years where it can; use a narrower keyword or fewer years, or raise PAPERS_PER_KEYWORD"
            )
            return Answer(reading.papers, answered=True, remarks=[remark] if reading.is_cut else [])
        return failed

    def _merge(self, listings: list[list[Paper]]) -> list[Paper]:
        # A merged paper bears the name of its first source, so the one with the strictest terms goes first.
        listings.sort(key=lambda papers: self._detailers[papers[0].source][0].may_keep_records)
        papers = []
        for records in same_papers(listings):
            papers.append(paper := reduce(completed, records))
            if len(records) > 1 and paper.url:
                self._other_listings[paper.url] = [(other.source, other.url) for other in records[1:]]
        return papers

    async def with_details(self, paper: Paper) -> Paper:
        """Return the paper with the affiliations and ids on its own pages; as it was, if those fail."""
        for name, url in [(paper.source, paper.url), *self._other_listings.get(paper.url, [])]:
            if name in self._detailers and url:
                # Co-authors want the same paper, often at the same moment.
                if url not in self._details:
                    self._details[url] = asyncio.create_task(self._read_details(name, url))
                if details := await asyncio.shield(self._details[url]):
                    paper = completed(paper, details)
        return paper

    async def _read_details(self, name: str, url: str) -> Paper | None:
        source, channel = self._detailers[name]
        try:
            call = source.details_call(url)
            return await channel.ask(call, source.parse_details) if call else None
        except SourceError as error:
            self._note(f"{error}. Some affiliations are missing")
            return None

    async def links(self, person: Person) -> AsyncIterator[list[Link]]:
        """Yield a person's links a page at a time, none twice. An incomplete search raises SourceError."""
        seen: set[str] = set()
        failures: list[str] = []
        for directory in (source for source in self.page_sources if isinstance(source, Directory)):
            if new := _unseen(directory.held_links(person), seen):
                yield new
            if call := directory.lookup_call(person):
                try:
                    batch = await self.channels[directory.name].ask(call, directory.parse_links)
                except SourceError as error:
                    failures.append(str(error))
                    self._note(str(error))
                    continue
                if new := _unseen(batch.items, seen):
                    yield new
        searches = [source for source in self.page_sources if isinstance(source, WebSearch)]
        if not searches and not failures:
            if seen:
                return
            failures.append("No id gives a page, and PAGE_SOURCES names no search; add duckduckgo or another")
            self._note(failures[0])
        for source, stand_in in zip(searches, [*searches[1:], None], strict=False):
            try:
                async for new in self._search_web(source, person, seen):
                    yield new
                return
            except SourceError as error:
                failures.append(str(error))
                self._note(f"{error}. Went on with {stand_in.title}" if stand_in else str(error))
        raise SourceError(". ".join(failures))

    async def _search_web(
        self, source: WebSearch, person: Person, seen: set[str]
    ) -> AsyncIterator[list[Link]]:
        channel, name = self.channels[source.name], plain_words(person.name)
        pages = search_pages(source, channel, name)
        links: list[Link] = await anext(pages, [])
        # The name alone finds those who have moved. Where namesakes crowd the person out of its first
        # results, the institution lifts them; that search gets one page, and half the links at most.
        if _is_crowded_out(person, links):
            call = source.search_call(f"{name} {plain_words(_institution(person))}")
            batch = await channel.ask(call, source.parse_links)
            if new := _unseen(batch.items[: self._links_wanted // 2 or 1], seen):
                yield new
        while links:
            if new := _unseen(links, seen):
                yield new
            links = await anext(pages, []) if len(seen) < self._links_wanted else []


def _is_crowded_out(person: Person, links: list[Link]) -> bool:
    """Tell whether several results bear this name, and none shows the person's institution."""
    shown = fold("\n".join(f"{link.title}\n{link.snippet}" for link in links))
    if not person.affiliations or any(is_named_in(place, shown) for place in person.affiliations):
        return False
    return sum(names_person(person, link.title) for link in links) >= CROWD


def _unseen(links: list[Link], seen: set[str]) -> list[Link]:
    new = {link.url: link for link in links if link.url and link.url not in seen}
    seen.update(new)
    return list(new.values())


def _spaced(name: str) -> str:
    """Indexes hold a family and a given name apart, and 山田太郎 as one word would find neither."""
    words = name.replace(",", " ").replace("，", " ").split()
    if len(words) == 1 and has_kanji(name):
        words = [node.surface for node in tagger()(words[0][:LONGEST_NAME])]
    return " ".join(words)


def _institution(person: Person) -> str:
    """Return the latest affiliation without its departments, which a page may word otherwise."""
    latest = next(iter(person.affiliations), "")[:300]
    return institution_key(latest) or latest[:60]


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}" + ("" if parts.port else f":{DEFAULT_PORTS[parts.scheme]}")
