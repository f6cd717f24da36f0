"""Faults in the middle of a crawl, over real sockets. test_politeness.py has those of single pages."""

import random
import subprocess
import threading
import time

import pytest

from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.verdicts import load_verdicts
from tests.crawl.world import profile, read_feed
from tests.mongod import Mongod

NAMES = ["青葉 千尋", "髙嶺 宗介", "白峰 理沙", "月岡 奏", "霧島 悠真", "風間 律子"]
KILLS_PER_BATCH = 5


@pytest.fixture
def busy(world):
    for number, name in enumerate(NAMES):
        for page in "ab":
            world.add(name, f"/{number}{page}.html", keyword=f"分野{number % 3}")
    world.authors["分野3"] = NAMES[::2]
    return world


def pause_at_first_page(world):
    asked, answer = threading.Event(), threading.Event()
    world.site.routes["/0a.html"] = lambda hit: (asked.set(), answer.wait(90), profile(NAMES[0]))[-1]
    return asked, answer


@pytest.mark.parametrize("batch", range(5))
def test_a_rerun_after_sigkill_gives_the_undisturbed_feed_and_keeps_verdicts(busy, store_uri, batch):
    """Five batches of five kills on each store: fifty in all."""
    world, dice = busy, random.Random(f"{batch} {store_uri[:6]}")
    judged = world.crawl("researchers", {"keyword": "分野0"}).rows[0]["profile_url"]
    world.cli("label", judged, "wrong-person")
    with open_store(world.store_uri) as seed:
        verdicts = load_verdicts(seed)
        uris = [f"{store_uri}_{number}" for number in range(KILLS_PER_BATCH)]
        for uri in uris:
            copy_store(seed, uri)
    earlier_feed = world.feed.read_bytes()
    undisturbed = world.crawl().rows
    requests = len(world.services.hits + world.site.hits)
    assert judged not in {row["profile_url"] for row in undisturbed}

    for world.store_uri in uris:
        world.feed.write_bytes(earlier_feed)
        world.forget_hits()
        with subprocess.Popen(world.command(), stderr=subprocess.DEVNULL) as crawl:
            # Counted in requests, so that the moment falls in the crawl on a machine of any speed.
            moment = dice.randint(1, requests)
            while len(world.services.hits + world.site.hits) < moment and crawl.poll() is None:
                time.sleep(0.001)
            time.sleep(dice.uniform(0, 0.02))
            crawl.kill()
        assert world.feed.read_bytes() == earlier_feed or read_feed(world.feed) == undisturbed
        assert world.crawl().rows == undisturbed
        with open_store(world.store_uri) as store:
            assert load_verdicts(store) == verdicts


def test_a_full_disk_gets_one_line_and_loses_nothing(busy):
    world, resource = busy, pytest.importorskip("resource")
    earlier = world.crawl("researchers", {"keyword": "分野0"}).rows
    for number in range(1, 6):
        world.site.routes[f"/{number}a.html"] = profile(NAMES[number], extra="<p>業績。</p>" * 5000)
    room = (world.folder / "store.db").stat().st_size + 30_000
    done = subprocess.run(
        world.command(FETCH_ALL_LINKS=True),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, read_feed(world.feed)) == (1, earlier)
    assert len(done.stderr.splitlines()) == 3, done.stderr
    assert "Failed: The store" in done.stderr
    assert {row["status"] for row in world.crawl().rows} == {"found"}


def test_a_crawl_outlasts_a_restart_of_mongod(busy, mongod, tmp_path_factory):
    world = busy
    undisturbed = world.crawl().rows
    asked, answer = pause_at_first_page(world)
    with Mongod(tmp_path_factory.mktemp("restarted")) as server:
        world.store_uri = f"{server.uri}/?serverSelectionTimeoutMS=60000"
        with subprocess.Popen(world.command(DOWNLOAD_TIMEOUT=90)) as crawl:
            assert asked.wait(60)
            server.kill()
            answer.set()
            server.start()
        assert (crawl.returncode, read_feed(world.feed)) == (0, undisturbed)


def test_a_feed_that_cannot_be_replaced_at_the_end_costs_no_result(busy):
    """As when Excel on Windows has opened it meanwhile."""
    world = busy
    asked, answer = pause_at_first_page(world)
    with subprocess.Popen(world.command(), stderr=subprocess.PIPE, encoding="utf-8") as crawl:
        assert asked.wait(60)
        world.feed.mkdir()
        answer.set()
        output = crawl.communicate()[1]
    assert crawl.returncode == 1
    assert "Failed: Cannot write" in output
    assert not list(world.folder.glob("*.part"))
    world.feed.rmdir()
    assert len(world.crawl().rows) == 9
    assert world.site.hits == []
