"""What an editor waits for: 200 ms of latency and a second between requests to a host, on both sides.

python -m benchmarks.waiting [--ours-only]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.replay import replay
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.researchers import RESEARCHERS

DELAY = 1
LATENCY_MS = 200


def stock_seconds() -> float:
    with replay("train", "dev", latency_ms=LATENCY_MS) as web:
        return web.run(web.stock("--delay", DELAY))[0].wall


def our_seconds() -> float:
    with replay("train", "dev", latency_ms=LATENCY_MS) as web, ThreadPoolExecutor() as pool:
        uri, start = web.new_store(), time.perf_counter()
        with open_store(uri) as store:
            crawl = pool.submit(web.run, web.ours(uri, DOWNLOAD_DELAY=DELAY))
            while not (crawl.done() or store.count(RESEARCHERS, {"status": "found"})):
                time.sleep(0.2)
        first = time.perf_counter() - start
        seconds, stats = crawl.result()[0].wall, web.stats()
    required = DELAY * (max(stats[key] for key in ("jstage_requests", "search_requests", "busiest_site")) - 1)
    print(f"The replay saw: {stats}")
    print(f"Ours: {seconds:.0f} s, {seconds / required:.2f}x the {required} s of its busiest host's delays.")
    print(f"The first researcher was stored after {first:.0f} s.", flush=True)
    return seconds


if __name__ == "__main__":
    # Side by side, each against a replay of its own: both mostly wait.
    with ThreadPoolExecutor() as sides:
        stock = None if "--ours-only" in sys.argv else sides.submit(stock_seconds)
        ours = our_seconds()
        if stock:
            print(f"Stock: {stock.result():.0f} s, {stock.result() / ours:.1f}x ours.")
