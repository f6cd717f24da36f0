"""Bad input gets one line and a non-zero exit status, and an earlier feed stays as it was."""

import pytest

from researcher_crawler.store.opening import META, open_store
from tests.loopback import Reply

AOBA = "青葉 千尋"


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        ({}, {}, "Give a keyword"),
        ({"keywords": "missing.txt"}, {}, "missing.txt: No such file"),
        ({"keywords": "empty.txt"}, {}, "empty.txt: the list holds no keywords"),
        ({"kewyord": "画像認識"}, {}, "not kewyord"),
        (None, {"AUTHORS_PER_KEYWORD": "five"}, "AUTHORS_PER_KEYWORD must be a number"),
        (None, {"PROFILE_THRESHOLD": 90}, "PROFILE_THRESHOLD must be a number from 0 to 1"),
        (None, {"AUTHOR_PER_KEYWORD": 10}, "did you mean AUTHORS_PER_KEYWORD?"),
        (None, {"searxng_url": "http://127.0.0.1"}, "did you mean SEARXNG_URL?"),
        (None, {"PROFILE_FILTER": "best"}, "Unknown profile filter"),
        (None, {"ALLOWED_PRIVATE_NETWORKS": "lan"}, "ALLOWED_PRIVATE_NETWORKS"),
        (None, {"BROWSER_PATH": "no-such-browser"}, "BROWSER_PATH"),
        (None, {"STORE_URI": "store.db"}, "STORE_URI must be"),
        (None, {"STORE_URI": "sqlite:///feed.csv"}, "not a database"),
    ],
)
def test_refused_before_any_request(world, arguments, settings, cause):
    world.add(AOBA, "/a.html")
    world.feed.write_text("earlier feed")
    (world.folder / "empty.txt").write_text("\n\n")
    result = world.crawl("researchers", arguments, **settings)
    (line,) = result.output.splitlines()
    assert result.status == 1
    assert cause in line
    assert (world.services.hits, world.feed.read_text()) == ([], "earlier feed")


def test_a_log_level_is_read_in_any_case_or_refused(world):
    world.add(AOBA, "/a.html")
    assert "DEBUG: Crawled" in world.crawl(LOG_LEVEL="debug").output
    result = world.crawl(LOG_LEVEL="loud")
    assert (result.status, "LOG_LEVEL must be" in result.output) == (2, True)


def test_unwritable_feed(world):
    world.add(AOBA, "/a.html")
    world.feed = world.folder / "missing" / "feed.csv"
    result = world.crawl()
    assert (result.status, world.services.hits) == (1, [])
    assert result.output.startswith("Error: Cannot write")


def test_unreachable_store_is_named_without_its_password(world, closed_port):
    world.add(AOBA, "/a.html")
    result = world.crawl(
        STORE_URI=f"mongodb://me:hunter2@127.0.0.1:{closed_port}/?serverSelectionTimeoutMS=200"
    )
    (line,) = result.output.splitlines()
    assert result.status == 1
    assert f"127.0.0.1:{closed_port}" in line
    assert "hunter2" not in line


def test_a_store_from_a_newer_release_is_refused_untouched(world):
    world.add(AOBA, "/a.html")
    with open_store(world.store_uri) as store:
        store.put(META, [{"_id": "format", "version": 99}])
    before = (world.folder / "store.db").read_bytes()
    assert "newer release" in world.crawl().output
    assert (world.folder / "store.db").read_bytes() == before


def test_unreachable_sources_leave_the_feed(world, closed_port):
    world.feed.write_text("earlier feed")
    nowhere = f"http://127.0.0.1:{closed_port}"
    keywords = {"keyword": "、".join(f"分野{n}" for n in range(300))}
    result = world.crawl("researchers", keywords, JSTAGE_URL=nowhere, SEARXNG_URL=nowhere)
    assert (result.status, world.feed.read_text()) == (1, "earlier feed")
    assert result.output.count("Failed:") == 1
    assert "J-STAGE: cannot reach" in result.output


def test_a_broken_search_is_not_an_empty_one(world):
    world.add(AOBA, "/a.html")
    world.services.routes["/search"] = Reply("", 500)
    result = world.crawl()
    assert (result.status, result.row["status"]) == (1, "not_searched")
    assert "SearXNG" in result.row["note"]


def test_failures_do_not_overwrite_a_good_result(world):
    url = world.add(AOBA, "/a.html")
    world.crawl()
    world.services.routes = {"*": Reply("", 500)}
    world.site.routes["/a.html"] = Reply("", 500)
    assert world.crawl(FRESH_DAYS=0).status == 1
    assert url in world.cli("export").stdout
