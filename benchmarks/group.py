"""How good a group's recommendations are, and what `keywords` and `group` cost at two sizes.

python -m benchmarks.group
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from benchmarks.keyphrases import DATA, JAPANESE_PAPERS, SETS, Record, read
from researcher_crawler.library.collecting import add_papers
from researcher_crawler.library.lines import tidy
from researcher_crawler.library.sharing import recommend
from researcher_crawler.people.records import Manuscript
from researcher_crawler.store.opening import open_store

MIN_PAPERS = 4


def recommendations(papers: list[Record], folder: Path) -> None:
    """Give each author all their papers but the last, and see whether the last is recommended."""
    written = defaultdict(list)
    manuscripts = [Manuscript(paper["id"], paper["title"], text=paper["abstract"]) for paper in papers]
    for paper, manuscript in zip(papers, manuscripts, strict=True):
        for author in paper["authors"]:
            written[author["name"].replace(" ", "")].append(manuscript)
    members = {f"member {n}": own for n, own in enumerate(written.values()) if len(own) >= MIN_PAPERS}
    with open_store(f"sqlite:///{folder / 'authors.db'}") as store:
        add_papers(store, "librarian", manuscripts)
        hits = 0
        for member, own in members.items():
            add_papers(store, member, own[:-1])
            hits += any(found.paper.title == tidy(own[-1].title) for found in recommend(store, member))
    print(f"The paper held back is in the top ten for {hits} of {len(members)} authors", end="; ")
    print(f"by chance it would be for {10 / len(papers):.1%}.\n")


def seconds(*arguments: object) -> str:
    """Return the CPU time of a command, with its start."""
    before = os.times()
    command = [sys.executable, "-m", "researcher_crawler", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        f"{after.children_user + after.children_system - before.children_user - before.children_system:.2f}"
    )


def costs(abstracts: list[Record], folder: Path, scale: int) -> dict[str, str]:
    papers = folder / f"papers{scale}"
    papers.mkdir()
    for paper in read(DATA / SETS["SemEval"])[: 10 * scale]:
        (papers / f"{paper['id']}.txt").write_text(f"{paper['title']}\n{paper['text']}", encoding="utf-8")
    listed = folder / f"list{scale}.jsonl"
    numbered = enumerate(islice(cycle(abstracts), 1000 * scale))
    lines = (json.dumps(paper | {"title": f"{paper['title']} ({n})"}) for n, paper in numbered)
    listed.write_text("\n".join(lines), encoding="utf-8")
    store = ("--store", f"sqlite:///{folder / f'group{scale}.db'}")
    seconds("group", "add", "b", papers, *store)
    return {
        "keywords, 10 full papers": seconds("keywords", papers),
        "keywords --method paper, the same": seconds("keywords", papers, "--method", "paper"),
        "keywords --each, 1,000 abstracts": seconds("keywords", listed, "--each"),
        "group add, the same": seconds("group", "add", "a", listed, *store),
        "group profiles": seconds("group", "profiles", *store),
        "group who": seconds("group", "who", "機械翻訳", *store),
        "group recommend": seconds("group", "recommend", "b", *store),
    }


def main() -> None:
    papers = [paper for paper in read(JAPANESE_PAPERS) if paper["abstract"]]
    with tempfile.TemporaryDirectory() as name:
        recommendations(papers, Path(name))
        usual, tenfold = costs(papers, Path(name), 1), costs(papers, Path(name), 10)
    print("| Command | CPU seconds | At ten times the size |\n|---|---|---|")
    for command in usual:
        print(f"| {command} | {usual[command]} | {tenfold[command]} |")


if __name__ == "__main__":
    main()
