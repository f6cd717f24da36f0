import uuid
from pathlib import Path

import pytest
from hypothesis import settings

from researcher_crawler.demo.server import serving_demo
from researcher_crawler.store.opening import open_store
from tests.mongod import PROGRAM, Mongod

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data beside the checkout, which is read in place."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the data in ../shared, which is absent")
    return folder


@pytest.fixture(autouse=True)
def own_default_store(tmp_path, monkeypatch):
    """Keep every test away from the user's own store and keys."""
    monkeypatch.setenv("STORE_URI", f"sqlite:///{tmp_path / 'default.db'}")
    for key in ("SERPAPI_KEY", "SERPER_KEY", "CINII_APPID", "OPENALEX_KEY"):
        monkeypatch.delenv(key, raising=False)


@pytest.fixture(scope="session")
def demo():
    with serving_demo() as server:
        yield server


@pytest.fixture(scope="session")
def mongod(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("needs mongod on PATH")
    with Mongod(tmp_path_factory.mktemp("mongod")) as server:
        yield server.uri


@pytest.fixture(params=["sqlite", "mongodb"])
def store_uri(request, tmp_path):
    """An empty store of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.db'}"
    return f"{request.getfixturevalue('mongod')}/test_{uuid.uuid4().hex}"


@pytest.fixture
def store(store_uri):
    with open_store(store_uri) as opened:
        yield opened
