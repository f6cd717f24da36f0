"""`classify`, `train` and `evaluate`. The people are fictional."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from classifier.filters import FILTER_NAMES
from researcher_crawler.cli.main import main
from researcher_crawler.library.classifying import PAGES_PER_PROCESS

PROFILE = """<title>髙橋 一郎</title><h1>髙橋 一郎</h1><p>架空大学 工学部 准教授<h2>研究分野</h2><p>画像認識
<h2>略歴</h2><p>2005年 架空大学 卒業<p>2010年 同大学院 博士課程修了、博士（工学）"""
OTHER = "<title>アクセス</title><h1>アクセス</h1><p>駅から徒歩5分"
LABELS = '{"file": "a.html", "label": "profile"}\n{"file": "b.html", "label": "other"}\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.html").write_bytes(PROFILE.encode("cp932"))
    (tmp_path / "b.html").write_text(OTHER, encoding="utf-8")
    (tmp_path / "labels.jsonl").write_text(LABELS, encoding="utf-8")
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def records(*arguments):
    return list(map(json.loads, run(*arguments, "--json").stdout.splitlines()))


def test_classify_reads_an_undeclared_shift_jis_page():
    profile, other = records("classify", "a.html", "b.html")
    assert list(profile)[:7] == [
        "file",
        "probability",
        "is_profile",
        "name",
        "affiliation",
        "position",
        "evidence",
    ]
    assert (profile["is_profile"], profile["name"], profile["position"]) == (True, "髙橋 一郎", "准教授")
    assert profile["affiliation"].startswith("架空大学")
    assert "略歴" in [item["word"] for item in profile["evidence"]]
    assert (other["file"], other["is_profile"], other["name"]) == ("b.html", False, "")


def test_classify_shows_tokens_as_figure_4_does():
    run("train", "labels.jsonl", "--filter", "paper")
    lines = run("classify", "b.html", "--model", "model.json", "--tokens", 2).stdout.splitlines()
    assert lines == ["b.html: not a profile (0.000)", "  駅(0.01)  徒歩(0.01)"]


def test_a_bad_file_does_not_stop_the_others(folder):
    (folder / "empty").mkdir()
    (folder / "paper.html").write_bytes(b"%PDF-1.7")
    result = run("classify", "empty", "missing.html", "paper.html", "a.html", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["file"] == "a.html"
    causes = ["empty: the folder holds no", "missing.html: No such file", "paper.html: not an HTML file"]
    assert all(cause in line for cause, line in zip(causes, result.stderr.splitlines(), strict=True))


def test_a_large_folder_keeps_its_order_in_spawned_processes(folder):
    (folder / "many" / "deep").mkdir(parents=True)
    count = 2 * PAGES_PER_PROCESS
    for number in range(count):
        page = OTHER if number % 50 else PROFILE
        (folder / "many" / "deep" / f"{number:03}.HTM").write_text(page, encoding="utf-8")
    (folder / "many" / "._000.html").write_bytes(b"\0\5")
    code = "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
    code += "from researcher_crawler.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "classify", "many", "--json"], capture_output=True)
    verdicts = [json.loads(line)["is_profile"] for line in done.stdout.splitlines()]
    assert verdicts == [number % 50 == 0 for number in range(count)]


def test_classify_learns_verdicts_only_from_a_store_that_is_named(monkeypatch):
    from classifier.page import strip_html
    from researcher_crawler.store.opening import open_store
    from researcher_crawler.store.pages import text_fields
    from researcher_crawler.store.verdicts import JUDGED_TEXTS, VERDICTS

    uri, url = os.environ["STORE_URI"], "https://example.ac.jp/a.html"
    with open_store(uri) as store:
        verdict = {"researcher": "", "url": url, "kind": "not_profile", "at": "2026-01-01T00:00:00Z"}
        store.put(VERDICTS, [{"_id": "1", **verdict}])
        store.put(JUDGED_TEXTS, [{"_id": "1", "url": url, **text_fields(strip_html(PROFILE))}])
    [by_environment] = records("classify", "a.html")
    monkeypatch.delenv("STORE_URI")
    [by_option], [untaught] = records("classify", "a.html", "--store", uri), records("classify", "a.html")
    assert by_environment == by_option
    assert by_option["log_odds"] < untaught["log_odds"] - 0.5


@pytest.mark.parametrize("name", FILTER_NAMES)
def test_train_then_evaluate(name):
    assert run("train", "labels.jsonl", "--filter", name, "-o", "ours.json").exit_code == 0
    [table] = records("evaluate", "labels.jsonl", "--model", "ours.json")
    assert table["filter"].startswith(name)
    assert [table[count] for count in ("found", "false_alarms", "missed", "rejected")] == [1, 0, 0, 1]


def test_evaluate_prints_table_4(folder):
    (folder / "wrong.jsonl").write_text('{"file": "a.html", "label": "other"}\n' * 3, encoding="utf-8")
    output = run("evaluate", "labels.jsonl", "wrong.jsonl", "--mistakes").stdout
    lines = [" ".join(line.split()) for line in output.splitlines()]
    expected = ["Total 5 2.5", "TRUE 4 2.0", "T&N 3 1.5", "False detection rate (T&N / TRUE) 75.00%"]
    assert set(expected) <= set(lines)
    assert lines[-1].startswith("false alarm")


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("\n", "lists no pages"),
        (LABELS + "{", "line 3: not one whole JSON object"),
        ('{"label": "other"}', 'line 1: needs a "file"'),
        ('{"file": "a.html", "label": "yes"}', 'must be "profile" or "other"'),
        ('{"file": "gone.html", "label": "other"}', "gone.html: No such file"),
        ('{"file": "a.html", "label": "profile"}', "one profile and one other page"),
    ],
)
def test_bad_labels_are_named_and_the_old_model_stays(labels, cause, folder):
    (folder / "labels.jsonl").write_text(labels, encoding="utf-8")
    (folder / "model.json").write_bytes(b"old")
    result = run("train", "labels.jsonl")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert (folder / "model.json").read_bytes() == b"old"


def test_train_does_not_overwrite_its_labels(folder):
    assert "would overwrite the labels" in run("train", "labels.jsonl", "-o", "labels.jsonl").stderr
    assert (folder / "labels.jsonl").read_text("utf-8") == LABELS
