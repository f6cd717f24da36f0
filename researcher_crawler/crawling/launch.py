"""Start a crawl from another program. Twisted's reactor runs once, so each crawl needs a process."""

import sys
from collections.abc import Mapping


def crawl_command(spider: str, arguments: Mapping[str, object], settings: Mapping[str, object]) -> list[str]:
    """Return the command line for a crawl.

    Other users of a machine can read a command line, so give a STORE_URI that holds a password in the
    environment instead.
    """
    options = [f"-a{name}={value}" for name, value in arguments.items()]
    options += [f"--set={name}={value}" for name, value in settings.items()]
    return [sys.executable, "-m", "researcher_crawler", "crawl", spider, *options]
