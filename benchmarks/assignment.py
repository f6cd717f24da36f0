"""Time the `assign` command from spreadsheets to xlsx, and compare its total fit with a greedy assignment's.

python -m benchmarks.assignment [--submissions 300] [--reviewers 150]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.paper_sets import made_up_name, made_up_papers
from researcher_crawler.exports.sheets import write_table
from researcher_crawler.library.paper_lists import read_paper_list, read_submissions
from researcher_crawler.library.rosters import read_members
from researcher_crawler.library.tables import read_table
from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.store.opening import open_store

PER_PAPER = 3
PAPERS_A_REVIEWER = 10


def write_conference(folder: Path, submissions: int, reviewers: int) -> None:
    names = [made_up_name(number) for number in range(reviewers * 10)]
    places = {
        name: f"{chr(0x30A2 + 2 * (n % 20))}ル{chr(0x30AB + 2 * (n // 20 % 5))}大学"
        for n, name in enumerate(names)
    }

    def byline(authors: list[dict]) -> str:
        return "、".join(f"{author['name']}（{places[author['name']]}）" for author in authors)

    rows = (
        [each["id"], each["title"], each["abstract"], each["year"] % 5 + 2022, byline(each["authors"])]
        for each in made_up_papers(submissions + reviewers * PAPERS_A_REVIEWER, len(names))
    )
    header = ["番号", "題目", "概要", "年", "著者"]
    write_table(folder / "submissions.xlsx", [header, *islice(rows, submissions)])
    write_table(folder / "papers.csv", [header, *rows])
    write_table(folder / "committee.xlsx", [("氏名", "所属"), *islice(places.items(), reviewers)])


def greedy(folder: Path, cap: int) -> list[float]:
    """Return the fits of taking the best remaining pair again and again."""
    submissions = read_submissions(folder / "submissions.xlsx")
    with open_store(f"sqlite:///{folder}/store.db") as store:
        pool = Pool(
            store, read_paper_list(folder / "papers.csv"), only=read_members(folder / "committee.xlsx")
        )
        checkers = [pool.checker(each) for each in submissions]
    fits = np.array([pool.matcher.fits(each.manuscript) for each in submissions])
    taken, filled, loads = [], Counter(), Counter()
    for pair in np.argsort(-fits, axis=None).tolist():
        paper, reviewer = divmod(pair, fits.shape[1])
        has_room = filled[paper] < PER_PAPER and loads[reviewer] < cap
        if has_room and not checkers[paper].check(pool.experts[reviewer]).found:
            taken.append(float(fits[paper, reviewer]))
            filled[paper] += 1
            loads[reviewer] += 1
    return taken


def main(folder: Path, submissions: int, reviewers: int) -> None:
    write_conference(folder, submissions, reviewers)
    command = ["assign", "submissions.xlsx", "committee.xlsx", "--papers", "papers.csv", "-O", "out.xlsx"]
    store = f"--store=sqlite:///{folder}/store.db"
    subprocess.run([sys.executable, "-m", "researcher_crawler", *command, store], cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(
        f"{submissions} papers, {reviewers} reviewers: {used.ru_utime + used.ru_stime:.1f} s, {peak:.0f} MB"
    )
    rows = read_table(folder / "out.xlsx", {"fit": (), "load": ()}, ["fit"])
    ours = [float(row["fit"]) for row in rows]
    for method, fits in {
        "assign": ours,
        "greedy": greedy(folder, max(int(row["load"]) for row in rows)),
    }.items():
        print(f"{method:8}{len(fits)} of {submissions * PER_PAPER} slots, total fit {sum(fits):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--submissions", type=int, default=300)
    parser.add_argument("--reviewers", type=int, default=150)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), **vars(parser.parse_args()))
