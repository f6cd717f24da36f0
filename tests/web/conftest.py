from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright
from scrapy.settings import Settings

from researcher_crawler.middlewares.rendering import find_browser
from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store
from researcher_crawler.web.server import serving_desk
from tests.web.client import Client

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def crawled(demo, tmp_path_factory):
    """The URI of a store after one crawl of the fictional web."""
    uri = f"sqlite:///{tmp_path_factory.mktemp('crawled') / '編集部' / 'store.db'}"
    with serving_desk(uri, demo.settings, port=0) as serving:
        client = Client(serving.url)
        client.wait_for(client.post("/runs", keywords="、".join(demo.web.keywords)).location)
    return uri


@pytest.fixture
def empty(demo, tmp_path):
    with serving_desk(f"sqlite:///{tmp_path / 'empty.db'}", demo.settings, port=0) as serving:
        yield serving


@pytest.fixture
def filled_uri(crawled, tmp_path):
    with open_store(crawled) as source:
        copy_store(source, uri := f"sqlite:///{tmp_path / 'filled.db'}")
    return uri


@pytest.fixture
def filled(demo, filled_uri):
    with serving_desk(filled_uri, demo.settings, port=0) as serving:
        yield serving


# Not for the session: Playwright keeps an event loop running, which other tests could not then start.
@pytest.fixture(scope="module")
def browser():
    if not (program := find_browser(Settings())):
        pytest.skip("needs Chromium")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program)) as started,
    ):
        yield started


@pytest.fixture
def visit(browser):
    """Open a desk in a new window. The test fails if a script does, or if anything else is requested."""
    faults, contexts = [], []

    def open_desk(serving, **options):
        contexts.append(browser.new_context(base_url=serving.url, **{"locale": "en"} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(serving.url) or faults.append(request.url))
        page.goto("/")
        return page

    yield open_desk
    for context in contexts:
        context.close()
    assert faults == []
