"""What a back end offers: named collections of plain JSON documents, each with a string `_id`."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from classifier.errors import InputError

Document = dict[str, Any]
# Field to condition: a value that it equals, a list of values that it is among, or one of the classes below.
Where = Mapping[str, Any]


class StoreError(InputError):
    """The store cannot be reached, read or written."""


@dataclass(frozen=True)
class Collection:
    name: str
    indexes: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Below:
    value: str | float


@dataclass(frozen=True)
class Above:
    value: str | float


@dataclass(frozen=True)
class Contains:
    text: str


def timestamp(days_ago: float = 0) -> str:
    """Return a time as it is stored: ISO text in UTC, which sorts rightly in both back ends."""
    return (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(timespec="microseconds")


class Store(ABC):
    """A back end. Safe to share between threads; every failure is a StoreError."""

    @abstractmethod
    def find(
        self,
        collection: Collection,
        where: Where | None = None,
        *,
        order: Sequence[str] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Document]:
        """Return the matching documents. A field in `order` that starts with "-" sorts downwards."""

    @abstractmethod
    def count(self, collection: Collection, where: Where | None = None) -> int: ...

    @abstractmethod
    def put(self, collection: Collection, documents: Sequence[Document]) -> None:
        """Add the documents, replacing any with the same `_id`."""

    @abstractmethod
    def update(self, collection: Collection, key: str, change: Callable[[Document], Document]) -> Document:
        """Replace a document by `change(document)`, losing no other process's update, and return the result.

        A missing document is passed as `{"_id": key}`. `change` may be called more than once.
        """

    @abstractmethod
    def delete(self, collection: Collection, where: Where) -> int:
        """Remove the matching documents, and return how many there were."""

    @abstractmethod
    def collection_names(self) -> list[str]: ...

    @abstractmethod
    def together(self) -> AbstractContextManager[object]:
        """Make several writes one transaction, where the back end can.

        A lone mongod cannot, so write last the document which says that the others are complete.
        """

    @abstractmethod
    def close(self) -> None: ...

    def get(self, collection: Collection, key: str) -> Document | None:
        return next(iter(self.find(collection, {"_id": key})), None)

    def scan(self, collection: Collection) -> Iterator[Document]:
        """Yield every document, holding only a few hundred in memory."""
        last = ""
        while batch := self.find(collection, {"_id": Above(last)}, order=["_id"], limit=500):
            last = batch[-1]["_id"]
            yield from batch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def digest(*parts: object) -> str:
    """Return a short, stable key for the parts."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()
