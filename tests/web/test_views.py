import io
import os
import re
import socket
import subprocess
import sys
import threading

import openpyxl
import pytest

from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import expire_texts
from researcher_crawler.store.preferences import load_preferences
from researcher_crawler.store.researchers import load_researchers, researchers_named
from researcher_crawler.store.runs import get_run
from researcher_crawler.web.server import serving_desk
from tests.web.client import MANUSCRIPT, ROSTER, SUBMISSIONS, Client


def test_saved_settings_reach_the_crawl(empty):
    client = Client(empty.url)
    client.post("/settings", AUTHORS_PER_KEYWORD="２", JSTAGE_URL="ignored")
    assert client.post("/settings", AUTHORS_PER_KEYWORD="0").status == 400
    assert load_preferences(empty.desk.store) == {"AUTHORS_PER_KEYWORD": "2"}
    client.wait_for(client.post("/runs", keywords="音声認識").location)
    assert {each.name for each in load_researchers(empty.desk.store)} == {"風間 律子", "岩清水 徹"}


def test_the_desk_reads_the_settings_module_of_its_crawls(empty, tmp_path, monkeypatch):
    (tmp_path / "own_settings.py").write_text(
        "from researcher_crawler.settings import *\nPAGE_TEXT_DAYS = 365"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SCRAPY_SETTINGS_MODULE", "own_settings")
    assert empty.desk.options().page_text_days == 365


def test_a_crawl_that_is_refused_at_the_start_says_why(demo):
    with serving_desk(None, demo.settings | {"PAGE_SOURCES": "nowhere"}, port=0) as serving:
        client = Client(serving.url)
        run = client.post("/runs", keywords="画像認識").location
        assert "does not mean that there is nobody" in client.wait_for(run).text
        log = client.get(f"{run}/log").text
        assert "PAGE_SOURCES: no source" in log
        assert "A setting has a value that cannot be used" in log
        assert "Had problems" in client.get("/runs").text


def test_a_service_that_is_down_gets_advice(demo):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings = demo.settings | {"JSTAGE_URL": f"http://127.0.0.1:{unheard.getsockname()[1]}"}
        with serving_desk(None, settings, port=0) as serving:
            client = Client(serving.url)
            log = client.wait_for(client.post("/runs", keywords="画像認識").location + "/log").text
    assert log.count("Check the internet connection") == 1


def test_crawls_wait_their_turn_and_can_be_stopped(empty, demo, monkeypatch):
    asked, released, answer = threading.Event(), threading.Event(), demo.web.answer

    def slowly(*request):
        asked.set()
        released.wait(60)
        return answer(*request)

    monkeypatch.setattr(demo.web, "answer", slowly)
    client = Client(empty.url)
    first, second = (client.post("/runs", keywords=each).location for each in ("画像認識", "音声認識"))
    assert asked.wait(60)
    assert "Waiting for the earlier search" in client.get(second).text
    for run in (second, first):
        client.post(f"{run}/cancel")
        assert "stopped early" in client.wait_for(run).text
    released.set()
    assert get_run(empty.desk.store, first.removeprefix("/runs/")).state == "interrupted"
    assert get_run(empty.desk.store, second.removeprefix("/runs/")) is None


def test_search_queue_and_backup_on_either_store(demo, crawled, store_uri, tmp_path):
    with open_store(crawled) as source:
        copy_store(source, store_uri)
    with serving_desk(store_uri, demo.settings, port=0) as serving:
        client = Client(serving.url)
        assert re.findall('class="name"[^>]*>([^<]+)', client.get("/researchers?q=高嶺").text) == [
            "髙嶺 宗介"
        ]
        assert "Is this the profile of 黒羽 一馬" in client.get("/verdicts").text
        namesake = {"url": f"{demo.url}/medicine/kurobane.html", "back": "/verdicts"}
        client.post("/verdicts", kind="wrong_person", researcher="黒羽 一馬", **namesake)
        assert "Is this the profile of 黒羽 一馬" not in client.get("/verdicts").text
        assert "髙嶺 宗介" in client.wait_for(client.open_manuscript(keep="true")).text
        (tmp_path / "backup.db").write_bytes(client.post("/settings/backup").body)
    with open_store(f"sqlite:///{tmp_path / 'backup.db'}") as backup:
        assert researchers_named(backup, "黒羽 一馬")[0].status == "not_found"


def test_an_expired_text_leaves_the_link(filled):
    expire_texts(filled.desk.store, 0)
    page = (
        Client(filled.url).get(f"/researchers/{researchers_named(filled.desk.store, '青葉 千尋')[0].id}").text
    )
    assert "The stored text has expired" in page
    assert "Open the original" in page


def test_a_new_roster_changes_an_open_shortlist(filled):
    client = Client(filled.url)
    case = client.open_manuscript()
    assert ">excluded<" not in client.wait_for(case).text
    client.upload("/roster", file=("名簿.csv", "氏名,除外\n髙嶺 宗介,除外\n"))
    assert ">excluded<" in client.wait_for(case).text


def test_a_search_leads_to_a_panel_that_says_who_is_too_close(filled):
    client = Client(filled.url)
    confirmation = client.post(
        "/manuscripts", title="画像認識、自然言語処理", keywords="画像認識、翻訳"
    ).location
    assert re.findall('name="terms" value="([^"]+)', client.get(confirmation).text) == ["画像認識", "翻訳"]
    case = client.post(confirmation, number="1", title="画像認識").location
    client.post(f"{case}/invitations", name="髙嶺 宗介", status="invited")
    rows = client.wait_for(case).text.split("<tr ")
    assert "Colleague or co-author of 髙嶺 宗介" in next(
        row for row in rows if 'data-name="朝霧 美帆"' in row
    )


def test_assignment_from_two_spreadsheets(filled):
    client = Client(filled.url)
    files = {"submissions": ("投稿.csv", SUBMISSIONS), "committee": ("委員.csv", ROSTER), "papers": ("", "")}
    result = client.upload("/assignments", **files, per_paper="1", max_load="").location
    sheet = openpyxl.load_workbook(io.BytesIO(client.post(f"{result}/export", kind="workbook").body)).active
    assert [(row[0], row[3]) for row in sheet.values][1:] == [("1", "髙嶺 宗介"), ("2", "風間 律子")]
    assert "1,primary,takamine@example.org" in client.post(f"{result}/export", kind="hotcrp-assignments").text
    assert "aoba@example.org" in client.post(f"{result}/export", kind="hotcrp-users").text


def test_a_group_shares_papers(empty):
    client = Client(empty.url)
    client.upload("/group/papers", name="若松", files=("a.txt", MANUSCRIPT))
    client.upload("/group/papers", name="月岡", files=("b.txt", "方言の機械翻訳\n\n概要\n対訳を集める。"))
    own = ("c.txt", "物体検出の高速化\n\n概要\n画像認識と物体検出を速くする。")
    member = client.upload("/group/papers", name="青葉", files=own).location
    assert "From 若松; on " in client.get(member).text
    assert re.findall('class="name"[^>]*>([^<]+)', client.get("/group?topic=機械翻訳").text) == ["月岡"]
    client.post("/group/leave", name="若松")
    assert "Nothing to recommend yet" in client.get(member).text


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/runs", {"keywords": " 、"}, "Give from 1 to 100 keywords"),
        ("/manuscripts", {"file": ("", "")}, "Choose a file, or type a title"),
        ("/manuscripts", {"file": ("原稿.doc", "x")}, "原稿.doc: not a PDF"),
        ("/manuscripts", {"file": ("投稿.csv", SUBMISSIONS)}, "several manuscripts"),
        ("/roster", {"file": ("名簿.csv", "所属\n架空大学")}, "名簿.csv"),
        ("/assignments", {"submissions": ("投稿.csv", SUBMISSIONS)}, "import a roster first"),
        (
            "/verdicts",
            {"url": "file:a", "kind": "profile", "researcher": "a", "back": "/"},
            "Not a web address",
        ),
        ("/settings/backup", {}, "nothing to copy"),
        ("/verdicts", {"kind": "perhaps"}, "A field is missing"),
    ],
)
def test_bad_input_names_its_cause(empty, path, fields, cause):
    answer = Client(empty.url).upload(path, **fields)
    assert answer.status == 400
    assert cause in answer.text


def test_demo_serve_opens_the_desk_on_the_fictional_web():
    command = [sys.executable, "-m", "researcher_crawler", "demo", "--serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line)))
            page = Client(url).get("/researchers", "ja").text
        finally:
            demo.terminate()
    assert "青葉 千尋" in page
    assert "すべて架空" in page
    assert demo.returncode == 0 or os.name == "nt"
