"""Pages per CPU-second beside stock.py: every link fetched, scored and stored, start-up included.

python -m benchmarks.crawl [ROUNDS]
"""

import statistics
import sys
from collections import defaultdict

from benchmarks.replay import Replay, mongod, replay
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import PAGES


def one_round(web: Replay, mongo: str) -> dict[str, float]:
    cost, requests = web.run(web.stock())
    speeds = {"stock.py": requests["page_requests"] / cost.cpu}
    for label, store, settings in (
        ("Default filter, SQLite", web.new_store(), {}),
        ("Default filter, MongoDB", web.new_store(mongo), {}),
        ("The paper's filter, SQLite", web.new_store(), {"PROFILE_FILTER": "paper"}),
    ):
        cost, _ = web.run(web.ours(store, FETCH_ALL_LINKS=True, **settings))
        with open_store(store) as opened:
            urls = [page["url"] for page in opened.find(PAGES)]
        speeds[label] = len(urls) / cost.cpu  # Only stored pages count for us; every request does for stock.
    (listed := web.folder / "urls.txt").write_text("\n".join(urls), "utf-8")
    speeds["Floor"] = len(urls) / web.run([sys.executable, "-m", "benchmarks.floor", listed])[0].cpu
    print(f"{len(urls)} pages:", {label: round(speed) for label, speed in speeds.items()}, flush=True)
    return speeds


def main(rounds: int) -> None:
    speeds = defaultdict(list)
    with replay("train", "dev") as web, mongod() as mongo:
        for _ in range(rounds):
            for label, speed in one_round(web, mongo).items():
                speeds[label].append(speed)
    medians = {label: statistics.median(each) for label, each in speeds.items()}
    print("| Crawl | Pages per CPU-second | Against stock |")
    for label, speed in medians.items():
        print(f"| {label} | {speed:.0f} | {speed / medians['stock.py']:.1f}x |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
