"""The filters' speed: a page's cost, `classify` beside the stock script, and `train` at ten times its size.

python -m benchmarks.classify

Each figure is the best of several runs, taken in turns.
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.folds import CORPUS
from benchmarks.replay import Cost, measure
from classifier.filters import FILTER_NAMES, ProfileFilter, load_filter
from classifier.page import strip_html
from researcher_crawler.library.labelled import read_page

OURS = (sys.executable, "-m", "researcher_crawler")
STOCK = (sys.executable, CORPUS.parent / "tools" / "stock.py")
TRAIN = CORPUS / "train.jsonl"


def score_page(profile_filter: ProfileFilter, html: str) -> None:
    profile_filter.score(profile_filter.tokenize(strip_html(html), "https://example.ac.jp/~lab/profile.html"))


def cost_of_a_page(files: Sequence[Path]) -> None:
    pages = [read_page(file) for file in files]
    jobs: dict[str, Callable[[str], object]] = {"strip": strip_html}
    jobs |= {
        f"strip, tokenize, score: {name}": partial(score_page, load_filter(name)) for name in FILTER_NAMES
    }
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(7):
        for name, job in jobs.items():
            start = time.process_time()
            for html in pages:
                job(html)
            seconds[name].append(time.process_time() - start)
    for name, runs in seconds.items():
        print(f"{name}: {min(runs) / len(pages) * 1000:.2f} ms a page")


def compare(commands: dict[str, Sequence[object]], runs: int) -> dict[str, Cost]:
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(runs)]
    best = {name: min((costs[name] for costs in rounds), key=lambda cost: cost.cpu) for name in commands}
    for name, cost in best.items():
        print(f"{name}: {cost.cpu:.2f} s of CPU, {cost.wall:.2f} s in all, {cost.megabytes:.0f} MB")
    return best


def ten_times_the_labels(path: Path) -> Path:
    rows = [json.loads(line) for line in TRAIN.read_text("utf-8").splitlines()]
    copies = (
        row | {"file": str(CORPUS / row["file"]), "site": f"{copy}.{row['site']}"}
        for copy in range(10)
        for row in rows
    )
    path.write_text("\n".join(map(json.dumps, copies)), encoding="utf-8")
    return path


def main(folder: Path) -> None:
    files = sorted((CORPUS / "pages").iterdir())
    model = folder / "model.json"
    measure([*STOCK, "train", TRAIN, model])
    commands = {
        "stock.py classify": [*STOCK, "classify", model, *files],
        "classify": [*OURS, "classify", "--json", *files],
        "classify --filter paper": [*OURS, "classify", "--json", "--filter", "paper", *files],
        "classify, one page": [*OURS, "classify", files[0]],
    }
    best = compare(commands, runs=3)
    print(f"classify is {best['stock.py classify'].cpu / best['classify'].cpu:.1f}x stock.py in CPU time")

    sizes = {"": TRAIN, ", ten times the pages": ten_times_the_labels(folder / "labels.jsonl")}
    commands = {
        f"train --filter {name}{size}": [*OURS, "train", labels, "--filter", name, "-o", model]
        for name in FILTER_NAMES
        for size, labels in sizes.items()
    }
    compare(commands, runs=1)
    # Last, since a child's memory is counted from this process's.
    cost_of_a_page(files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
