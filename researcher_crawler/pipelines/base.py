from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from classifier.filters import ProfileFilter


class FilterPipeline:
    """A pipeline that uses the spider's profile filter, and is off for spiders without one."""

    def __init__(self, profile_filter: ProfileFilter) -> None:
        self.filter = profile_filter

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if (profile_filter := getattr(crawler.spider, "profile_filter", None)) is None:
            raise NotConfigured
        return cls(profile_filter)
