"""OpenAlex: the world's papers, for English keywords. It matches Japanese by single characters."""

import re
from typing import Any

from classifier.errors import InputError
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.sources.base import (
    AuthorSource,
    Batch,
    Blocked,
    Call,
    Credit,
    Query,
    Refused,
    Reply,
    Settings,
)
from researcher_crawler.sources.fields import json_object, line, plain_words, rows, year_in
from researcher_crawler.sources.ids import bare_id

PAGE_SIZE = 100
LAST_RESULT = 10_000
FIELDS = "id,doi,title,publication_year,authorships,primary_location,cited_by_count,abstract_inverted_index"
LONGEST_PAUSE = 600  # a longer wait is one for the next day's allowance


class OpenAlex(AuthorSource):
    name = "openalex"
    title = "OpenAlex"
    precedence = 30
    default_url = "https://api.openalex.org"
    url_setting = "OPENALEX_URL"
    key_variable = "OPENALEX_KEY"
    hosts = ("api.openalex.org",)
    credit = Credit("OpenAlex", "https://openalex.org/")
    papers_per_keyword = 200  # with no key, a day allows about a hundred pages

    def __init__(self, settings: Settings, key: str = "") -> None:
        super().__init__(settings, key)
        country = str(settings.get("OPENALEX_COUNTRY", "JP")).strip().upper()
        if not re.fullmatch("[A-Z]{2}|ANY|", country):
            raise InputError(f"OPENALEX_COUNTRY must be a code of two letters, or any; not {country!r}")
        self.country = "" if country == "ANY" else country

    def options(self) -> list[object]:
        return [self.url, self.country]

    def cannot_answer(self, query: Query) -> str:
        return (
            "it is of use only for English words; add jstage to AUTHOR_SOURCES"
            if _is_east_asian(query.words)
            else ""
        )

    def sample_query(self) -> Query:
        return Query("image recognition", limit=5)

    def check_status(self, reply: Reply) -> None:
        if reply.status == 429 and _allowance_is_spent(reply):
            advice = "run again after 00:00 UTC" + ("" if self.key else ", or set a free OPENALEX_KEY")
            raise Refused(f"the day's allowance is spent; {advice}")
        if reply.status == 403 and b"rate limit" in reply.body.lower():
            raise Blocked("too many requests (HTTP 403); run again later")
        super().check_status(reply)

    def paper_calls(self, query: Query) -> list[Call]:
        first, last = query.years
        # A comma would start another filter.
        words = plain_words(re.sub("[,()?~]", " ", query.words))
        # Conflicts lie with co-authors anywhere, so the country narrows only a search by keyword.
        country = "" if query.by_author else self.country
        filters = [
            # ~2 lets the family name come first or last.
            f'raw_author_name.search:"{words}"~2'
            if query.by_author
            else f"title_and_abstract.search:{words}",
            "is_retracted:false",
            country and f"authorships.institutions.country_code:{country}",
            first and f"from_publication_date:{first}-01-01",
            last and f"to_publication_date:{last}-12-31",
        ]
        params = {
            "filter": ",".join(part for part in filters if part),
            "select": FIELDS,
            "sort": "publication_date:desc" if query.by_author else "relevance_score:desc",
            "per_page": min(query.limit, PAGE_SIZE),
            "page": 1,
        }
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        return [Call(f"{self.url}/works", params, headers=headers, memo=country)]

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        data = json_object(reply)
        total, page, size = int(data["meta"]["count"]), call.params["page"], call.params["per_page"]
        papers = [self._paper(work, call.memo) for work in rows(data["results"])]
        if not papers and total and page == 1:
            raise ValueError("hits, but no results")
        return Batch(
            papers, call.but(page=page + 1) if page * size < min(total, LAST_RESULT) else None, total
        )

    def _paper(self, work: dict[str, Any], country: str) -> Paper:
        venue = (work.get("primary_location") or {}).get("source") or {}
        index = work.get("abstract_inverted_index") or {}
        words = sorted((place, word) for word, places in index.items() for place in places)
        return Paper(
            title=line(work["title"]),
            # A paper with one author in Japan is a hit, but its authors abroad are not those asked for.
            authors=tuple(
                _author(a, country) for a in work["authorships"] if not country or country in _countries(a)
            ),
            year=year_in(work["publication_year"]),
            url=work.get("doi") or work["id"],
            source=self.name,
            abstract=line(" ".join(word for _, word in words)),
            venue=line(venue.get("display_name")),
            doi=(work.get("doi") or "").removeprefix("https://doi.org/"),
            citations=work.get("cited_by_count"),
        )


def _is_east_asian(text: str) -> bool:
    return any(character >= "\u3000" for character in text)


def _allowance_is_spent(reply: Reply) -> bool:
    try:
        data = json_object(reply)
    except ValueError:
        return False
    return bool(data.get("dailyRemainingUsd", 1) < 0.001 or data.get("retryAfter", 0) > LONGEST_PAUSE)


def _countries(authorship: dict[str, Any]) -> list[str]:
    return [
        *(authorship.get("countries") or []),
        *(p.get("country_code") for p in authorship["institutions"]),
    ]


def _author(authorship: dict[str, Any], country: str) -> Author:
    person = authorship["author"]
    name = line(person.get("display_name") or authorship.get("raw_author_name"))
    if _is_east_asian(name):
        name = " ".join(reversed(name.split()))  # OpenAlex puts the given name first in every script.
    places = sorted(authorship["institutions"], key=lambda place: place.get("country_code") != country)
    worded = [place.get("display_name") for place in places] + (
        authorship.get("raw_affiliation_strings") or []
    )
    ids = {
        "openalex": line(person.get("id")).rpartition("/")[2],
        "orcid": bare_id("orcid", person.get("orcid")),
    }
    return Author(
        name=name,
        latin_name="" if _is_east_asian(name) else name,
        affiliation=line(next(filter(None, worded), "")),
        ids={kind: value for kind, value in ids.items() if value},
    )
