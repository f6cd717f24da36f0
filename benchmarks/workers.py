"""One Scrapyd worker against two, on one MongoDB, where the pages' latency is the limit.

python -m benchmarks.workers
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.replay import mongod
from benchmarks.scrapyd import worker
from benchmarks.synthetic import synthetic_web, write_keywords
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.researchers import RESEARCHERS

KEYWORDS = 100
PAGE_LATENCY_SECONDS = 2


def seconds(count: int, store_uri: str, keywords: Path, settings: dict[str, object]) -> float:
    with ExitStack() as stack:
        workers = [stack.enter_context(worker(store_uri)) for _ in range(count)]
        start = time.perf_counter()
        jobs = [
            each.schedule({"keywords": keywords, "part": f"{n}/{count}"}, settings)
            for n, each in enumerate(workers, 1)
        ]
        for each, job in zip(workers, jobs, strict=True):
            each.wait_for(job)
        elapsed = time.perf_counter() - start
    with open_store(store_uri) as store:
        assert store.count(RESEARCHERS, {"status": "found"}) == 5 * KEYWORDS
    return elapsed


if __name__ == "__main__":
    with (
        mongod() as mongo,
        synthetic_web(PAGE_LATENCY_SECONDS) as web,
        tempfile.TemporaryDirectory() as folder,
    ):
        listed = write_keywords(Path(folder) / "list.txt", KEYWORDS)
        one, two = (seconds(count, f"{mongo}/workers{count}", listed, web) for count in (1, 2))
    print(f"One worker: {one:.0f} s. Two: {two:.0f} s, {one / two:.2f}x.")
