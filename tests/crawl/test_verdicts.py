"""An editor's verdict holds at once and through later crawls."""

import csv
import io

from researcher_crawler.store.opening import open_store
from researcher_crawler.store.verdicts import lessons
from tests.crawl.world import profile

AOBA = "青葉 千尋"


def shown(world):
    (row,) = csv.DictReader(io.StringIO(world.cli("export").stdout_bytes.decode("utf-8-sig")))
    return row["profile_url"]


def test_verdicts_hold_and_can_be_undone(world, store_uri):
    world.store_uri = store_uri
    urls = {world.add(AOBA, "/a.html"), world.add(AOBA, "/b.html")}
    first = world.crawl(FETCH_ALL_LINKS=True).row["profile_url"]
    (second,) = urls - {first}

    assert world.cli("label", first, "wrong-person").exit_code == 0
    assert shown(world) == second
    assert world.crawl(FRESH_DAYS=0, SEARCH_AGAIN_DAYS=0).row["profile_url"] == second
    world.cli("label", second, "not-profile")
    assert shown(world) == ""
    with open_store(store_uri) as store:
        assert [(lesson.url, lesson.is_profile) for lesson in lessons(store)] == [(second, False)]

    world.cli("label", "--undo")
    assert shown(world) == second
    world.cli("label", "--undo", first)
    assert shown(world) == first
    assert world.cli("label", "--list").stdout == ""
    assert "no verdict" in world.cli("label", "--undo").stderr


def test_after_a_wrong_page_the_next_crawl_looks_further(world):
    for n in range(6):
        world.add(AOBA, f"/{n}.html")
    world.crawl()
    read = [world.site.url + path for path in world.site.paths]
    for url in read:
        world.cli("label", url, "別人")
    assert world.crawl().row["profile_url"] not in ["", *read]


def test_a_pasted_address_shows_at_once_and_is_read_by_the_next_crawl(world):
    world.add(AOBA, "/a.html")
    world.site.routes["/青葉.html"] = profile(AOBA, "虹ヶ丘大学")
    world.crawl()
    assert "give their name" in world.cli("label", f"{world.site.url}/青葉.html", "profile").stderr
    world.cli("label", f"{world.site.url}/青葉.html", "profile", "--name", "青葉千尋")
    assert shown(world) == f"{world.site.url}/%E9%9D%92%E8%91%89.html"
    assert world.crawl().row["affiliation"] == "虹ヶ丘大学"


def test_a_file_of_verdicts_is_taken_whole_or_not_at_all(world):
    url = world.add(AOBA, "/a.html")
    world.crawl()
    verdicts = world.folder / "判定.csv"
    verdicts.write_text(f"URL,判定\r\n{url},別人\r\n{url},maybe\r\n", "cp932")
    assert "line 3" in world.cli("label", "--file", verdicts).stderr
    assert shown(world) == url
    verdicts.write_text(f"査読者の確認\r\n\r\nURL;判定\r\n{url};別人\r\n{url}x;\r\n", "cp932")
    for _ in range(2):
        world.cli("label", "--file", verdicts)
    assert shown(world) == ""
    assert world.cli("label", "--list").stdout == f"wrong-person  {url}\n"


def test_the_queue_holds_doubtful_pages_until_they_are_judged(world):
    doubtful = world.add(AOBA, "/namesake.html", profile(AOBA, "南架空医科大学"))
    world.crawl()
    assert doubtful in world.cli("label").stdout
    world.cli("label", doubtful, "wrong-person")
    assert doubtful not in world.cli("label").stdout


def test_a_page_taken_for_anothers_is_read_whole_once_an_editor_vouches_for_it(world):
    url = world.add(AOBA, "/a.html", profile("黒羽 千尋", "夢見工科大学", "准教授"))  # Her married name.
    assert world.crawl().row["status"] == "not_found"
    world.cli("label", url, "profile", "--name", AOBA)
    assert f"{AOBA},夢見工科大学,准教授,{url}" in world.cli("export").stdout
