"""Start, watch and stop crawls. Each runs in its own process, so no page has to stay open."""

import os
import subprocess
import threading
import uuid
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from researcher_crawler.crawling.launch import crawl_command
from researcher_crawler.reviewing.searches import Search
from researcher_crawler.store.base import Store, timestamp
from researcher_crawler.store.preferences import load_preferences
from researcher_crawler.store.runs import Run, State, cancel_run, get_run, recent_runs

MOST_KEYWORDS = 100  # They go on a command line, which Windows limits to 32,000 characters.
# The spider that records its own progress and failures in the store, and stops when asked there.
RECORDING_SPIDER = "researchers"


@dataclass
class _Job:
    """What we know of a crawl beyond its record: it has none while it waits, or if it is refused."""

    id: str
    keywords: list[str]
    started_at: str = field(default_factory=timestamp)
    spider: str = ""
    process: subprocess.Popen[str] | None = None
    errors: list[str] = field(default_factory=list)
    is_cancelled: bool = False
    is_over: bool = False

    def state(self, recorded: State | None) -> State:
        if not self.is_over:
            return "running"
        if self.is_cancelled or recorded == "running":
            return "interrupted"
        return "failed" if self.errors else recorded or "finished"


def _complaints(stderr: str, status: int) -> list[str]:
    lines = stderr.strip().splitlines()
    own = [line.partition(": ")[2] for line in lines if line.startswith(("Error: ", "Failed: "))]
    return own or lines[-1:] or [f"The crawl ended with status {status}"]


class Crawls:
    def __init__(self, store: Store, store_uri: str, settings: Mapping[str, str]) -> None:
        """`settings` are the operator's, and go before the editor's."""
        self._store, self._store_uri, self._settings = store, store_uri, dict(settings)
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()
        # One at a time: two crawls would ask the same services twice as often as they allow.
        self._queue = ThreadPoolExecutor(1)

    def start(self, searches: Sequence[Search], keywords: Sequence[str]) -> str:
        """Queue the searches as one run, and return its id."""
        job = _Job(uuid.uuid4().hex, list(keywords))
        preferences, fixed = load_preferences(self._store), self._settings | {"RUN_ID": job.id}
        self._jobs[job.id] = job
        whole = [each._replace(settings=preferences | each.settings | fixed) for each in searches]
        self._queue.submit(self._work, job, whole)
        return job.id

    def _work(self, job: _Job, searches: Sequence[Search]) -> None:
        try:
            for search in searches:
                self._crawl(job, search)
        except Exception as error:  # Nobody awaits this thread, so the run's log must tell.
            job.errors.append(str(error))
        job.is_over = True

    def _crawl(self, job: _Job, search: Search) -> None:
        with self._lock:
            if job.is_cancelled:
                return
            job.spider = search.spider
            job.process = process = subprocess.Popen(
                crawl_command(*search),
                env=os.environ | {"STORE_URI": self._store_uri, "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        _, stderr = process.communicate()
        if process.returncode and not job.is_cancelled and not self._has_record(job, "failed"):
            job.errors += _complaints(stderr, process.returncode)

    def _has_record(self, job: _Job, state: State) -> bool:
        run = get_run(self._store, job.id) if job.spider == RECORDING_SPIDER else None
        return run is not None and run.state == state

    def cancel(self, run_id: str) -> None:
        cancel_run(self._store, run_id)
        with self._lock:
            if (job := self._jobs.get(run_id)) is None or job.is_over:
                return
            job.is_cancelled = True
            if job.process is None:
                job.is_over = True
            elif self._has_record(job, "running"):
                cancel_run(self._store, run_id)  # Its record may have appeared only this moment.
            else:
                job.process.kill()

    def get(self, run_id: str) -> Run | None:
        """Return a run as the editor should see it, from the moment that it is queued."""
        # Copied before the record is read, so that a job that is over has its last record.
        job = replace(self._jobs[run_id]) if run_id in self._jobs else None
        recorded = get_run(self._store, run_id)
        if job is None:
            return recorded
        run = recorded or Run(job.id, RECORDING_SPIDER, job.keywords, job.started_at)
        state = job.state(recorded.state if recorded else None)
        return replace(run, state=state, failures=run.failures + job.errors, cancelled=job.is_cancelled)

    def is_waiting(self, run_id: str) -> bool:
        job = self._jobs.get(run_id)
        return job is not None and not (job.process or job.is_over)

    def recent(self, limit: int, offset: int = 0) -> list[Run]:
        """Return the latest runs. The first page also has those that have no record."""
        runs = {run.id: run for run in recent_runs(self._store, limit, offset)}
        for run_id in list(self._jobs):
            is_shown = run_id in runs or not (offset or get_run(self._store, run_id))
            if is_shown and (run := self.get(run_id)):
                runs[run_id] = run
        return sorted(runs.values(), key=lambda run: run.started_at, reverse=True)

    def close(self) -> None:
        """Stop every crawl. Asking for the same keywords later goes on from there."""
        for job in [job for job in self._jobs.values() if not job.is_over]:
            self.cancel(job.id)
        self._queue.shutdown()
