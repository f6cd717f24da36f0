import socket

import pytest

from tests.crawl.world import World
from tests.loopback import serving


@pytest.fixture
def world(tmp_path):
    with serving({}) as services, serving({}) as site:
        yield World(services, site, tmp_path)


@pytest.fixture
def closed_port():
    """A loopback port that is ours, and at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
