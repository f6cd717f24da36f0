from collections.abc import Iterator
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.crawling.authors import AuthorLister
from researcher_crawler.library.lists import read_keywords, split_keywords
from researcher_crawler.spiders.base import ProfileSpider, in_parallel

# Enough that one slow person idles nothing, and few enough that memory does not grow with the list.
KEYWORDS_IN_HAND = 32


class ResearchersSpider(ProfileSpider):
    """List each keyword's leading authors, and find each one's page."""

    name = "researchers"
    arguments = ("keyword", "keywords")

    def read_arguments(self, **arguments: str) -> list[str]:
        keywords = read_keywords(Path(arguments["keywords"])) if "keywords" in arguments else []
        keywords += split_keywords(arguments.get("keyword", ""))
        if not keywords:
            raise InputError("Give a keyword (-a keyword=画像認識) or a list of them (-a keywords=FILE)")
        return list(dict.fromkeys(keywords))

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
