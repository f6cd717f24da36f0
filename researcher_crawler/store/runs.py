"""The record of each crawl: how far it is, and how it ended."""

from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from researcher_crawler.store.base import Below, Collection, Document, Store, timestamp

RUNS = Collection("runs", (("started_at",),))
# A crawl reports every second. One that has been silent for this long was killed.
SILENCE_DAYS = 120 / 86_400
MAX_LINES = 200

State = Literal["running", "finished", "failed", "interrupted"]


@dataclass(slots=True)
class Run:
    id: str
    spider: str
    listings: list[str]  # the keywords, or the id of the list of names
    started_at: str = field(default_factory=timestamp)
    updated_at: str = ""
    state: State = "running"
    listed: int = 0  # how many of the listings are done with
    people: int = 0
    statuses: dict[str, int] = field(default_factory=dict)  # of the people done with
    fresh: int = 0  # people whose earlier result was still fresh
    pages: int = 0
    skipped: dict[str, int] = field(default_factory=dict)  # links not read, by cause
    failures: list[str] = field(default_factory=list)  # each makes the exit status non-zero
    notes: list[str] = field(default_factory=list)
    cancelled: bool = False


def _from_document(document: Document) -> Run:
    run = Run(document.pop("_id"), **document)
    was_killed = run.state == "running" and run.updated_at < timestamp(days_ago=SILENCE_DAYS)
    return replace(run, state="interrupted") if was_killed else run


def save_run(store: Store, run: Run) -> bool:
    """Store a run's progress, and return whether somebody has cancelled it."""
    fields = asdict(
        replace(run, failures=run.failures[:MAX_LINES], notes=run.notes[:MAX_LINES], updated_at=timestamp())
    )
    del fields["id"], fields["cancelled"]
    return bool(
        store.update(RUNS, run.id, lambda stored: {"cancelled": False} | stored | fields)["cancelled"]
    )


def cancel_run(store: Store, run_id: str) -> None:
    """Ask a crawl to stop, on whichever machine it runs."""
    if store.get(RUNS, run_id):
        store.update(RUNS, run_id, lambda stored: stored | {"cancelled": True})


def get_run(store: Store, run_id: str) -> Run | None:
    document = store.get(RUNS, run_id)
    return _from_document(document) if document else None


def recent_runs(store: Store, limit: int, offset: int = 0) -> list[Run]:
    return [
        _from_document(each) for each in store.find(RUNS, order=["-started_at"], limit=limit, offset=offset)
    ]


def changes_begin(store: Store, run: Run | None = None) -> str:
    """Return the time from which changes count as those of `run`, or of the last run.

    That is the end of the last run before it that finished, since one that did not is resumed by the next.
    """
    started_at = max((each.started_at for each in ([run] if run else recent_runs(store, 1))), default="")
    where = {"state": "finished", "updated_at": Below(started_at)}
    earlier = store.find(RUNS, where, order=["-started_at"], limit=1)
    return str(earlier[0]["updated_at"]) if earlier else ""
