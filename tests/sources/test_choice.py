import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from scrapy.settings import Settings

from classifier.errors import InputError
from researcher_crawler.crawling.services import Services
from researcher_crawler.sources import credit, may_keep_records
from researcher_crawler.sources.base import Query
from researcher_crawler.sources.choice import known_sources
from tests.conftest import ROOT
from tests.loopback import serving
from tests.sources import fakes


@pytest.fixture
def services(monkeypatch):
    """Only made, so nothing is requested."""

    def make(keys=None, **settings):
        for variable, key in (keys or {}).items():
            monkeypatch.setenv(variable, key)
        return Services(SimpleNamespace(settings=Settings(settings)))

    return make


@pytest.mark.parametrize(
    ("keys", "settings", "authors", "pages"),
    [
        ({}, {}, "jstage openalex", "ids duckduckgo"),
        (
            {"SERPER_KEY": " "},
            {"SEARXNG_URL": "http://localhost"},
            "jstage openalex",
            "ids searxng duckduckgo",
        ),
        (fakes.KEYS, {}, "jstage cinii openalex serper serpapi", "ids serper serpapi duckduckgo"),
        (
            fakes.KEYS,
            {"AUTHOR_SOURCES": "CiNii", "PAGE_SOURCES": "duckduckgo、 serper,"},
            "cinii",
            "duckduckgo serper",
        ),
        (
            {},
            {"AUTHOR_SOURCES": "scholar-browser", "ROBOTSTXT_EXEMPT_HOSTS": "scholar.google.com"},
            "scholar-browser",
            "ids duckduckgo",
        ),
    ],
)
def test_which_sources_are_on(services, keys, settings, authors, pages):
    made = services(keys, **settings)
    assert [source.name for source in made.author_sources] == authors.split()
    assert [source.name for source in made.page_sources] == pages.split()


@pytest.mark.parametrize(
    ("keys", "settings", "message"),
    [
        ({}, {"AUTHOR_SOURCES": "j-stage"}, "choose from jstage, cinii"),
        ({}, {"PAGE_SOURCES": "jstage"}, "PAGE_SOURCES: no source 'jstage'"),
        ({}, {"AUTHOR_SOURCES": "cinii"}, "environment variable CINII_APPID"),
        ({}, {"PAGE_SOURCES": "searxng"}, "SEARXNG_URL="),
        (
            {},
            {"AUTHOR_SOURCES": "scholar"},
            "SCHOLAR_PAGES.*SERPAPI_KEY.*ROBOTSTXT_EXEMPT_HOSTS=scholar.google.com",
        ),
        ({}, {"AUTHOR_SOURCES": "scholar-browser", "ROBOTSTXT_EXEMPT_HOSTS": "example.jp"}, "robots.txt"),
        ({}, {"AUTHOR_SOURCES": "scholar-saved"}, "SCHOLAR_PAGES="),
        ({}, {"SCHOLAR_PAGES": "no-such-folder"}, "no-such-folder is not a folder"),
        ({}, {"PAID_CALLS_PER_RUN": "-1"}, "PAID_CALLS_PER_RUN must be"),
        ({}, {"PAPERS_PER_KEYWORD": 0}, "PAPERS_PER_KEYWORD must be"),
        ({}, {"SERPAPI_KEY": "secret"}, "Put SERPAPI_KEY in the environment"),
        ({}, {"OPENALEX_COUNTRY": "Japan"}, "two letters"),
        ({"SERPER_KEY": "secret\nX-Other: 1"}, {}, "SERPER_KEY holds"),
        *[
            ({}, {"JSTAGE_URL": url}, "JSTAGE_URL must be like")
            for url in (
                "localhost:80",
                "file:///a",
                "http://",
                "http://a:port",
                "http://me:secret@a",
                "http://a/?k=secret",
            )
        ],
    ],
)
def test_a_bad_choice_gets_one_line(services, keys, settings, message):
    with pytest.raises(InputError, match=message) as raised:
        services(keys, **settings)
    assert "\n" not in str(raised.value) and "secret" not in str(raised.value)


def test_only_addresses_that_the_operator_gave_pass_the_guard_and_they_get_no_delay(services):
    made = services(SEARXNG_URL="http://localhost/searx/", JSTAGE_URL="https://[::1]:8443")
    assert made.origins == {"http://localhost:80", "https://[::1]:8443"}
    assert made.delays["api.jstage.jst.go.jp"] == 1
    assert made.delays.keys().isdisjoint({"localhost", "::1"})


