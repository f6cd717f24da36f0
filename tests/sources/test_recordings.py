"""Each parser on every recording of its service. The people in them are real, so no name is spelled here."""

import re
from dataclasses import replace

import pytest

from researcher_crawler.sources.base import Blocked, Call, Query, Refused, Reply
from researcher_crawler.sources.choice import known_sources

SETTINGS = {
    "ROBOTSTXT_EXEMPT_HOSTS": "scholar.google.com",
    "SEARXNG_URL": "http://localhost",
    "OPENALEX_COUNTRY": "any",
}
JAPANESE_NAME = r"[一-龥ァ-ヶー]+( [一-龥ァ-ヶー]+)+"
SCHOLAR_NAME = r"[A-Z]{1,4}( [\w'-]+){1,2}"

# File: source, papers, the first's year and number of authors, whether a page follows, every name's form.
PAPERS = {
    "jstage/search-abst-2020.xml": ("jstage", 3, 2012, 1, True, JAPANESE_NAME),
    "jstage/search-article-trimmed-2026.xml": ("jstage", 1, 1972, 1, True, JAPANESE_NAME),
    "jstage/search-text-warn002-2026.xml": ("jstage", 3, 2018, 1, True, JAPANESE_NAME),
    "cinii/opensearch-articles-trimmed-2026.json": ("cinii", 1, 1965, 1, True, "[一-龥]{4}"),
    "openalex/works-search-2026.json": ("openalex", 3, 2021, 3, True, r"\S+( \S+)+"),
    "openalex/works-search-ja-excerpt.json": ("openalex", 3, 2000, 1, True, r"\w\w \w|\w+"),
    "google-scholar/en-2016-cojp-old-layout.html": ("scholar", 1, 2009, 1, False, SCHOLAR_NAME),
    "google-scholar/en-2018-all-versions.html": ("scholar", 6, 1996, 1, False, SCHOLAR_NAME),
    "google-scholar/en-2018-cited-by.html": ("scholar", 10, 1984, 1, True, SCHOLAR_NAME),
    "google-scholar/en-2018-quantum-theory.html": ("scholar", 10, 1996, 1, True, SCHOLAR_NAME),
    "google-scholar/en-2023-single-result.html": ("scholar", 1, 2012, 4, False, SCHOLAR_NAME),
    "google-scholar/en-2024-crispr-page1.html": ("scholar", 10, 2017, 2, True, SCHOLAR_NAME),
    "google-scholar/en-2024-crispr-page2.html": ("scholar", 10, 2017, 4, True, SCHOLAR_NAME),
    "google-scholar/id-2025-author-query.html": ("scholar", 10, 2019, 3, True, SCHOLAR_NAME),
    "serpapi/google-scholar-2023.json": ("serpapi", 2, 2010, 2, True, SCHOLAR_NAME),
}
NO_PAPERS = {"jstage/search-empty-2026.xml": "jstage", "google-scholar/en-no-results.html": "scholar"}
# File: source, links, what the next call adds.
LINKS = {
    "duckduckgo/html-2026-results.html": ("duckduckgo", 10, {"s": "10", "dc": "11", "nextParams": ""}),
    "searxng/search-2026-unresponsive-engines.json": ("searxng", 6, {"pageno": 2}),
    "serpapi/google-2025.json": ("serpapi", 8, {"start": 10, "api_key": "key"}),
    "serper/search-2024.json": ("serper", 10, {"page": 2}),
}
# File: source, the author's name, Latin name, affiliation and ids as patterns.
DETAILS = {
    "jstage/article-page-head-trimmed.html": ("jstage", "", "", []),
    "cinii/crid-article-1050002213762702720.json": ("cinii", "", "", []),
    "cinii/crid-article-1390282680241132288.json": (
        "cinii",
        "[A-Z]+ [A-Z][a-z]+",
        ".*Kyushu University",
        ["kaken"],
    ),
}
SITES = {"orcid/person-a.json": 0, "orcid/person-b.json": 4, "orcid/person-c.json": 4}
FAILURES = {
    "google-scholar/block-2018-sorry.html": ("scholar", Refused),
    "duckduckgo/challenge-2025.html": ("duckduckgo", Blocked),
    # Replies of endpoints that we do not call: of another layout, and so never "no results".
    "duckduckgo/lite-results.html": ("duckduckgo", ValueError),
    "orcid/search-empty.json": ("orcid", KeyError),
    "orcid/error-bad-rows.json": ("orcid", KeyError),
    "cinii/robots-2023-star-group.txt": ("cinii", ValueError),
}


