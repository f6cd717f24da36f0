"""Copy a store whole: a backup, a restore, or a move between SQLite and MongoDB."""

from itertools import islice

from researcher_crawler.store.base import Collection, Store, StoreError
from researcher_crawler.store.opening import META, UNFINISHED_COPY, open_store

DOCUMENTS_AT_ONCE = 500


def _is_empty(store: Store) -> bool:
    return not any(store.count(Collection(name)) for name in store.collection_names() if name != META.name)


def copy_store(source: Store, target_uri: str) -> int:
    """Copy every collection into an empty store, and return the number of documents."""
    if _is_empty(source):  # Most likely a mistyped address, and its copy would pass for a backup.
        raise StoreError("The store is empty, so there is nothing to copy; name another with --store")
    copied = 0
    # A SQLite source stands still meanwhile. Each back end makes its indexes when they are first needed.
    with open_store(target_uri) as target, source.together():
        if not _is_empty(target):
            raise StoreError("The target already holds data; name a new file or database")
        target.put(META, [{"_id": UNFINISHED_COPY}])
        for collection in map(Collection, source.collection_names()):
            documents = source.scan(collection)
            while batch := list(islice(documents, DOCUMENTS_AT_ONCE)):
                target.put(collection, batch)
                copied += len(batch)
        target.delete(META, {"_id": UNFINISHED_COPY})
    return copied
