"""The sources that need keys, in the crawl that users run."""

import csv
import os
import subprocess
import sys
from urllib.parse import quote

from tests.loopback import serving
from tests.sources import fakes

PROFILE = """<title>山田 太郎 - マイポータル - researchmap</title>
<h1 class="rm-researcher-name">山田 太郎</h1>
<dl class="rm-cv-basic-dl"><dt>所属</dt><dd>架空大学 工学部 教授</dd><dt>学位</dt><dd>博士(工学)</dd></dl>
<h2>研究分野</h2><p>画像認識</p><h2>経歴</h2><p>2010年 架空大学 准教授</p>
<h2>学歴</h2><p>2000年 架空大学 卒業</p>"""


def test_from_cinii_to_a_researchmap_page_with_no_key_left_anywhere(tmp_path):
    creator = {
        "foaf:name": [{"@language": "ja", "@value": "山田 太郎"}],
        "jpcoar:affiliationName": [{"@language": "ja", "@value": "架空大学"}],
        "personIdentifier": [{"@type": "RESEARCHMAP", "@value": "fictional"}],
    }
    echo = {"title": "画像認識", "link": f"https://example.jp/?api_key={fakes.KEYS['SERPAPI_KEY']}"}
    papers = fakes.as_json({"organic_results": [echo | {"publication_info": {"summary": "山田太郎 - 2020"}}]})
    routes = {
        "/robots.txt": "User-agent: *",
        "/opensearch/v2/articles": lambda hit: fakes.cinii(hit, 1),
        "/crid/0.json": fakes.as_json({"@type": "Article", "creator": [creator]}),
        "/search.json": papers,
        "/fictional": fakes.as_html(PROFILE),
    }
    with serving(routes) as site:
        settings = dict.fromkeys(("CINII_URL", "SERPAPI_URL", "RESEARCHMAP_URL"), site.url) | {
            "AUTHOR_SOURCES": "cinii,serpapi",
            "PAGE_SOURCES": "ids",
            "ALLOWED_PRIVATE_NETWORKS": "127.0.0.1/32",
            "DOWNLOAD_DELAY": 0,
            "LOG_LEVEL": "DEBUG",
            "LOG_FILE": "crawl.log",
        }
        command = [sys.executable, "-m", "researcher_crawler", "crawl", "researchers", "-akeyword=画像認識"]
        done = subprocess.run(
            [*command, "-Ofeed.csv", *(f"-s{name}={value}" for name, value in settings.items())],
            cwd=tmp_path,
            env=os.environ | fakes.KEYS,
            capture_output=True,
        )
    assert done.returncode == 0, done.stderr.decode()
    (row,) = csv.DictReader((tmp_path / "feed.csv").read_text("utf-8-sig").splitlines())
    assert (row["papers"], row["status"], row["profile_url"]) == ("2", "found", f"{site.url}/fictional")
    written = {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    assert b"appid=***" in written["crawl.log"] and "default.db" in written
    everything = b"".join([done.stdout, done.stderr, *written.values()])
    assert not [
        key
        for key in fakes.KEYS.values()
        for form in (key, quote(key, safe=""))
        if form.encode() in everything
    ]
