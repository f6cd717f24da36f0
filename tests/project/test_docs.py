"""Run each page's commands and Python examples as they are written, against the fictional web."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import uuid
from pathlib import Path
from urllib.request import urlopen

import pymongo
import pytest

from researcher_crawler import settings
from researcher_crawler.cli.main import SUMMARIES
from researcher_crawler.exports.feed import COLUMNS
from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store
from tests.project.samples import write_samples

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}
# At the start of a line, or after a prompt, run.py, a crontab's fields or a unit's key.
COMMAND = re.compile(
    r"^(?: *(?:\$ )?(?:python3 run\.py )?|0 3 .*&& |ExecStart=\S*/)((?:researcher-crawler|scrapy) [a-z-].*)",
    re.MULTILINE,
)
PYTHON = re.compile(r"```python\n(.*?)```", re.DOTALL)
MODULES = {"researcher-crawler": "researcher_crawler", "scrapy": "scrapy"}


def commands(text):
    lines = COMMAND.findall(text.replace("\\\n", " "))
    return [line.replace("[", "").replace("]", "") for line in lines]  # Optional parts are given too.


@pytest.fixture(scope="module")
def crawled(demo, tmp_path_factory):
    """A folder with the examples' files, settings that point at the demo, and a store of it."""
    folder = tmp_path_factory.mktemp("examples")
    write_samples(folder, demo.url)
    lines = [f"{name} = {value!r}" for name, value in demo.settings.items()]
    (folder / "demo_settings.py").write_text("\n".join([f"from {settings.__name__} import *", *lines]))
    run(folder, ["researcher-crawler", "crawl", "researchers", "-a", "keywords=keywords.txt"])
    return folder


def start(folder, arguments):
    environment = os.environ | {
        "SCRAPY_SETTINGS_MODULE": "demo_settings",
        "STORE_URI": f"sqlite:///{folder / 'store.db'}",
    }
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def run(folder, words):
    with start(folder, ["-m", MODULES[words[0]], *words[1:]]) as process:
        if {"serve", "--serve"} & set(words):
            try:
                address = next(match[0] for line in process.stdout if (match := re.search(r"http:\S+", line)))
                assert urlopen(address).status == 200
            finally:
                process.terminate()
        output = process.communicate(timeout=300)[0]
    assert process.returncode == 0, f"{shlex.join(words)}\n{output}"


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if commands(text)])
def test_the_examples_run(page, crawled, demo, tmp_path, request):
    folder, text = shutil.copytree(crawled, tmp_path / "checkout"), TEXTS[page]
    for address in ("http://localhost:8080", "https://example.ac.jp"):
        text = text.replace(address, demo.url)
    if "mongodb://127.0.0.1/" in text:
        database = f"{request.getfixturevalue('mongod')}/{uuid.uuid4().hex}_"
        text = text.replace("mongodb://127.0.0.1/", database)
    for example in PYTHON.findall(text):
        given = "html, url = open('page.html', encoding='utf-8').read(), ''\n"
        with start(folder, ["-c", given + example]) as process:
            output = process.communicate()[0]
        assert process.returncode == 0, output
    for command in sorted(commands(text), key=lambda command: "../shared" in command):
        if "../shared" in command:
            command = command.replace("../shared", shlex.quote(str(request.getfixturevalue("shared"))))
        run(folder, shlex.split(command, comments=True))


def test_the_mongodb_query_gives_the_best_pages(crawled, mongod):
    uri = f"{mongod}/test_{uuid.uuid4().hex}"
    with open_store(f"sqlite:///{crawled / 'store.db'}") as store:
        copy_store(store, uri)
    who, whose, order = re.findall(r"\((\{.*?\})\)", TEXTS["store.md"])
    with pymongo.MongoClient(uri) as client:
        db = client.get_default_database()
        researcher = db.researchers.find_one(json.loads(who))
        whose = whose.replace("researcher._id", json.dumps(researcher["_id"]))
        assert (
            db.pages.find(json.loads(whose)).sort(json.loads(order))[0]["url"] == researcher["profile"]["url"]
        )


def test_every_command_setting_and_column_is_documented():
    shown = {command.split()[1] for text in TEXTS.values() for command in commands(text)}
    assert SUMMARIES.keys() - shown == set()
    assert [column for column in COLUMNS if f"`{column}`" not in TEXTS["crawl.md"]] == []
    assert (
        set(re.findall(r"^\| `([A-Z_]+)`", TEXTS["settings.md"], re.MULTILINE)) - set(dir(settings)) == set()
    )


@pytest.mark.parametrize("page", PAGES)
def test_links_and_benchmarks_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        linked = PAGES[page].parent / target if target else PAGES[page]
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
    for name in re.findall(r"benchmarks\.(\w+)", TEXTS[page]):
        assert (ROOT / f"benchmarks/{name}.py").exists()
