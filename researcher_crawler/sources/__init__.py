"""Outside services, one a file: build a request, parse a reply, state the limits.

Nothing here touches the network or imports Scrapy; `crawling.services` does the asking.
"""

from researcher_crawler.sources.base import Credit, SourceError
from researcher_crawler.sources.choice import credit, may_keep_records

__all__ = ["Credit", "SourceError", "credit", "may_keep_records"]
