"""The default back end: one SQLite file, with a table of JSON documents for each collection."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import orjson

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


def _column(field: str) -> str:
    return "id" if field == "_id" else f"json_extract(document, '$.{field}')"


def _test(condition: object) -> tuple[str, object]:
    match condition:
        case list():
            # One parameter however long the list: SQLite limits their number.
            return "{} IN (SELECT value FROM json_each(?))", orjson.dumps(condition).decode()
        case Below(value):
            return "{} < ?", value
        case Above(value):
            return "{} > ?", value
        case Contains(text):
            return "instr({}, ?)", text
    return "{} IS ?", condition


def _where(where: Where | None) -> tuple[str, list[object]]:
    tests = {field: _test(condition) for field, condition in (where or {}).items()}
    clause = " AND ".join(sql.format(_column(field)) for field, (sql, _) in tests.items())
    return f"WHERE {clause or 1}", [value for _, value in tests.values()]


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._prepared: set[Collection] = set()
        with self._guarded():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                # It holds people's data. SQLite gives its side files the same mode.
                path.touch(mode=0o600)
            self._db = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
            # So that what is forgotten or expired cannot be read from the file's free pages.
            self._db.execute("PRAGMA secure_delete=ON")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f"The store {self._path} cannot be used: {error}") from error

    def _table(self, collection: Collection) -> str:
        name = collection.name
        if collection not in self._prepared:
            self._db.execute(f'CREATE TABLE IF NOT EXISTS "{name}" (id TEXT PRIMARY KEY, document TEXT)')
            for fields in collection.indexes:
                index, columns = "_".join([name, *fields]), ", ".join(map(_column, fields))
                self._db.execute(f'CREATE INDEX IF NOT EXISTS "{index}" ON "{name}" ({columns})')
            self._prepared.add(collection)
        return f'"{name}"'

    def find(
        self,
        collection: Collection,
        where: Where | None = None,
        *,
        order: Sequence[str] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Document]:
        clause, values = _where(where)
        if order:
            keys = (_column(field.removeprefix("-")) + " DESC" * field.startswith("-") for field in order)
            clause += f" ORDER BY {', '.join(keys)}"
        with self._guarded():
            sql = f"SELECT document FROM {self._table(collection)} {clause} LIMIT ? OFFSET ?"
            rows = self._db.execute(sql, [*values, -1 if limit is None else limit, offset])
            return [orjson.loads(document) for (document,) in rows]

    def count(self, collection: Collection, where: Where | None = None) -> int:
        clause, values = _where(where)
        with self._guarded():
            sql = f"SELECT count(*) FROM {self._table(collection)} {clause}"
            return int(self._db.execute(sql, values).fetchone()[0])

    def put(self, collection: Collection, documents: Sequence[Document]) -> None:
        rows = [(document["_id"], orjson.dumps(document)) for document in documents]
        with self.together():
            self._db.executemany(f"REPLACE INTO {self._table(collection)} VALUES (?, CAST(? AS TEXT))", rows)

    def update(self, collection: Collection, key: str, change: Callable[[Document], Document]) -> Document:
        with self.together():
            changed = change(self.get(collection, key) or {"_id": key})
            self.put(collection, [changed])
            return changed

    def delete(self, collection: Collection, where: Where) -> int:
        clause, values = _where(where)
        with self.together():
            return self._db.execute(f"DELETE FROM {self._table(collection)} {clause}", values).rowcount

    def collection_names(self) -> list[str]:
        with self._guarded():
            rows = self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
            return [name for (name,) in rows]

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._guarded():
            if self._db.in_transaction:
                yield
                return
            # Here and not on opening, so that a file which is refused stays untouched.
            self._db.execute("PRAGMA journal_mode=WAL")
            self._db.execute("BEGIN IMMEDIATE")
            try:
                with self._db:
                    yield
            except BaseException:
                self._prepared.clear()  # Tables made in the transaction went with it.
                raise

    def close(self) -> None:
        with self._guarded():
            self._db.close()
