"""The desk is one of several users of its store."""

import subprocess
import threading

from researcher_crawler.crawling.launch import crawl_command
from researcher_crawler.store.researchers import load_researchers
from researcher_crawler.store.roster import load_roster
from researcher_crawler.store.runs import recent_runs
from researcher_crawler.web.server import serving_desk
from tests.web.client import ROSTER, Client

VIEWS = ("/", "/runs", "/researchers", "/verdicts", "/roster")


def test_two_crawls_run_beside_the_desk_on_one_store(demo, store_uri, monkeypatch):
    # Each crawl is held at its first search for pages until the other, and the editor, are there too.
    waiting = {"青葉": threading.Event(), "風間": threading.Event()}
    released, answer = threading.Event(), demo.web.answer

    def together(path, query):
        for name, event in waiting.items():
            if name in query.get("q", ""):
                event.set()
                released.wait(60)
        return answer(path, query)

    monkeypatch.setattr(demo.web, "answer", together)
    settings = demo.settings | {"DOWNLOAD_TIMEOUT": "60"}
    # Both crawls list 月岡 奏.
    command = crawl_command("researchers", {"keyword": "音声認識"}, settings | {"STORE_URI": store_uri})
    with serving_desk(store_uri, settings, port=0) as serving, subprocess.Popen(command) as other:
        client, store = Client(serving.url), serving.desk.store
        try:
            own = client.post("/runs", keywords="画像認識、自然言語処理").location
            assert all(event.wait(60) for event in waiting.values())
            assert client.get("/runs").text.count(">Searching<") == 2
            pasted = {"url": f"{demo.url}/seminars/kurobane.html", "kind": "profile", "back": "/"}
            assert client.post("/verdicts", researcher="青葉 千尋", **pasted).location
        finally:
            released.set()
        while True:
            assert client.upload("/roster", file=("名簿.csv", ROSTER)).location
            assert {client.get(path).status for path in (*VIEWS, own)} == {200}
            if other.poll() is not None:
                break
        client.wait_for(own)

        assert other.returncode == 0
        assert [run.state for run in recent_runs(store, 5)] == ["finished", "finished"]
        people = load_researchers(store)
        assert len(people) == len({each.name for each in people}) == 14
        assert "not_searched" not in {each.status for each in people}
        assert next(each for each in people if each.name == "青葉 千尋").profile.url == pasted["url"]
        assert len(load_roster(store)) == 3
        assert client.get("/researchers").text.count('class="name"') == 14
