"""What a crawl may use of the services: turns and paid calls."""

import asyncio
from contextlib import AbstractAsyncContextManager

from researcher_crawler.sources.base import Refused, Settings, count_in
from researcher_crawler.store.base import Store
from researcher_crawler.store.turns import spend_shared_call

PAID_CALLS_PER_RUN = 200  # within the month's free calls at either service


class Allowance:
    def __init__(self, settings: Settings) -> None:
        self._budget = count_in(settings, "PAID_CALLS_PER_RUN", PAID_CALLS_PER_RUN, least=0)
        self.paid_calls = 0
        self.shared_in: Store | None = None  # set for one of several workers
        self._turns: dict[str, asyncio.Semaphore] = {}

    def turn(self, service: str, at_once: int) -> AbstractAsyncContextManager[object]:
        """Wait until fewer than `at_once` calls to the service are under way."""
        return self._turns.setdefault(service, asyncio.Semaphore(at_once))

    async def spend_paid_call(self) -> None:
        if self.shared_in and not await asyncio.to_thread(spend_shared_call, self.shared_in, self._budget):
            raise Refused(f"the workers' {self._budget} paid calls a day are spent; raise PAID_CALLS_PER_RUN")
        if self.paid_calls >= self._budget:
            raise Refused(f"this run's {self._budget} paid calls are spent; raise PAID_CALLS_PER_RUN")
        self.paid_calls += 1
