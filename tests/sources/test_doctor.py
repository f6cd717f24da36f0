import json
import os
import subprocess
import sys

import pytest
from scrapy.settings import Settings

from researcher_crawler.middlewares.rendering import find_browser
from tests.loopback import serving
from tests.sources import fakes


def doctor(*options, keys=None, **settings):
    assignments = [f"-s{name}={value}" for name, value in {"DOWNLOAD_DELAY": 0, **settings}.items()]
    command = [sys.executable, "-m", "researcher_crawler", "doctor", *options, *assignments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | (keys or {}), timeout=90
    )


def states(done):
    return {check["subject"]: check["state"] for check in map(json.loads, done.stdout.splitlines())}


def test_all_is_well_with_a_real_browser_and_scholar_read_in_it():
    if not find_browser(Settings()):
        pytest.skip("needs Chromium")
    result = json.dumps(fakes.scholar_result("論文"))
    page = f"<div id=gs_res_ccl_mid></div><script>gs_res_ccl_mid.innerHTML = {result}</script>"
    with serving({"/scholar": page, "/search": lambda hit: fakes.searxng(hit, 25)}) as site:
        done = doctor(
            AUTHOR_SOURCES="scholar-browser",
            SCHOLAR_URL=site.url,
            ROBOTSTXT_EXEMPT_HOSTS="127.0.0.1",
            PAGE_SOURCES="ids,searxng",
            SEARXNG_URL=site.url,
        )
    assert (done.returncode, done.stderr) == (0, "")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["ok"] * 5
    assert "papers read: 1" in done.stdout and "ran a script" in done.stdout
    assert sorted(site.paths) == ["/scholar", "/search"]


def test_each_fault_is_shown_beside_what_works():
    refusal = fakes.as_json({"error": "Invalid API key"}, 401)
    with serving({"/searchapi/do": lambda hit: fakes.jstage(hit, 25), "/search.json": refusal}) as site:
        done = doctor(
            "--json",
            keys=fakes.KEYS,
            AUTHOR_SOURCES="jstage",
            JSTAGE_URL=site.url,
            PAGE_SOURCES="serpapi",
            SERPAPI_URL=site.url,
            STORE_URI="postgres://me:secret@localhost",
            BROWSER_PATH="no-such-program",
            LOG_LEVEL="DEBUG",
        )
    assert done.returncode == 1
    assert states(done) == {
        "authors: jstage": "ok",
        "pages: serpapi": "failed",
        "store": "failed",
        "browser": "failed",
    }
    assert len(site.paths) == 2
    assert not any(secret in done.stdout + done.stderr for secret in (fakes.KEYS["SERPAPI_KEY"], "secret"))


def test_a_bad_choice_of_sources_does_not_stop_the_other_checks():
    done = doctor("--json", AUTHOR_SOURCES="nonesuch", RENDER_PAGES=False)
    assert (done.returncode, states(done)) == (1, {"sources": "failed", "store": "ok", "browser": "off"})
