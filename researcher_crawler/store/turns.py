"""What all crawls on one store share of a service: its delay, and a budget of paid calls."""

from time import time

from researcher_crawler.store.base import Collection, Document, Store

TURNS = Collection("turns")
# A turn further off than this comes from a clock that was wrong.
FURTHEST_TURN_SECONDS = 3600
DAY_SECONDS = 86_400


def spend_shared_call(store: Store, budget: int) -> bool:
    """Count a paid call against the workers' budget, which lasts a day. Return False if it is spent."""

    def count(spent: Document) -> Document:
        if time() - spent.get("since", 0) > DAY_SECONDS:
            spent |= {"since": time(), "calls": 0}
        granted = spent["calls"] < budget
        return spent | {"calls": spent["calls"] + granted, "granted": granted}

    return bool(store.update(TURNS, "paid calls", count)["granted"])


def take_turn(store: Store, host: str, delay: float) -> float:
    """Reserve the next moment, in seconds since the epoch, at which `host` may be asked."""

    def reserve(turn: Document) -> Document:
        now = time()
        following = turn.get("at", 0) + delay
        return turn | {"at": following if now < following < now + FURTHEST_TURN_SECONDS else now}

    return float(store.update(TURNS, host, reserve)["at"])
