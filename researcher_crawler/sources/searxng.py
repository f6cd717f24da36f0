"""SearXNG: the operator's own metasearch instance, through its JSON API."""

from dataclasses import replace

from classifier.errors import InputError
from researcher_crawler.people.records import Link
from researcher_crawler.sources.base import Batch, Blocked, Call, Refused, Reply, Settings, WebSearch
from researcher_crawler.sources.fields import json_object, line, rows


class SearXNG(WebSearch):
    name = "searxng"
    title = "SearXNG"
    precedence = 30
    url_setting = "SEARXNG_URL"
    calls_at_once = 4

    def __init__(self, settings: Settings, key: str = "") -> None:
        if not settings.get(self.url_setting):
            raise InputError("SearXNG needs the address of your instance: -s SEARXNG_URL=http://host:8080")
        super().__init__(settings, key)

    @classmethod
    def is_on_by_default(cls, settings: Settings, key: str) -> bool:
        return bool(settings.get(cls.url_setting))

    def check_status(self, reply: Reply) -> None:
        if reply.status == 403:
            raise Refused("JSON was refused (HTTP 403); add json to search.formats in its settings.yml")
        if reply.status == 429:
            raise Blocked("its limiter stopped us (HTTP 429); add this machine to its pass_ip list")
        super().check_status(reply)

    def search_call(self, words: str) -> Call:
        return Call(f"{self.url}/search", {"q": words, "format": "json", "language": "ja", "pageno": 1})

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        data = json_object(reply)
        links = [
            Link(row["url"].strip(), line(row.get("title")), line(row.get("content")))
            for row in rows(data["results"])
        ]
        silent = {engine for engine, *_ in data.get("unresponsive_engines") or []}
        if links:
            return Batch(links, replace(call.but(pageno=call.params["pageno"] + 1), memo=silent))
        # Some engine is nearly always down. If those that gave the page before still answer, this is the end.
        if silent - (call.memo or set()):
            engines = line(", ".join(sorted(silent)))[:100]
            raise Blocked(f"no results while engines were down ({engines}); run again later")
        return Batch([])
