"""What the desk holds in memory only."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")

HOURS_HELD = 12
MOST_HELD = 50


class Shelf(Generic[Item]):
    """Confidential things by key. What has not been used for some hours is let go."""

    def __init__(self) -> None:
        self._items: dict[str, tuple[float, Item]] = {}  # the least recently used first
        self._lock = threading.RLock()

    def items(self) -> dict[str, Item]:
        with self._lock:
            oldest = time.time() - HOURS_HELD * 3600
            latest = list(self._items.items())[-MOST_HELD:]
            self._items = {key: held for key, held in latest if held[0] > oldest}
            return {key: item for key, (_, item) in self._items.items()}

    def get(self, key: str) -> Item | None:
        with self._lock:
            if (item := self.items().get(key)) is not None:
                self.put(key, item)
            return item

    def put(self, key: str, item: Item) -> None:
        with self._lock:
            self.remove(key)
            self._items[key] = time.time(), item

    def remove(self, key: str) -> None:
        with self._lock:
            self._items.pop(key, None)


class Latest(Generic[Item]):
    """The result of slow work, done in the background, and again only when what it rests on has changed."""

    def __init__(self) -> None:
        self._basis: object = None
        self._result: Future[Item] | None = None
        self._lock = threading.Lock()

    def get(self, basis: object, work: Callable[[], Item]) -> Future[Item]:
        with self._lock:
            if self._result is None or basis != self._basis:
                self._basis, self._result = basis, Future()
                # Not an executor's thread, which would have to finish before the desk could stop.
                threading.Thread(target=_fulfil, args=(self._result, work), daemon=True).start()
            result = self._result
            if result.done() and result.exception():
                self._result = None  # A failure is told once, and then the work is tried again.
            return result


def _fulfil(result: Future[Item], work: Callable[[], Item]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)
