"""SerpApi: Google Scholar and Google, for a fee."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, urlsplit

from researcher_crawler.people.records import Link, Paper
from researcher_crawler.sources.base import Batch, Busy, Call, Query, Refused, Reply, WebSearch
from researcher_crawler.sources.byline import parse_byline
from researcher_crawler.sources.fields import json_object, line, rows
from researcher_crawler.sources.scholar import ScholarIndex


class SerpApi(ScholarIndex, WebSearch):
    name = "serpapi"
    title = "SerpApi"
    precedence = 45
    default_url = "https://serpapi.com"
    url_setting = "SERPAPI_URL"
    key_variable = "SERPAPI_KEY"
    needs_key = True
    paid = True
    calls_at_once = 2

    def check_status(self, reply: Reply) -> None:
        # The hourly limit is 429 too; only the text differs.
        if reply.status == 429 and b"out of searches" in reply.body:
            raise Refused("the account has no searches left; add some, or wait for the next month")
        super().check_status(reply)

    def _call(self, engine: str, params: Mapping[str, object]) -> Call:
        return Call(f"{self.url}/search.json", {"engine": engine, **params, "api_key": self.key})

    def paper_calls(self, query: Query) -> list[Call]:
        return [self._call("google_scholar", self.scholar_params(query)).but(num=20, as_vis=1)]

    def search_call(self, words: str) -> Call:
        # nfpr: Google would "correct" a rare name to a common one.
        return self._call("google", {"q": words, "hl": "ja", "gl": "jp", "nfpr": 1})

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        data = json_object(reply)
        return Batch([self._paper(row) for row in _results(data)], _next_call(data, call))

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        data = json_object(reply)
        links = [
            Link(r["link"].strip(), line(r.get("title")), line(r.get("snippet"))) for r in _results(data)
        ]
        return Batch(links, _next_call(data, call))

    def _paper(self, row: dict[str, Any]) -> Paper:
        about = row["publication_info"]
        # `authors` may hold only those who have a profile, so the names come from the summary.
        byline = parse_byline(about.get("summary", ""))
        ids = {line(author["name"]): line(author.get("author_id")) for author in about.get("authors", [])}
        cited = row.get("inline_links", {}).get("cited_by", {}).get("total")
        return Paper(
            title=line(row["title"]),
            authors=byline.authors(ids),
            year=byline.year,
            url=(row.get("link") or "").strip(),
            source=self.name,
            abstract=line(row.get("snippet")),
            venue=byline.venue,
            citations=None if cited is None else int(cited),
        )


def _results(data: dict[str, Any]) -> list[Any]:
    if "error" not in data:
        return rows(data["organic_results"])
    # No hits comes as an error beside a search that succeeded.
    if data.get("search_metadata", {}).get("status") == "Success" or "any results" in data["error"]:
        return []
    raise Busy(f"the search failed ({line(data['error'])[:100]}); run again later")


def _next_call(data: dict[str, Any], call: Call) -> Call | None:
    # Only the offset is taken from the reply's address: the key goes to no host that a reply names.
    address = data.get("serpapi_pagination", {}).get("next")
    return call.but(start=int(parse_qs(urlsplit(address).query)["start"][0])) if address else None
