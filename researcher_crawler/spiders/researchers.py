from collections.abc import Iterator
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.crawling.authors import AuthorLister
from researcher_crawler.library.lists import read_keywords, split_keywords
from researcher_crawler.spiders.base import ProfileSpider, in_parallel

# Enough that one slow person idles nothing, and few enough that memory does not grow with the list.
KEYWORDS_IN_HAND = 32


def _part(keywords: list[str], part: str) -> list[str]:
    """Return one worker's share of a list: with "2/3", every third keyword from the second on."""
    number, _, parts = part.partition("/")
    if not (number.isdecimal() and parts.isdecimal() and 1 <= int(number) <= int(parts)):
        raise InputError(f"-a part must be like 2/3, for the second of three parts, not {part!r}")
    return keywords[int(number) - 1 :: int(parts)]


class ResearchersSpider(ProfileSpider):
    """List each keyword's leading authors, and find each one's page."""

    name = "researchers"
    arguments = ("keyword", "keywords", "part")

    def read_arguments(self, **arguments: str) -> list[str]:
        keywords = read_keywords(Path(arguments["keywords"])) if "keywords" in arguments else []
        keywords += split_keywords(arguments.get("keyword", ""))
        if not keywords:
            raise InputError("Give a keyword (-a keyword=画像認識) or a list of them (-a keywords=FILE)")
        return _part(list(dict.fromkeys(keywords)), arguments.get("part", "1/1"))

    async def work(self) -> None:
        lister = AuthorLister(self.store, self.services, self.options, self.tally)
        keywords = iter(self.run.listings)
        await in_parallel(self._take(keywords, lister) for _ in range(KEYWORDS_IN_HAND))

    async def _take(self, keywords: Iterator[str], lister: AuthorLister) -> None:
        for keyword in keywords:
            listing = await lister.listing(keyword)
            self.run.listed += 1
            if listing:
                await self.find_pages(listing)
