"""A pipeline that scores each of the replay's pages with a model that has not seen its site."""

import json
from functools import cache
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from scrapy.crawler import Crawler

from classifier.filters import load_filter
from researcher_crawler.items import Page


class HeldOutPipeline:
    def __init__(self, models_by_host: dict[str, str]) -> None:
        load = cache(lambda model: load_filter(model=Path(model)))
        self._filters = {host: load(model) for host, model in models_by_host.items()}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(json.loads(Path(crawler.settings["HELD_OUT_MODELS"]).read_text("utf-8")))

    def process_item(self, item: Page) -> Page:
        assert item.text is not None
        profile_filter = self._filters[urlsplit(item.url).hostname or ""]
        item.score = profile_filter.score(profile_filter.tokenize(item.text, item.url))
        return item
