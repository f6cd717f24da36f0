"""Time and memory at 100 and 1,000 keywords: the crawl, and the commands that read its store.

python -m benchmarks.growth
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.replay import Cost, measure, scrapy_crawl
from benchmarks.synthetic import person, synthetic_web, write_keywords

COMMAND = [sys.executable, "-m", "researcher_crawler"]


def costs(count: int, settings: dict[str, object]) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        uri, feed = f"sqlite:///{folder / 'store.db'}", folder / "feed.csv"
        crawl = scrapy_crawl(write_keywords(folder / "list.txt", count), feed, settings | {"STORE_URI": uri})
        measured = {"crawl": measure(crawl), "crawl again, all fresh": measure(crawl)}
        assert feed.read_text("utf-8").count(",found,") == 5 * count
        for label, *arguments in (
            ["export, CSV", "export", feed],
            ["export, xlsx", "export", folder / "feed.xlsx"],
            ["best", "best", person(7)],
            ["label, the queue", "label"],
            ["backup", "backup", folder / "backup.db"],
            ["forget", "forget", person(7)],
        ):
            measured[str(label)] = measure([*COMMAND, *arguments, "--store", uri])
        return measured


if __name__ == "__main__":
    with synthetic_web() as web:
        small, large = costs(100, web), costs(1000, web)
    print("| Command | 100 keywords | 1,000 keywords | Growth | Peak memory |")
    for label, one in small.items():
        ten = large[label]
        times = f"{one.wall:.2f} s | {ten.wall:.2f} s | {ten.wall / one.wall:.1f}x"
        print(f"| {label} | {times} | {ten.megabytes:.0f} MB |")
    print(f"--help: {min(measure([*COMMAND, '--help']).wall for _ in range(5)):.3f} s")
