"""Politeness and safety, as a site sees them."""

import gzip
import ipaddress
import itertools
import os
import ssl
import subprocess
import threading
import time
from email.utils import formatdate
from pathlib import Path

import pytest
import trustme

from researcher_crawler.middlewares.addresses import is_allowed
from researcher_crawler.middlewares.pacing import seconds_to_wait
from tests.crawl.world import profile
from tests.loopback import Reply, serving

AOBA = "青葉 千尋"


def gaps(hits):
    return [later.at - earlier.at for earlier, later in itertools.pairwise(hits)]


def test_robots_txt_is_obeyed_unless_the_host_is_exempt(world):
    url = world.add(AOBA, "/private/a.html")
    world.site.routes["/robots.txt"] = "User-agent: researcher-crawler\nDisallow: /priv*/"
    result = world.crawl()
    assert world.site.paths == []
    assert "1 barred by robots.txt" in result.output
    assert world.site.hits[0].headers["User-Agent"].startswith("researcher-crawler/")
    assert world.crawl(ROBOTSTXT_EXEMPT_HOSTS="127.0.0.1", FRESH_DAYS=0).row["profile_url"] == url


def test_a_failing_robots_txt_is_no_leave_to_crawl(world):
    world.add(AOBA, "/a.html")
    world.site.routes["/robots.txt"] = Reply("", 503)
    assert world.crawl().row["status"] == "not_searched"
    assert world.site.paths == []


@pytest.mark.parametrize(("robots", "delay"), [("User-agent: *\nCrawl-delay: 0.6", 0), ("", 0.6)])
def test_requests_to_a_host_keep_their_distance(world, robots, delay):
    with serving({"/robots.txt": robots, "*": profile(AOBA)}, "127.0.0.2") as site:
        for n in range(3):
            world.add(AOBA, f"{site.url}/{n}")
        world.crawl(
            FETCH_ALL_LINKS=True,
            DOWNLOAD_DELAY=delay,
            LINKS_PER_AUTHOR=3,
            ALLOWED_PRIVATE_NETWORKS="127.0.0.0/8",
        )
    assert len(site.hits) == 4
    assert min(gaps(site.hits)) > 0.45


def test_retry_after_is_waited_for_but_not_for_ever(world):
    replies = iter([Reply("", 429, headers={"Retry-After": "2"}), profile(AOBA)])
    url = world.add(AOBA, "/a.html", lambda hit: next(replies))
    assert world.crawl().row["profile_url"] == url
    assert gaps(world.site.hits)[-1] > 1.9

    world.site.routes["/a.html"] = Reply("", 503, headers={"Retry-After": "86400"})
    world.add(AOBA, "/b.html")
    assert world.crawl(FRESH_DAYS=0).row["profile_url"] == url
    assert world.site.paths == ["/a.html"]


@pytest.mark.parametrize(("header", "seconds"), [("7", 7), ("", 0), ("soon", 0), ("-1", 0), ("nan", 0)])
def test_retry_after_values(header, seconds):
    assert seconds_to_wait(header) == seconds
    assert 590 < seconds_to_wait(formatdate(time.time() + 600, usegmt=True)) <= 600


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.0.0.1",
        "172.16.0.1",
        "192.168.0.1",
        "169.254.0.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ],
)
def test_inner_addresses_are_not_allowed(address):
    assert not is_allowed(address, [])


def test_public_and_listed_addresses_are_allowed():
    assert is_allowed("133.1.2.3", [])
    assert is_allowed("10.1.2.3", [ipaddress.ip_network("10.1.0.0/16")])


