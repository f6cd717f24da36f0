import gc
import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import suppress

import click

from researcher_crawler.cli.options import parse_settings, store_option
from researcher_crawler.web.guard import PASSWORD_VARIABLE
from researcher_crawler.web.server import USUAL_PORT, serving_desk


def attend(url: str, browser: bool | None) -> None:
    """Show the desk's address, and wait for Ctrl-C, a request to end, or the closing of the terminal."""
    for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.default_int_handler)
    # A large store's researchers are millions of objects, and each full collection stalls every view.
    gc.set_threshold(100_000)
    with suppress(KeyboardInterrupt):
        click.echo(f"The editor's desk is at {url}  (Ctrl-C stops it)")
        if sys.stdout.isatty() if browser is None else browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            time.sleep(3600)  # On Windows, Ctrl-C ends a sleep but not a wait for a lock.


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"[default: {USUAL_PORT}, or another if that is in use]"
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help=f"Any address but loopback needs a password in ${PASSWORD_VARIABLE}.",
)
@click.option("--browser/--no-browser", default=None, help="Open it.  [default: when run on a terminal]")
@click.option(
    "-s", "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A setting for its crawls."
)
@store_option
def command(
    port: int | None, host: str, browser: bool | None, settings: tuple[str, ...], store_uri: str | None
) -> None:
    """Serve the editor's desk: the whole job in a browser, in Japanese or English.

    \b
        researcher-crawler serve
    """
    given = parse_settings(settings)
    password = os.environ.get(PASSWORD_VARIABLE, "")
    with serving_desk(store_uri, given, host=host, port=port, password=password) as serving:
        attend(serving.url, browser)
