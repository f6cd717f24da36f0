"""Editors' verdicts on pages: a log, in which the latest holds and undoing removes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from classifier.filters import Lesson
from researcher_crawler.store.base import Collection, Store, Where, digest
from researcher_crawler.store.pages import text_from

VERDICTS = Collection("verdicts", (("url",),))
# The text of each judged page, which does not expire: any later model learns from it.
JUDGED_TEXTS = Collection("judged_texts")

Kind = Literal["profile", "not_profile", "wrong_person"]


@dataclass(frozen=True, slots=True)
class Verdict:
    researcher: str  # empty for "not_profile" given without one
    url: str
    kind: Kind
    at: str

    @property
    def id(self) -> str:
        return digest(self.researcher, self.url, self.at)


def load_verdicts(store: Store, urls: Iterable[str] | None = None) -> list[Verdict]:
    """Return the verdicts on these pages, or all, oldest first."""
    where: Where = {} if urls is None else {"url": list(urls)}
    found = (
        Verdict(each["researcher"], each["url"], each["kind"], each["at"])
        for each in store.find(VERDICTS, where)
    )
    return sorted(found, key=lambda verdict: verdict.at)


def holding(verdicts: Iterable[Verdict], researcher_id: str) -> dict[str, Kind]:
    """Return, by URL, the verdicts that hold for a researcher. "Not a profile" holds for everybody."""
    kinds: dict[str, Kind] = {}
    for verdict in verdicts:
        if verdict.researcher == researcher_id or verdict.kind == "not_profile":
            kinds[verdict.url] = verdict.kind
        elif verdict.kind == "profile" and kinds.get(verdict.url) == "not_profile":
            del kinds[verdict.url]
    return kinds


def lessons(store: Store) -> list[Lesson]:
    """Return what the verdicts teach the filter. "Wrong person" says nothing of the kind of page."""
    latest = {
        each.url: each.kind == "profile" for each in load_verdicts(store) if each.kind != "wrong_person"
    }
    texts = {document["url"]: document for document in store.find(JUDGED_TEXTS)} if latest else {}
    return [
        Lesson(text_from(texts[url]), url, is_profile) for url, is_profile in latest.items() if url in texts
    ]