def test_links_and_redirects_to_private_addresses_and_other_schemes_are_not_fetched(world):
    (world.folder / "local.html").write_text(profile(AOBA), "utf-8")
    with serving({"*": profile(AOBA)}, "127.0.0.2") as inner:
        port = inner.server_port
        for url in (
            inner.url,
            f"http://2130706434:{port}/",
            f"http://127.2:{port}/",
            f"ftp://127.0.0.2:{port}/",
        ):
            world.add(AOBA, url)
        world.add(AOBA, (world.folder / "local.html").as_uri())
        world.add(AOBA, "/redirect", Reply("", 302, headers={"Location": inner.url}))
        world.add(AOBA, "/refresh", f'<meta http-equiv="refresh" content="0; url={inner.url}">')
        own = world.add(AOBA, "/a.html")
        result = world.crawl(FETCH_ALL_LINKS=True)
    assert inner.hits == []
    assert (result.status, result.row["profile_url"]) == (0, own)
    assert "2 not http(s), 5 private address" in result.output


def test_by_default_only_a_configured_service_may_be_private(world):
    world.add(AOBA, "/a.html")
    world.results[AOBA].append(f"{world.services.url}/admin")
    result = world.crawl(ALLOWED_PRIVATE_NETWORKS="")
    assert world.site.hits == []
    assert "/admin" not in world.services.paths
    assert "2 private address" in result.output


def test_bad_pages_are_counted_and_the_crawl_goes_on(world):
    sent = []

    def endless(piece, pause):
        for _ in range(3000):
            sent.append(piece)
            time.sleep(pause)
            yield piece

    def reset(hit):
        raise ConnectionResetError

    pages = {
        "/slides.PDF": "never asked for",
        "/download": Reply(endless(b"%PDF-" * 1000, 0.01), type="application/pdf"),
        "/untyped": Reply(b"%PDF-1.4 plain enough", type=""),
        "/huge": Reply(b"x" * 11_000_000),
        "/bomb": Reply(gzip.compress(b"x" * 50_000_000), headers={"Content-Encoding": "gzip"}),
        "/drip": lambda hit: Reply(endless(b"<p>", 0.2)),
        "/loop": Reply("", 302, headers={"Location": "/loop"}),
        "/reset": reset,
        "/error": Reply("", 500),
    }
    for path, page in pages.items():
        world.add(AOBA, path, page)
    world.add(AOBA, "http://[broken")
    world.add(AOBA, "/typed-redirect", Reply("{}", 302, "application/json", {"Location": "/a.html"}))
    world.site.routes["/a.html"] = profile(AOBA)

    result = world.crawl(FETCH_ALL_LINKS=True, DOWNLOAD_TIMEOUT=3, RETRY_TIMES=0)
    assert (result.status, result.row["profile_url"]) == (0, f"{world.site.url}/a.html")
    assert result.output.splitlines()[1:] == [
        "Pages: 1 read; not read: 1 HTTP 500, 1 connection failed, 1 malformed address, 3 not text, "
        "1 timed out, 2 too large, 1 too many redirects."
    ]
    assert "/slides.PDF" not in world.site.paths
    assert sent.count(b"%PDF-" * 1000) < 300


def test_certificates_are_verified(world):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with serving({"/a.html": profile(AOBA)}, tls=context) as site, authority.cert_pem.tempfile() as trusted:
        url = world.add(AOBA, f"{site.url}/a.html")
        result = world.crawl()
        assert (site.hits, result.row["profile_url"]) == ([], "")
        assert "1 bad certificate" in result.output
        assert world.crawl(env=os.environ | {"SSL_CERT_FILE": trusted}).row["profile_url"] == url


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_a_crawl_listens_on_no_port(world):
    asked, answer = threading.Event(), threading.Event()
    world.add(AOBA, "/a.html", lambda hit: (asked.set(), answer.wait(60), profile(AOBA))[-1])
    with subprocess.Popen(world.command()) as crawl:
        assert asked.wait(60)
        own = {str(link.readlink()) for link in Path(f"/proc/{crawl.pid}/fd").iterdir()}
        table = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
        answer.set()
    states = {entry[3] for entry in table if f"socket:[{entry[9]}]" in own}
    established, listening = "01", "0A"
    assert established in states
    assert listening not in states
