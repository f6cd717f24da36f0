"""Pages that are empty without JavaScript, in a real Chromium."""

import json
import os
import socket

import pytest

from researcher_crawler.middlewares.rendering import find_browser
from tests.crawl.world import profile
from tests.loopback import Reply, serving

AOBA = "青葉 千尋"
SHELL = '<!doctype html><title>app</title><div id="app"></div><script src="/app.js"></script>'
SHOW = "fetch('/me.json').then(r => r.json()).then(html => { document.body.innerHTML = html });"
needs_browser = pytest.mark.skipif(not find_browser({}), reason="needs Chromium on PATH")


def script(code):
    return Reply(code, type="text/javascript")


@needs_browser
def test_a_script_only_profile_is_rendered_and_the_guards_hold_inside(world):
    with serving({"*": "inner"}, "127.0.0.2") as inner, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.2", 0))
        reaching_out = f"""
            fetch('{inner.url}/fetch'); fetch('/redirect'); fetch('/barred');
            fetch('/post', {{method: 'POST'}});
            fetch('/huge').then(() => fetch('/got-huge'));
            new WebSocket('ws://127.0.0.2:{inner.server_port}/'); new Image().src = '{inner.url}/image';
            window.open('{inner.url}/popup'); navigator.sendBeacon('{inner.url}/beacon');
            new Worker(URL.createObjectURL(new Blob(["fetch('{inner.url}/worker')"])));
            document.head.insertAdjacentHTML('beforeend', '<link rel=prefetch href="{inner.url}/prefetch">');
            const urls = 'stun:127.0.0.2:{udp.getsockname()[1]}';
            const peer = new RTCPeerConnection({{iceServers: [{{urls}}]}});
            peer.createDataChannel('x'); peer.setLocalDescription();
        """
        url = world.add(AOBA, "/", SHELL)
        world.site.routes |= {
            "/app.js": script(SHOW + reaching_out),
            "/me.json": Reply(json.dumps(profile(AOBA)), type="application/json"),
            "/redirect": Reply("", 302, headers={"Location": inner.url}),
            "/huge": Reply(b"x" * 11_000_000),
            "/robots.txt": "User-agent: *\nDisallow: /barred",
        }
        result = world.crawl(DOWNLOAD_TIMEOUT=60)
        udp.setblocking(False)
        with pytest.raises(BlockingIOError):
            udp.recv(1)
    assert (result.row["profile_url"], result.row["position"]) == (url, "教授")
    assert len(result.output.splitlines()) == 2, result.output
    assert inner.hits == []
    assert sorted(world.site.paths) == ["/", "/app.js", "/huge", "/me.json", "/redirect"]


@needs_browser
def test_an_endless_script_times_out(world):
    url = world.add(AOBA, "/", "<script>while (true) {}</script>")
    own = world.add("白峰 理沙", "/a.html")
    result = world.crawl(DOWNLOAD_TIMEOUT=5)
    assert [(row["profile_url"], row["doubtful_url"]) for row in result.rows] == [("", url), (own, "")]
    assert "1 not rendered: timed out" in result.output


def test_with_no_browser_the_page_is_reported(world):
    url = world.add(AOBA, "/", SHELL)
    world.add(AOBA, "/other.html", "<h1>Nothing about anybody, but text enough</h1>")
    result = world.crawl(env=os.environ | {"PATH": ""})
    assert (result.row["status"], result.row["doubtful_url"]) == ("unsure", url)
    assert "1 not rendered: no browser" in result.output


def test_a_crawl_that_renders_nothing_does_not_even_load_playwright(world):
    world.add(AOBA, "/a.html", profile(AOBA, extra='<script src="/app.js"></script>'))
    result = world.crawl(env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.output.splitlines()}
    assert "fugashi" in loaded
    assert not loaded & {"playwright", "numpy", "sklearn", "scipy", "openpyxl", "pymongo", "fastapi"}
