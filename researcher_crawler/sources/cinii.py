"""CiNii Research: Japanese articles of every publisher; ids and affiliations from each article's record."""

import re
from typing import Any

from researcher_crawler.people.records import Author, Paper
from researcher_crawler.sources.base import AuthorSource, Batch, Busy, Call, Credit, Query, Reply
from researcher_crawler.sources.fields import json_object, line, rows, year_in
from researcher_crawler.sources.ids import bare_id

PAGE_SIZE = 200
LAST_START = 10_000
UNAVAILABLE = "ただいまご利用いただけません".encode()
ID_KINDS = {"RESEARCHMAP": "researchmap", "ORCID": "orcid", "NRID": "kaken", "KAKEN_RESEARCHERS": "kaken"}


class CiNii(AuthorSource):
    name = "cinii"
    title = "CiNii Research"
    precedence = 20
    default_url = "https://cir.nii.ac.jp"
    url_setting = "CINII_URL"
    key_variable = "CINII_APPID"
    needs_key = True
    hosts = ("cir.nii.ac.jp",)
    credit = Credit("CiNii Research", "https://cir.nii.ac.jp/")

    def check_status(self, reply: Reply) -> None:
        super().check_status(reply)
        if reply.body.lstrip().startswith(b"<") and UNAVAILABLE in reply.body:
            raise Busy("it says that it is unavailable; run again later")

    def paper_calls(self, query: Query) -> list[Call]:
        params = {
            "creator" if query.by_author else "q": query.words,
            "from": query.years[0],
            "until": query.years[1],
            "count": min(query.limit, PAGE_SIZE),
            "start": 1,
            "sortorder": 0 if query.by_author else 4,  # the newest; the most relevant
            "format": "json",
            "appid": self.key,
        }
        return [Call(f"{self.url}/opensearch/v2/articles", params)]

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        data = json_object(reply)
        total = int(data["opensearch:totalResults"])
        papers = [self._paper(item) for item in rows(data.get("items") or [])]
        if not papers and call.params["start"] <= total:
            raise ValueError("hits, but no items")
        start = call.params["start"] + len(papers)
        return Batch(papers, call.but(start=start) if start <= min(total, LAST_START) else None, total)

    def _paper(self, item: dict[str, Any]) -> Paper:
        return Paper(
            title=line(item.get("title")),
            authors=tuple(Author(_name(name)) for name in _each(item.get("dc:creator")) if name.strip()),
            year=year_in(item.get("prism:publicationDate")),
            url=item["@id"].strip(),
            source=self.name,
            abstract=line(item.get("description")),
            venue=line(item.get("prism:publicationName")),
            doi=_doi(_each(item.get("dc:identifier"))),
        )

    def details_call(self, url: str) -> Call | None:
        found = re.search(r"/crid/(\d+)", url)
        return Call(f"{self.url}/crid/{found[1]}.json") if found else None

    def parse_details(self, reply: Reply, call: Call) -> Paper:
        record = json_object(reply)
        if "@type" not in record:
            raise ValueError("not a record")
        abstracts = (
            part["notation"] for part in _each(record.get("description")) if part.get("type") == "abstract"
        )
        title = _worded(record.get("dc:title"), "ja", None, "en")
        english_title = _worded(record.get("dc:title"), "en")
        return Paper(
            title=title,
            english_title="" if english_title == title else english_title,
            authors=tuple(_author(creator) for creator in _each(record.get("creator"))),
            year=year_in(record.get("publication", {}).get("prism:publicationDate")),
            abstract=_worded(next(abstracts, None), "ja", None, "en"),
            doi=_doi([entry["identifier"] for entry in _each(record.get("productIdentifier"))]),
        )


def _each(value: object) -> list[Any]:
    """JSON-LD may write a list of one as the one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _worded(values: object, *languages: str | None) -> str:
    """Return a value in the first of these languages that it has. None stands for no language given."""
    texts = {value.get("@language"): value["@value"] for value in reversed(_each(values))}
    return next((line(texts[language]) for language in languages if language in texts), "")


def _name(printed: str) -> str:
    """Catalogues write 山田, 太郎 and may add the year of birth."""
    return line(re.sub(r"[,，] ?\d{4}-(?:\d{4})?$|[,，]", " ", printed.strip()))


def _doi(identifiers: list[Any]) -> str:
    return next((line(entry["@value"]) for entry in identifiers if entry["@type"].endswith("DOI")), "")


def _author(creator: dict[str, Any]) -> Author:
    found: dict[str, set[str]] = {}
    for entry in _each(creator.get("personIdentifier")):
        if (kind := ID_KINDS.get(entry["@type"])) and (value := bare_id(kind, entry["@value"])):
            found.setdefault(kind, set()).add(value)
    return Author(
        name=_name(_worded(creator.get("foaf:name"), "ja", None, "en")),
        latin_name=_name(_worded(creator.get("foaf:name"), "en")),
        affiliation=_worded(creator.get("jpcoar:affiliationName"), "ja", None, "en"),
        # Two ids of one kind mean that CiNii has bundled namesakes, and either may be the stranger's.
        ids={kind: values.pop() for kind, values in found.items() if len(values) == 1},
    )
