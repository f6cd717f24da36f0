"""A small web server on loopback, for tests."""

import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Hit:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes
    at: float


@dataclass
class Reply:
    body: object = b""  # text, bytes, or an iterator of bytes to send bit by bit
    status: int = 200
    type: str = "text/html"
    headers: dict = field(default_factory=dict)


class Site(ThreadingHTTPServer):
    """Answers with `routes[path]`, or `routes["*"]`: a Reply, text, or a function from a Hit to either."""

    request_queue_size = 128

    def __init__(self, routes, host):
        super().__init__((host, 0), Handler)
        self.routes, self.hits = dict(routes), []
        self.url = f"http://{host}:{self.server_port}"

    @property
    def paths(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose in these tests."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        parts = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hit = Hit(
            self.command,
            unquote(parts.path),
            dict(parse_qsl(parts.query)),
            self.headers,
            body,
            time.monotonic(),
        )
        self.server.hits.append(hit)
        routes = self.server.routes
        reply = routes.get(hit.path, routes.get("*", Reply("no such page", 404)))
        reply = reply(hit) if callable(reply) else reply
        self.send(reply if isinstance(reply, Reply) else Reply(reply))

    do_POST = do_GET

    def send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        whole = isinstance(body, bytes)
        framing = {"Content-Length": len(body)} if whole else {"Connection": "close"}
        self.send_response(reply.status)
        for name, value in {"Content-Type": reply.type, **framing, **reply.headers}.items():
            if value != "":
                self.send_header(name, str(value))
        self.end_headers()
        with suppress(ConnectionError):
            for piece in [body] if whole else body:
                self.wfile.write(piece)

    def log_message(self, *args):
        pass


@contextmanager
def serving(routes, host="127.0.0.1", tls=None):
    with Site(routes, host) as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
            site.url = site.url.replace("http:", "https:")
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
