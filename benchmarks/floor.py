"""The floor: fetch the replay's pages, strip them and run MeCab over all their text, and nothing else.

python -m benchmarks.floor URLS.txt
"""

import gc
import sys
from collections.abc import AsyncIterator
from pathlib import Path

from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response, TextResponse

from classifier.page import strip_html
from classifier.tokens import tagger

OFF = ("COOKIES_ENABLED", "REFERER_ENABLED", "METAREFRESH_ENABLED", "HTTPPROXY_ENABLED", "DOWNLOADER_STATS")


class Floor(Spider):
    name = "floor"

    async def start(self) -> AsyncIterator[Request]:
        for url in Path(sys.argv[1]).read_text("utf-8").split():
            yield Request(url, dont_filter=True)

    def parse(self, response: Response) -> None:
        if isinstance(response, TextResponse):
            text = strip_html(response.text).text
            for start in range(0, len(text), 4000):
                tagger().parse(text[start : start + 4000])


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(50_000, 5, 10)
    settings = dict.fromkeys((*OFF, "TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED"), False)
    process = AsyncCrawlerProcess(settings | {"LOG_LEVEL": "WARNING"})
    process.crawl(Floor)
    process.start()
