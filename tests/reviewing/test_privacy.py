"""`panel` with real crawls of the fictional web, which records every request."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from researcher_crawler.cli import panel
from researcher_crawler.demo.server import serving_demo
from researcher_crawler.reviewing.pool import Pool
from tests.reviewing.fiction import run

AUTHOR = "若松 蓮"
MANUSCRIPT = {
    "id": "SECRET-77",
    "title": "ZqNet: 極秘蒸留による物体検出と画像認識",
    "abstract": "未公開の着想を述べる。",
    "keywords": ["量子夢想"],
    "authors": [{"name": AUTHOR, "affiliation": "内緒大学"}, {"name": "匿田 隠", "affiliation": "内緒大学"}],
}
SECRETS = ["SECRET", "ZqNet", "極秘", "物体検出と", "未公開", "量子夢想", "内緒", "匿田"]


@pytest.fixture
def demo(tmp_path):
    (tmp_path / "m.jsonl").write_text(json.dumps(MANUSCRIPT), "utf-8")
    with serving_demo() as server:
        settings = [f"-s{name}={value}" for name, value in server.settings.items()]
        server.panel = lambda *more, **options: run(
            "panel", tmp_path / "m.jsonl", *settings, *more, **options
        )
        yield server


def asked_of_the_index(demo):
    queries = [
        dict(parse_qsl(urlsplit(each).query)) for each in demo.requests if each.startswith("/searchapi")
    ]
    return {
        query[field]
        for query in queries
        for field in ("article", "keyword", "abst", "author")
        if field in query
    }


def test_only_what_was_approved_leaves_and_nothing_of_the_manuscript_stays(demo, tmp_path, own_store):
    approved = ["--author", f"{AUTHOR} (内緒大学)", "--search", "画像認識", "--look-up-authors"]
    result = demo.panel(*approved, "--json")
    assert result.exit_code == 0
    assert asked_of_the_index(demo) == {"画像認識", AUTHOR}
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("default.db*")).decode(errors="ignore")
    assert not [secret for secret in SECRETS if secret in "".join(demo.requests) + stored]

    record = json.loads(result.stdout)
    outcomes = {each["name"]: each["conflicts"]["coauthorship"]["outcome"] for each in record["candidates"]}
    assert outcomes == {"青葉 千尋": "conflict"} | dict.fromkeys(
        ["髙嶺 宗介", "白峰 理沙", "黒羽 一馬"], "none found"
    )
    assert {each["name"] for each in record["panel"]} == {"髙嶺 宗介", "白峰 理沙", "黒羽 一馬"}

    experts = {each.name: each for each in Pool(own_store).experts}
    assert (experts[AUTHOR].seniority, experts["髙嶺 宗介"].seniority) == ("student", "established")
    assert Pool(own_store, ids=[experts[AUTHOR].researcher_id]).experts == [experts[AUTHOR]]


def test_without_approval_terms_are_only_proposed(demo):
    assert "画像認識" in demo.panel().stderr
    assert demo.requests == []


@pytest.mark.parametrize(
    ("answers", "sent"),
    [
        pytest.param("\n\n\n\n", set(), id="enter-approves-nothing"),
        pytest.param("\n音声認識\ny\nn\n", {"音声認識"}, id="edited-terms"),
    ],
)
def test_on_a_terminal_the_editor_is_asked(demo, monkeypatch, answers, sent):
    monkeypatch.setattr(panel, "_can_ask", lambda: True)
    assert "Send the authors' names" in demo.panel(input=answers).stderr
    assert asked_of_the_index(demo) == sent
    assert not [secret for secret in [*SECRETS, AUTHOR] if secret in "".join(demo.requests)]


def test_a_failed_look_up_is_not_none_found(demo, folder):
    broken = f"-sJSTAGE_URL={demo.url}/nowhere"
    result = demo.panel("--author", AUTHOR, "--look-up-authors", "--papers", "papers.csv", broken, "--json")
    candidates = json.loads(result.stdout)["candidates"]
    assert {each["conflicts"]["coauthorship"]["outcome"] for each in candidates} == {"not checked"}
    assert result.exit_code == 1
