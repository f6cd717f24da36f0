"""The pages scored for each researcher, and their text."""

from dataclasses import dataclass, field

import orjson

from classifier.page import PageText
from researcher_crawler.people.facts import Facts
from researcher_crawler.store.base import Above, Below, Collection, Document, Store, digest, timestamp

PAGES = Collection("pages", (("researcher", "rank"), ("url",), ("doubt",)))
# Apart from the pages, so that ranking them reads and writes little. A text has its page's id.
TEXTS = Collection("texts", (("fetched_at",),))


@dataclass(frozen=True, slots=True)
class StoredPage:
    researcher: str
    url: str
    title: str = ""
    # The filter's and the identity check's own answers. An editor's verdict overrules them in the rank.
    probability: float = 0
    log_odds: float = 0
    identity: float = 0
    reasons: list[str] = field(default_factory=list)
    facts: Facts | None = None
    fetched_at: str = ""
    etag: str = ""
    last_modified: str = ""
    rank: int = 0
    verdict: str = ""
    doubt: float = 0  # how much a verdict on it would teach

    @property
    def id(self) -> str:
        return page_id(self.researcher, self.url)


def page_id(researcher_id: str, url: str) -> str:
    # The researcher first, so that their pages lie together on disk.
    return f"{researcher_id}:{digest(url)}"


def page_document(page: StoredPage) -> Document:
    return {"_id": page.id, **orjson.loads(orjson.dumps(page))}


def _from_document(document: Document) -> StoredPage:
    del document["_id"]
    document["facts"] = document["facts"] and Facts(**document["facts"])
    return StoredPage(**document)


def pages_of(store: Store, researcher_id: str, limit: int | None = None) -> list[StoredPage]:
    """Return a researcher's pages, best first."""
    documents = store.find(PAGES, {"researcher": researcher_id}, order=["rank"], limit=limit)
    return [_from_document(document) for document in documents]


def judged_pages_of(store: Store, researcher_id: str) -> list[StoredPage]:
    documents = store.find(PAGES, {"researcher": researcher_id, "verdict": Above("")}, order=["rank"])
    return [_from_document(document) for document in documents]


def pages_at(store: Store, url: str) -> list[StoredPage]:
    """Return the page as scored for each researcher whose search led to it."""
    return [_from_document(document) for document in store.find(PAGES, {"url": url})]


def pages_worth_labelling(store: Store, limit: int) -> list[StoredPage]:
    """Return the pages without a verdict on which one would change most."""
    documents = store.find(PAGES, order=["-doubt"], limit=limit)
    return [_from_document(document) for document in documents if document["doubt"] > 0]


def text_fields(text: PageText) -> Document:
    return {
        "title": text.title,
        "headings": text.headings,
        "text": text.text,
        "main": None if text.main == text.text else text.main,
        "link_lines": text.link_lines,
    }


def text_from(document: Document) -> PageText:
    main = document["text"] if document["main"] is None else document["main"]
    return PageText(document["title"], document["headings"], document["text"], main, document["link_lines"])


def texts_of(store: Store, pages: list[StoredPage]) -> dict[str, PageText]:
    """Return, by URL, the text of those of one researcher's pages whose text has not expired."""
    urls = {page.id: page.url for page in pages}
    documents = store.find(TEXTS, {"_id": list(urls)}) if urls else []
    return {urls[document["_id"]]: text_from(document) for document in documents}


def expire_texts(store: Store, days: float) -> int:
    return store.delete(TEXTS, {"fetched_at": Below(timestamp(days_ago=days))})