def test_the_signature_follows_options_and_holds_no_key(services):
    plain, other_country = services(), services(OPENALEX_COUNTRY="any")
    assert (
        plain.author_signature
        == services(PAID_CALLS_PER_RUN=1).author_signature
        != other_country.author_signature
    )
    assert plain.page_signature == other_country.page_signature
    keyed = services(fakes.KEYS).author_signature
    assert keyed != plain.author_signature and not any(key in keyed for key in fakes.KEYS.values())


def test_terms():
    assert (credit("jstage").text, may_keep_records("jstage")) == ("Powered by J-STAGE", False)
    assert (credit("an editor's file"), may_keep_records("openalex")) == (None, True)


def test_terms_are_known_without_scrapy():
    code = (
        "import sys, researcher_crawler.sources as s; s.credit('jstage'); sys.exit('scrapy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_source_is_in_the_docs():
    page = (ROOT / "docs/sources.md").read_text("utf-8")
    terms = {
        term for kind in known_sources().values() for term in (kind.name, kind.url_setting, kind.key_variable)
    }
    assert [term for term in terms if term and f"`{term}`" not in page] == []


def save(path, titles, words="", encoding="utf-8"):
    page = fakes.scholar_page(
        [fakes.scholar_result(title, f"https://example.jp/{title}") for title in titles], words
    )
    path.write_bytes(f'<meta charset="{encoding}">{page.body}'.encode(encoding, "xmlcharrefreplace"))


def test_saved_pages_belong_to_their_search_or_their_name(services, tmp_path):
    save(tmp_path / "Google Scholar.html", ["一"], "&quot;画像認識&quot;")
    save(tmp_path / "Google Scholar (1).HTM", ["二"], "画像　認識", "shift_jis")
    save(tmp_path / "音声合成.html", ["三"], "音声合成 OR TTS")
    (tmp_path / "._音声合成.html").write_bytes(b"\0\5\26\7")
    before = services(SCHOLAR_PAGES=str(tmp_path))
    saved = before.author_sources[-1]
    assert sorted(paper.title for paper in saved.held_papers(Query("画像認識"))) == ["一", "二"]
    assert [paper.title for paper in saved.held_papers(Query("音声合成"))] == ["三"]
    assert "save one" in saved.cannot_answer(Query("機械翻訳"))
    save(tmp_path / "more.html", ["四"], "画像認識")
    assert services(SCHOLAR_PAGES=str(tmp_path)).author_signature != before.author_signature


@pytest.mark.parametrize(
    ("content", "message"),
    [(fakes.CAPTCHA.body, "robot check"), ("<p>別の頁</p>", "not a page of"), ("", "not a page of")],
)
def test_a_saved_page_that_holds_no_results_is_named(services, tmp_path, content, message):
    (tmp_path / "wrong.html").write_text(content, "utf-8")
    with pytest.raises(InputError, match=f"wrong.html: .*{message}"):
        services(SCHOLAR_PAGES=str(tmp_path))


def test_the_docs_example_is_a_source_as_soon_as_its_file_is_there(tmp_path):
    package = tmp_path / "researcher_crawler"
    shutil.copytree(ROOT / "researcher_crawler", package, ignore=shutil.ignore_patterns("__pycache__"))
    example = (ROOT / "docs/sources.md").read_text("utf-8").partition("```python")[2].partition("```")[0]
    (package / "sources/example.py").write_text(example, "utf-8")
    hits = fakes.as_json({"hits": [{"url": "https://example.jp/"}], "more": False})
    with serving({"/search": hits}) as site:
        settings = [
            f"EXAMPLE_URL={site.url}",
            f"JSTAGE_URL={site.url}",
            "AUTHOR_SOURCES=jstage",
            "PAGE_SOURCES=example",
            "RENDER_PAGES=0",
            "DOWNLOAD_DELAY=0",
        ]
        done = subprocess.run(
            [sys.executable, "-m", "researcher_crawler", "doctor", *(f"-s{setting}" for setting in settings)],
            cwd=tmp_path,
            env=os.environ | {"EXAMPLE_KEY": "example-key"},
            capture_output=True,
            encoding="utf-8",
        )
    assert "Example Search answered; links read: 1" in done.stdout
