"""The crawl settings that an editor chose on the web page, by their names in settings.py."""

from collections.abc import Mapping

from researcher_crawler.store.base import Collection, Store

PREFERENCES = Collection("preferences")


def load_preferences(store: Store) -> dict[str, str]:
    document = store.get(PREFERENCES, "crawl")
    return dict(document["settings"]) if document else {}


def save_preferences(store: Store, settings: Mapping[str, str]) -> None:
    store.put(PREFERENCES, [{"_id": "crawl", "settings": dict(settings)}])
