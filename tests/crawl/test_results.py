"""What a crawl finds, and what it writes."""

import json

import openpyxl
import pytest

from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import PAGES, TEXTS
from tests.crawl.world import profile, read_feed
from tests.loopback import Reply

AOBA, TAKAMINE = "青葉 千尋", "髙嶺 宗介"


def test_ranked_rows_on_either_store_and_no_duplicates(world, store_uri):
    world.store_uri = store_uri
    first = world.add(AOBA, "/aoba.html")
    second = world.add(TAKAMINE, "/takamine.html", institution="夢見工科大学")
    world.add("𠮷岡 花子", "/gone.html", Reply("", 404))

    result = world.crawl()
    assert result.status == 0
    assert [[*list(row.values())[:6], row["status"], row["papers"]] for row in result.rows] == [
        ["画像認識", "1", AOBA, "北架空大学", "教授", first, "found", "16"],
        ["画像認識", "2", TAKAMINE, "夢見工科大学", "教授", second, "found", "14"],
        ["画像認識", "3", "𠮷岡 花子", "北架空大学", "", "", "not_found", "12"],
    ]
    assert "画像認識" in result.rows[0]["keywords"]
    assert "Powered by J-STAGE" in result.rows[0]["credit"]
    assert "2 found, 0 unsure, 1 not found, 0 not searched" in result.output
    content = world.feed.read_bytes()
    assert content.startswith(
        b"\xef\xbb\xbfkeyword,rank,name,affiliation,position,profile_url,probability,status,papers,"
    )

    world.crawl(FRESH_DAYS=0, SEARCH_AGAIN_DAYS=0)
    assert world.feed.read_bytes() == content
    assert world.cli("export").stdout_bytes == content
    with open_store(store_uri) as store:
        assert store.count(PAGES) == store.count(TEXTS) == 2
    assert json.loads(world.cli("best", "高嶺宗介", "--json").stdout)["url"] == second


def test_profiles_spider_keeps_namesakes_on_a_list_apart(world):
    own = world.add(AOBA, "/a.html")
    other = world.add(AOBA, "/b.html", institution="南架空医科大学")
    names = world.folder / "名簿.csv"
    names.write_text(f"氏名,所属\n{AOBA},北架空大学\n{AOBA},南架空医科大学\n", "cp932")
    result = world.crawl("profiles", {"names": names})
    assert [row["profile_url"] for row in result.rows] == [own, other]


def test_the_papers_filter_scores_every_link_on_request(world):
    for n in range(15):
        world.add(AOBA, f"/{n}.html")
    result = world.crawl(
        PROFILE_FILTER="paper", FETCH_ALL_LINKS=True, LINKS_PER_AUTHOR=12, PROFILES_PER_AUTHOR=3
    )
    assert len(world.site.paths) == 12
    assert result.row["status"] == "found"
    assert len(result.row["other_profile_urls"].split("; ")) == 2


def test_a_search_stops_once_sure(world):
    for n in range(15):
        world.add(AOBA, f"/{n}.html")
    assert world.crawl().row["status"] == "found"
    assert len(world.site.paths) <= 3


def test_a_member_list_is_followed_to_the_person(world):
    members = (
        f'<meta charset="utf-8"><title>メンバー</title><h1>メンバー</h1><ul><li>教授 <a href="p/1">{AOBA}</a>'
    )
    world.add(AOBA, "/lab/members.html", members + "<li>M2 架空 一郎<li>M1 架空 二葉<li>B4 架空 三平</ul>")
    world.site.routes["/lab/p/1"] = profile(AOBA)
    assert world.crawl().row["profile_url"] == f"{world.site.url}/lab/p/1"


def test_old_and_odd_pages_are_read_as_a_browser_reads_them(world):
    undeclared = profile(TAKAMINE).replace('<meta charset="utf-8">', "")
    urls = [
        world.add(TAKAMINE, "/sjis.html", Reply(undeclared.encode("cp932"))),
        world.add(AOBA, "/nul.html", profile(AOBA, extra="<p>a\0b</p>")),
        world.add(
            "白峰 理沙", "/frames/", '<frameset><frame src="menu.html"><frame src="main.html"></frameset>'
        ),
    ]
    world.site.routes |= {
        "/frames/menu.html": "<a href=main.html>top</a>",
        "/frames/main.html": profile("白峰 理沙"),
    }
    world.add("月岡 奏", "/moved.html", '<meta http-equiv="refresh" content="3; url=/new.html">')
    world.site.routes["/new.html"] = profile("月岡 奏")
    world.add("霧島 悠真", "/long.html", "a-" * 500_000)
    result = world.crawl()
    assert [row["profile_url"] for row in result.rows] == [*urls, f"{world.site.url}/new.html", ""]
    assert "Pages: 5 read." in result.output


def test_contact_details_and_jstage_titles_are_not_stored(world):
    world.add(AOBA, "/a.html", profile(AOBA, extra="<p>aoba [at] example.ac.jp TEL 03-1234-5678</p>"))
    result = world.crawl(LOG_LEVEL="DEBUG")
    kept = result.output.encode() + b"".join(path.read_bytes() for path in world.folder.iterdir())
    assert b"[***] TEL [***]" in kept
    for secret in ("example.ac.jp", "1234-5678", "の研究 第0-1報"):
        assert secret.encode() not in kept


@pytest.mark.parametrize("suffix", ["xlsx", "jsonl"])
def test_other_feed_formats(world, suffix):
    url = world.add(AOBA, "/a.html")
    world.feed = world.folder / f"査読者.{suffix}"
    assert world.run().returncode == 0
    if suffix == "xlsx":
        assert openpyxl.load_workbook(world.feed).active["F2"].value == url
    else:
        assert json.loads(world.feed.read_bytes())["profile_url"] == url


def test_a_keyword_without_papers_is_reported_with_shorter_terms(world):
    result = world.crawl(arguments={"keyword": "高速画像認識手法"})
    assert (result.status, result.rows) == (0, [])
    assert "高速画像認識手法: no papers; try " in result.output


def test_wider_searches_are_made_only_while_too_few_authors_stand_out(world):
    world.add(AOBA, "/a.html")
    for wanted, searches in ((1, 1), (2, 3)):
        world.crawl(AUTHORS_PER_KEYWORD=wanted)
        assert world.services.paths.count("/searchapi/do") == searches


def test_the_demo(world, tmp_path):
    result = world.cli("demo", "-O", tmp_path / "demo.csv")
    assert result.exit_code == 0
    rows = {row["name"]: row for row in read_feed(tmp_path / "demo.csv")}
    assert {name for name, row in rows.items() if row["status"] != "found"} == {"黒羽 一馬", "雪村 志保"}
    assert all(
        row["profile_url"].endswith("/index.html") for row in rows.values() if row["status"] == "found"
    )
    assert rows["白峰 理沙"]["affiliation"] == "虹ヶ丘大学"
    assert (rows["若松 蓮"]["flags"], rows["岩清水 徹"]["flags"]) == ("student", "emeritus")
    assert "/~kirishima/index.html" in result.stdout
