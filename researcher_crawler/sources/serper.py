"""Serper: Google Scholar and Google, for a fee."""

from collections.abc import Mapping
from typing import Any

from researcher_crawler.people.records import Link, Paper
from researcher_crawler.sources.base import Batch, Call, Query, Refused, Reply, WebSearch
from researcher_crawler.sources.byline import parse_byline
from researcher_crawler.sources.fields import json_object, line, rows, year_in
from researcher_crawler.sources.scholar import ScholarIndex

# Nothing in a reply tells of a next page. Google fills a page of ten with seven or more while it has any.
FULL_PAGE = 7


class Serper(ScholarIndex, WebSearch):
    name = "serper"
    title = "Serper"
    precedence = 40
    default_url = "https://google.serper.dev"
    url_setting = "SERPER_URL"
    key_variable = "SERPER_KEY"
    needs_key = True
    paid = True
    calls_at_once = 2

    def check_status(self, reply: Reply) -> None:
        if reply.status in (400, 402) and b"credits" in reply.body.lower():
            raise Refused("the account has no credits left; add some")
        super().check_status(reply)

    def _call(self, path: str, params: Mapping[str, object]) -> Call:
        # autocorrect: Google would "correct" a rare name to a common one.
        params = {"gl": "jp", "hl": "ja", "autocorrect": False, "page": 1, **params}
        return Call(f"{self.url}/{path}", params, "json", {"X-API-KEY": self.key})

    def paper_calls(self, query: Query) -> list[Call]:
        return [self._call("scholar", self.scholar_params(query))]

    def search_call(self, words: str) -> Call:
        return self._call("search", {"q": words})

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        found = rows(json_object(reply)["organic"])
        return Batch([self._paper(row) for row in found], _next_call(found, call))

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        found = rows(json_object(reply)["organic"])
        links = [Link(row["link"].strip(), line(row.get("title")), line(row.get("snippet"))) for row in found]
        return Batch(links, _next_call(found, call))

    def _paper(self, row: dict[str, Any]) -> Paper:
        byline = parse_byline(row.get("publicationInfo", ""))
        cited = row.get("citedBy")
        return Paper(
            title=line(row["title"]),
            authors=byline.authors(),
            year=year_in(row.get("year")) or byline.year,
            url=(row.get("link") or "").strip(),
            source=self.name,
            abstract=line(row.get("snippet")),
            venue=byline.venue,
            citations=None if cited is None else int(cited),
        )


def _next_call(found: list[Any], call: Call) -> Call | None:
    return call.but(page=call.params["page"] + 1) if len(found) >= FULL_PAGE else None
