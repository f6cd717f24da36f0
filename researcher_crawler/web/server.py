"""Run the desk."""

import socket
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

import uvicorn

from classifier.errors import InputError
from researcher_crawler.store.opening import open_store, resolve_uri
from researcher_crawler.store.pages import expire_texts
from researcher_crawler.web.app import create_app
from researcher_crawler.web.desk import Desk
from researcher_crawler.web.guard import check_exposure

USUAL_PORT = 8765
SECONDS_TO_FINISH = 5


@dataclass(frozen=True)
class Serving:
    url: str
    desk: Desk


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return _listen(host, USUAL_PORT)
    try:
        return socket.create_server(
            (host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port or 0}: {error.strerror}") from error


@contextmanager
def serving_desk(
    store_uri: str | None,
    settings: Mapping[str, str],
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    password: str = "",
    demo_keywords: Sequence[str] = (),
) -> Iterator[Serving]:
    """Serve the desk from a thread. Without a port, take the usual one, or any other if that is in use."""
    check_exposure(host, password)
    store_uri = resolve_uri(store_uri)
    with open_store(store_uri) as store, _listen(host, port) as listener:
        desk = Desk(store, store_uri, settings, demo_keywords)
        expire_texts(store, desk.options().page_text_days)
        desk.profile_filter().result()
        config = uvicorn.Config(
            create_app(desk, password),
            log_level="warning",
            access_log=False,  # Addresses hold keywords and names.
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        # Browsers refuse the addresses that mean "every interface".
        shown = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        with closing(desk.crawls):
            thread.start()
            try:
                yield Serving(url, desk)
            finally:
                server.should_exit = True
                thread.join()
