"""The MongoDB back end."""

import copy
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, TypeVar

import pymongo
from pymongo.errors import AutoReconnect, DuplicateKeyError, PyMongoError, ServerSelectionTimeoutError

from researcher_crawler.store.base import (
    Above,
    Below,
    Collection,
    Contains,
    Document,
    Store,
    StoreError,
    Where,
)

DEFAULT_DATABASE = "researcher_crawler"
# For what the URI does not set.
DEFAULT_OPTIONS: dict[str, Any] = {
    # Long enough for a restart of mongod or an election, short enough to report a wrong address promptly.
    "serverSelectionTimeoutMS": 15_000,
    "socketTimeoutMS": 120_000,
    "journal": True,  # Otherwise a crash of mongod loses writes that it has acknowledged.
}
TRIES = 3

Result = TypeVar("Result")


def _test(condition: object) -> Document:
    match condition:
        case list():
            return {"$in": condition}
        case Below(value):
            return {"$lt": value}
        case Above(value):
            return {"$gt": value}
        case Contains(text):
            return {"$regex": re.escape(text).replace("\0", "\\x00")}
    return {"$eq": condition}


def _query(where: Where | None) -> Document:
    return {field: _test(condition) for field, condition in (where or {}).items()}


class MongoStore(Store):
    def __init__(self, uri: str) -> None:
        # Without the password and the options, which may hold secrets.
        self._shown = re.sub(r"(?<=://).*@|\?.*", "", uri)
        self._prepared: set[Collection] = set()
        options = {
            name: value for name, value in DEFAULT_OPTIONS.items() if f"{name}=".lower() not in uri.lower()
        }
        try:
            self._client: pymongo.MongoClient[Document] = pymongo.MongoClient(uri, **options)
            self._db = self._client.get_default_database(DEFAULT_DATABASE)
        except (PyMongoError, ValueError) as error:
            # The driver's message may quote a part of the password.
            raise StoreError(f"STORE_URI is not a usable MongoDB address: {self._shown}") from error

    def _persist(self, operation: Callable[[], Result], tries: int = TRIES) -> Result:
        """Outlast a restart of mongod. The driver repeats writes only on a replica set."""
        try:
            return operation()
        except PyMongoError as error:
            if (
                tries > 1
                and isinstance(error, AutoReconnect)
                and not isinstance(error, ServerSelectionTimeoutError)
            ):
                return self._persist(operation, tries - 1)
            cause = re.split(r" \(configured timeouts|, Timeout:|, full error", str(error))[0]
            raise StoreError(f"The store {self._shown} cannot be used: {cause}") from error

    def _documents(self, collection: Collection) -> "pymongo.collection.Collection[Document]":
        documents = self._db[collection.name]
        if collection not in self._prepared:
            for fields in collection.indexes:
                documents.create_index(list(fields))
            self._prepared.add(collection)
        return documents

    def find(
        self,
        collection: Collection,
        where: Where | None = None,
        *,
        order: Sequence[str] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Document]:
        if limit == 0:
            return []  # To MongoDB, 0 means no limit.
        keys = [(field.removeprefix("-"), -1 if field.startswith("-") else 1) for field in order] or None
        return self._persist(
            lambda: (
                self._documents(collection)
                .find(_query(where), sort=keys, limit=limit or 0, skip=offset)
                .to_list()
            )
        )

    def count(self, collection: Collection, where: Where | None = None) -> int:
        return self._persist(lambda: self._documents(collection).count_documents(_query(where)))

    def put(self, collection: Collection, documents: Sequence[Document]) -> None:
        if writes := [pymongo.ReplaceOne({"_id": each["_id"]}, each, upsert=True) for each in documents]:
            self._persist(lambda: self._documents(collection).bulk_write(writes))

    def update(self, collection: Collection, key: str, change: Callable[[Document], Document]) -> Document:
        def swap() -> Document | None:
            """Write the change, unless somebody else has written since we read."""
            documents = self._documents(collection)
            old = documents.find_one({"_id": key})
            new = change(copy.deepcopy(old or {"_id": key}))
            if old is None:
                with suppress(DuplicateKeyError):
                    documents.insert_one(new)
                    return new
                return None
            unchanged = {"_id": key, "$expr": {"$eq": ["$$ROOT", {"$literal": old}]}}
            return new if documents.replace_one(unchanged, new).matched_count else None

        while (changed := self._persist(swap)) is None:
            pass
        return changed

    def delete(self, collection: Collection, where: Where) -> int:
        return self._persist(lambda: self._documents(collection).delete_many(_query(where)).deleted_count)

    def collection_names(self) -> list[str]:
        return sorted(self._persist(self._db.list_collection_names))

    def together(self) -> AbstractContextManager[object]:
        return nullcontext()

    def close(self) -> None:
        self._client.close()
