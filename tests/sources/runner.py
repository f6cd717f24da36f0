"""Run many small crawls in one process, with the project's own middlewares: JSON in, JSON out."""

import asyncio
import json
import logging
import os
import sys
from dataclasses import asdict

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.exceptions import CloseSpider
from scrapy.settings import Settings
from scrapy.utils.defer import deferred_from_coro

from researcher_crawler.crawling.services import Services
from researcher_crawler.people.records import Person
from researcher_crawler.sources import SourceError


async def papers(services, words, years=(None, None), method="papers", details=False):
    answer = await getattr(services, method)(words, tuple(years))
    if details:
        answer.items = await asyncio.gather(*map(services.with_details, answer.items * 2))
    return asdict(answer)


async def links(services, pages=None, **person):
    found = {"items": [], "failures": [], "answered": True}
    try:
        async for page in services.links(Person(**person)):
            found["items"] += [asdict(link) for link in page]
            if pages == 1:
                break
    except SourceError as error:
        found |= {"failures": [str(error)], "answered": False}
    return found


class Asking(Spider):
    name = "asking"

    @classmethod
    def from_crawler(cls, crawler, **arguments):
        spider = super().from_crawler(crawler, **arguments)
        spider.services = Services(crawler)
        return spider

    async def start(self):
        asks = [{"papers": papers, "links": links}[kind](self.services, **more) for kind, more in self.steps]
        answers = await asyncio.gather(*asks) if self.together else [await ask for ask in asks]
        self.outcome = {"answers": answers, "notes": self.services.notes}
        raise CloseSpider("finished")  # Scrapy would idle for a second first.
        yield


def project_settings(own):
    settings = Settings()
    settings.setmodule("researcher_crawler.settings")
    settings.setdict({"SPIDER_MODULES": [], "ITEM_PIPELINES": {}, "LOG_LEVEL": "DEBUG", **own}, "cmdline")
    return settings


async def run(process, scenarios, outcomes):
    from twisted.internet import reactor

    try:
        for name, scenario in scenarios.items():
            crawler = Crawler(Asking, project_settings(scenario["settings"]))
            await process.crawl(crawler, steps=scenario["steps"], together=scenario["together"])
            outcomes[name] = crawler.spider.outcome
        # As another component might, with no knowledge of keys.
        try:
            raise OSError(f"cannot fetch /search.json?api_key={os.environ['SERPAPI_KEY']}")
        except OSError:
            logging.getLogger("elsewhere").exception("A traceback")
    finally:
        reactor.stop()


if __name__ == "__main__":
    outcomes = {}
    process = AsyncCrawlerProcess(project_settings({}))
    deferred_from_coro(run(process, json.load(sys.stdin), outcomes))
    process.start(stop_after_crawl=False)
    json.dump(outcomes, sys.stdout)