@pytest.fixture
def recorded(shared):
    return lambda file: Reply((shared / "sources/recorded" / file).read_bytes())


def source(name):
    return known_sources()[name](SETTINGS, "key")


def papers(name, reply):
    return source(name).parse_papers(reply, source(name).paper_calls(Query("words"))[0])


def test_every_recording_is_tested(shared):
    tested = {*PAPERS, *NO_PAPERS, *LINKS, *DETAILS, *SITES, *FAILURES, "orcid/error-unknown-id.json"}
    folders = {file.partition("/")[0] for file in tested}
    assert {
        f"{folder}/{p.name}" for folder in folders for p in (shared / "sources/recorded" / folder).iterdir()
    } == tested


@pytest.mark.parametrize("file", PAPERS)
def test_papers(recorded, file):
    name, *expected, name_form = PAPERS[file]
    batch = papers(name, recorded(file))
    assert [len(batch.items), batch.items[0].year, len(batch.items[0].authors), bool(batch.next)] == expected
    for paper in batch.items:
        assert paper.source == name and paper.year and paper.authors
        assert not re.search(r"^\[|^\s|\s$|\n", paper.title) and (paper.title or name == "cinii")
        assert re.match("https?://|$", paper.url)
        assert [author.name for author in paper.authors if not re.fullmatch(name_form, author.name)] == []


@pytest.mark.parametrize(
    ("file", "fields"),
    [
        (
            "jstage/search-abst-2020.xml",
            {
                "title": "進化論の見地からみる統合失調症",
                "doi": "10.11249/jsbpjjpp.23.1_53",
                "venue": "日本生物学的精神医学会誌",
            },
        ),
        (
            "cinii/opensearch-articles-trimmed-2026.json",
            {"url": "https://cir.nii.ac.jp/crid/1573387450265380480", "venue": "行人"},
        ),
        (
            "openalex/works-search-2026.json",
            {"doi": "10.1016/j.neucom.2021.03.091", "venue": "Neurocomputing"},
        ),
        (
            "serpapi/google-scholar-2023.json",
            {"title": "Bananas and plantains", "citations": 1179, "venue": ""},
        ),
        ("google-scholar/en-2024-crispr-page1.html", {"venue": "Annual review of biophysics"}),
    ],
)
def test_a_papers_fields(recorded, file, fields):
    first = papers(PAPERS[file][0], recorded(file)).items[0]
    assert {field: getattr(first, field) for field in fields} == fields


def test_scholar_ids_go_to_linked_authors(recorded):
    (paper,) = papers("scholar", recorded("google-scholar/en-2023-single-result.html")).items
    assert [len(author.ids["scholar"]) for author in paper.authors] == [12] * 4
    assert paper.citations > 1000


@pytest.mark.parametrize("file", NO_PAPERS)
def test_no_papers(recorded, file):
    batch = papers(NO_PAPERS[file], recorded(file))
    assert (batch.items, batch.next) == ([], None)


@pytest.mark.parametrize("file", LINKS)
def test_links(recorded, file):
    name, count, following = LINKS[file]
    batch = source(name).parse_links(recorded(file), source(name).search_call("words"))
    assert len(batch.items) == count
    assert all(
        re.match("https?://(?!duckduckgo)", link.url) and link.title and link.snippet for link in batch.items
    )
    assert batch.next.params.items() >= following.items()


@pytest.mark.parametrize("file", DETAILS)
def test_details(recorded, file):
    name, latin_name, affiliation, ids = DETAILS[file]
    (author,) = source(name).parse_details(recorded(file), Call("")).authors
    assert re.fullmatch(JAPANESE_NAME, author.name)
    assert re.fullmatch(latin_name, author.latin_name) and re.fullmatch(affiliation, author.affiliation)
    assert list(author.ids) == ids


@pytest.mark.parametrize("file", SITES)
def test_orcid_sites(recorded, file):
    links = source("orcid").parse_links(recorded(file), Call("")).items
    assert [link.url[:4] for link in links] == ["http"] * SITES[file]


def test_an_unknown_orcid_is_no_fault_of_the_service(recorded):
    reply = replace(recorded("orcid/error-unknown-id.json"), status=404)
    source("orcid").check_status(reply)
    assert source("orcid").parse_links(reply, Call("")).items == []


@pytest.mark.parametrize("file", FAILURES)
def test_failures(recorded, file):
    name, error = FAILURES[file]
    with pytest.raises(error):
        papers(name, recorded(file)) if name in ("scholar", "cinii") else source(name).parse_links(
            recorded(file), Call("")
        )
