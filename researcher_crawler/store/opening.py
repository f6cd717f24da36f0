"""Open the store that a URI names, and check its format."""

import os
import warnings
from pathlib import Path

import platformdirs

from researcher_crawler.store.base import Collection, Store, StoreError
from researcher_crawler.store.sqlite import SqliteStore

FORMAT_VERSION = 1
META = Collection("meta")
UNFINISHED_COPY = "unfinished_copy"


def resolve_uri(uri: str | None) -> str:
    """Return `uri`, or else the environment's, or else that of a file in the user's data folder."""
    default = platformdirs.user_data_path("researcher-crawler", appauthor=False) / "store.db"
    return uri or os.environ.get("STORE_URI") or f"sqlite:///{default}"


def _back_end(uri: str) -> Store:
    if uri.startswith("sqlite:///"):
        return SqliteStore(Path(uri.removeprefix("sqlite:///")).expanduser())
    if uri.startswith(("mongodb://", "mongodb+srv://")):
        # pymongo takes a tenth of a second to import, which users of SQLite need not pay.
        # Its TLS code also warns of its own use of an old algorithm, which would spoil a quiet cron job.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            from researcher_crawler.store.mongo import MongoStore

        return MongoStore(uri)
    raise StoreError("STORE_URI must be sqlite:////absolute/path.db or mongodb://host/database")


def _check_format(store: Store) -> None:
    mark = store.get(META, "format") if META.name in store.collection_names() else None
    if mark is None:
        store.put(META, [{"_id": "format", "version": FORMAT_VERSION}])
    elif mark["version"] > FORMAT_VERSION:
        raise StoreError(
            f"The store has format {mark['version']}, from a newer release; this one reads format "
            f"{FORMAT_VERSION}. Upgrade researcher-crawler. The store was not changed."
        )
    elif store.get(META, UNFINISHED_COPY):
        raise StoreError("The store is a copy that was never finished. Delete it, and copy again.")


def open_store(uri: str | None = None) -> Store:
    """Open a store, making it if it is new. Close it after use, or use it in a `with` statement."""
    store = _back_end(resolve_uri(uri))
    try:
        _check_format(store)
    except StoreError:
        store.close()
        raise
    return store
