"""Skip PDF, PowerPoint and other links that are not pages: by address, and again at the headers."""

import re
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import StopDownload
from scrapy.http import Headers
from scrapy.utils.httpobj import urlparse_cached

from researcher_crawler.middlewares.refusal import Refusal

NON_TEXT_ENDING = re.compile(
    r"\.(?:pdf|pptx?|ppsx?|docx?|xlsx?|od[tps]|rtf|e?ps|dvi|zip|lzh|t?gz|tar|7z|exe|dmg"
    r"|jpe?g|png|gif|svg|webp|tiff?|bmp|mp[34]|mov|avi|wmv|wav)$",
    re.IGNORECASE,
)
PAGE_TYPES = (b"text/html", b"application/xhtml", b"text/plain")


class NonTextMiddleware:
    """Acts on requests marked `meta["page"]`."""

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = cls()
        crawler.signals.connect(middleware.headers_received, signals.headers_received)
        return middleware

    def process_request(self, request: Request) -> None:
        if "page" in request.meta and NON_TEXT_ENDING.search(urlparse_cached(request).path):
            raise Refusal("not text")

    def headers_received(self, headers: Headers, request: Request) -> None:
        # The signal gives no status, and a redirect or an error may have any type. So stop without failing:
        # the headers go on through the middlewares, with no body.
        kind = headers.get(b"Content-Type")
        if kind and "page" in request.meta and not kind.lower().startswith(PAGE_TYPES):
            raise StopDownload(fail=False)
