"""Serve the fictional web on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from researcher_crawler.demo.web import FictionalWeb


class _Handler(BaseHTTPRequestHandler):
    server: "DemoServer"

    def do_GET(self) -> None:
        self.server.requests.append(unquote(self.path))
        url = urlsplit(self.path)
        reply = self.server.web.answer(unquote(url.path), dict(parse_qsl(url.query)))
        self.send_response(reply.status)
        self.send_header("Content-Type", reply.type)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        self.wfile.write(reply.body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A cancelled crawl hangs up.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class DemoServer(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.web = FictionalWeb(self.url)
        self.requests: list[str] = []

    @property
    def settings(self) -> dict[str, str]:
        """The settings with which a crawl asks this server, and nothing else."""
        return {
            "AUTHOR_SOURCES": "jstage",
            "JSTAGE_URL": self.url,
            "PAGE_SOURCES": "searxng",
            "SEARXNG_URL": self.url,
            "ALLOWED_PRIVATE_NETWORKS": "127.0.0.1/32",
            "HTTPPROXY_ENABLED": "False",
            "DOWNLOAD_DELAY": "0",
        }


@contextmanager
def serving_demo() -> Iterator[DemoServer]:
    with DemoServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
