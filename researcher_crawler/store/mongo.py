"""The MongoDB back end."""

import copy
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

import pymongo
from pymongo.errors import DuplicateKeyError, PyMongoError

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
# Long enough for a restart of mongod or an election, short enough to report a wrong address promptly.
WAIT_FOR_SERVER_MS = 15_000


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
        wait = (
            {}
            if "serverselectiontimeoutms" in uri.lower()
            else {"serverSelectionTimeoutMS": WAIT_FOR_SERVER_MS}
        )
        try:
            self._client: pymongo.MongoClient[Document] = pymongo.MongoClient(uri, **wait)  # type: ignore[arg-type]
            self._db = self._client.get_default_database(DEFAULT_DATABASE)
        except (PyMongoError, ValueError) as error:
            # The driver's message may quote a part of the password.
            raise StoreError(f"STORE_URI is not a usable MongoDB address: {self._shown}") from error

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except PyMongoError as error:
            cause = re.split(r" \(configured timeouts|, Timeout:|, full error", str(error))[0]
            raise StoreError(f"The store {self._shown} cannot be used: {cause}") from error

    @contextmanager
    def _using(self, collection: Collection) -> Iterator["pymongo.collection.Collection[Document]"]:
        with self._guarded():
            documents = self._db[collection.name]
            if collection not in self._prepared:
                for fields in collection.indexes:
                    documents.create_index(list(fields))
                self._prepared.add(collection)
            yield documents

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
        keys = [(field.removeprefix("-"), -1 if field.startswith("-") else 1) for field in order]
        with self._using(collection) as documents:
            return documents.find(_query(where), sort=keys or None, limit=limit or 0, skip=offset).to_list()

    def count(self, collection: Collection, where: Where | None = None) -> int:
        with self._using(collection) as documents:
            return documents.count_documents(_query(where))

    def put(self, collection: Collection, documents: Sequence[Document]) -> None:
        if writes := [pymongo.ReplaceOne({"_id": each["_id"]}, each, upsert=True) for each in documents]:
            with self._using(collection) as stored:
                stored.bulk_write(writes)

    def update(self, collection: Collection, key: str, change: Callable[[Document], Document]) -> Document:
        with self._using(collection) as documents:
            while True:
                old = documents.find_one({"_id": key})
                new = change(copy.deepcopy(old or {"_id": key}))
                if old is None:
                    with suppress(DuplicateKeyError):
                        documents.insert_one(new)
                        return new
                    continue
                unchanged = {"_id": key, "$expr": {"$eq": ["$$ROOT", {"$literal": old}]}}
                if documents.replace_one(unchanged, new).matched_count:
                    return new

    def delete(self, collection: Collection, where: Where) -> int:
        with self._using(collection) as documents:
            return documents.delete_many(_query(where)).deleted_count

    def collection_names(self) -> list[str]:
        with self._guarded():
            return sorted(self._db.list_collection_names())

    def together(self) -> AbstractContextManager[object]:
        return nullcontext()

    def close(self) -> None:
        self._client.close()
