"""Runs on a schedule: freshness, revalidation, changes, interruptions and runs side by side."""

import os
import signal
import subprocess
import threading

import pytest

from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import PAGES, TEXTS
from researcher_crawler.store.runs import cancel_run, recent_runs
from tests.crawl.world import profile, read_feed
from tests.loopback import Reply

AOBA, TAKAMINE, SHIRAMINE = "青葉 千尋", "髙嶺 宗介", "白峰 理沙"


def test_a_fresh_result_costs_no_request_and_a_person_is_searched_once(world):
    world.add(AOBA, "/a.html")
    world.authors["機械学習"] = world.authors["物体検出"] = [AOBA]
    first = world.crawl()
    assert [row["status"] for row in first.rows] == ["found"] * 3
    assert (world.site.paths, world.services.paths.count("/search")) == (["/a.html"], 1)

    assert world.crawl().rows == first.rows
    assert world.services.hits + world.site.hits == []


@pytest.mark.parametrize(
    ("validator", "condition", "value"),
    [
        ("ETag", "If-None-Match", '"1"'),
        ("Last-Modified", "If-Modified-Since", "Thu, 01 Oct 2026 00:00:00 GMT"),
    ],
)
def test_a_stale_page_is_revalidated_without_a_search(world, validator, condition, value):
    def page(hit):
        return (
            Reply("", 304)
            if hit.headers[condition] == value
            else Reply(profile(AOBA), headers={validator: value})
        )

    world.add(AOBA, "/a.html", page)
    first = world.crawl()
    assert world.crawl(FRESH_DAYS=0).rows == first.rows
    assert world.site.hits[-1].headers[condition] == value
    assert "/search" not in world.services.paths


def test_export_gives_what_the_last_run_changed(world):
    for number, name in enumerate([AOBA, TAKAMINE, SHIRAMINE]):
        world.add(name, f"/{number}.html")
    world.crawl()
    moved = profile(AOBA, "虹ヶ丘大学", extra="<p>2010年4月 北架空大学 助教</p>")
    world.site.routes |= {"/0.html": moved, "/1.html": Reply("", 404)}
    world.add("月岡 奏", "/new.html")
    world.crawl(FRESH_DAYS=0)

    world.cli("export", "--changes", changes := world.folder / "changes.csv")
    assert {row["name"]: row["change"] for row in read_feed(changes)} == {
        AOBA: "moved: 北架空大学 → 虹ヶ丘大学",
        TAKAMINE: f"page_gone: {world.site.url}/1.html → -",
        "月岡 奏": "new",
    }
    world.crawl()
    world.cli("export", "--changes", changes)
    assert read_feed(changes) == []


def test_page_text_expires(world):
    url = world.add(AOBA, "/a.html")
    world.crawl()
    assert world.crawl(PAGE_TEXT_DAYS=0).row["profile_url"] == url
    with open_store(world.store_uri) as store:
        assert (store.count(PAGES), store.count(TEXTS)) == (1, 0)


@pytest.mark.parametrize("how", ["cancel", "kill", *["Ctrl-C"] * (os.name != "nt")])
def test_a_stopped_crawl_leaves_the_feed_and_is_resumed(world, how):
    asked, answer = threading.Event(), threading.Event()
    urls = [
        world.add(AOBA, "/a.html"),
        world.add(TAKAMINE, "/slow.html", lambda hit: (asked.set(), answer.wait(60), profile(TAKAMINE))[-1]),
    ]
    world.feed.write_text("earlier feed")
    command = world.command(RUN_ID="stopped", DOWNLOAD_TIMEOUT=60)
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as crawl,
        open_store(world.store_uri) as store,
    ):
        assert asked.wait(60)
        while not store.count(PAGES):
            answer.wait(0.05)
        if how == "cancel":
            cancel_run(store, "stopped")
        elif how == "kill":
            crawl.kill()
        else:
            crawl.send_signal(signal.SIGINT)
        output = crawl.communicate(timeout=30)[1]
        answer.set()
        if how != "kill":
            assert (crawl.returncode, recent_runs(store, 1)[0].state) == (130, "interrupted")
            assert len(output.splitlines()) == 3, output
    assert world.feed.read_text() == "earlier feed"
    assert [row["profile_url"] for row in world.crawl().rows] == urls
    assert world.site.paths == ["/slow.html"]


def test_two_crawls_at_once_give_the_result_of_one(world, store_uri):
    for number, name in enumerate([AOBA, TAKAMINE, SHIRAMINE]):
        world.add(name, f"/{number}.html")
    world.authors["機械学習"] = [SHIRAMINE, AOBA]
    alone = world.crawl().rows
    world.store_uri = store_uri.replace("store.db", "shared.db")
    crawls = [subprocess.Popen(world.command()) for _ in range(2)]
    assert [crawl.wait(120) for crawl in crawls] == [0, 0]
    assert read_feed(world.feed) == alone
    with open_store(world.store_uri) as store:
        assert store.count(PAGES) == 3
