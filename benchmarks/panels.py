"""Panels for NLP 2026's manuscripts from NLP 2025's authors, and the search terms proposed for them.

python -m benchmarks.panels [--tuning]      --tuning: only splits cut from NLP 2025
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

from benchmarks.paper_sets import (
    Split,
    as_query,
    fold,
    identity,
    interval,
    made_up_papers,
    names_of,
    splits,
    venue,
)
from classifier.keywords import extract_keywords
from researcher_crawler.library.paper_lists import Submission
from researcher_crawler.people.records import Paper
from researcher_crawler.reviewing.matching import best_first
from researcher_crawler.reviewing.panels import choose_panel, shortlist
from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.reviewing.terms import TERMS_PROPOSED, propose_terms
from researcher_crawler.reviewing.vectors import Vectors
from researcher_crawler.store.base import Store
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.researchers import RESEARCHERS, KeptPaper, Researcher, to_document

COMMONPLACE = 0.1  # the share of papers beyond which a term tells nothing


def submission(paper: Paper) -> Submission:
    return Submission(replace(as_query(paper), authors=paper.authors, year=paper.year))


def panels(store: Store, parts: list[Split]) -> None:
    figures: dict[str, list[float]] = defaultdict(list)
    for earlier, later in parts:
        # Judged from the bylines themselves, not by the code under test.
        together = {frozenset(pair) for paper in earlier for pair in combinations(names_of(paper), 2)}
        pool = Pool(store, earlier)
        for paper in later:
            authors = names_of(paper)
            plain = [
                each
                for each in pool.matcher.match(as_query(paper), 50)
                if identity(each.expert.name) not in authors
            ]
            panel = [each.match for each in choose_panel(shortlist(pool, submission(paper))).members]
            for method, people in {"panel": panel, "best three but the authors": plain[:3]}.items():
                names = {identity(each.expert.name) for each in people} - authors
                pairs = {frozenset((one, other)) for one in names for other in names | authors}
                figures[f"three independent people: {method}"].append(
                    len(names) == 3 and not pairs & together
                )
                figures[f"mean fit: {method}"].append(sum(each.fit for each in people) / 3)
    for name, values in sorted(figures.items()):
        print(f"{name:56}{interval(values)}  n={len(values)}")


def terms(parts: list[Split]) -> None:
    """The terms are proposed without any known papers, as on a first run, and sought in the earlier ones."""
    methods = {
        "proposed terms": lambda paper: [term.phrase for term in propose_terms(as_query(paper))],
        "keywords": lambda paper: [
            each.phrase for each in extract_keywords(paper.title, paper.abstract, TERMS_PROPOSED)
        ],
    }
    for method, propose in methods.items():
        proposed, counts = [], defaultdict(list)
        for earlier, later in parts:
            texts = [fold(f"{paper.title}\n{paper.abstract}") for paper in earlier]
            vectors = Vectors(texts)
            for paper in later:
                nearest = set(best_first(vectors.cosines(f"{paper.title}\n{paper.abstract}"))[:10])
                users = [
                    {n for n, text in enumerate(texts) if term in text} for term in map(fold, propose(paper))
                ]
                telling = [each for each in users if 0 < len(each) <= COMMONPLACE * len(texts)]
                proposed.append(len(users))
                counts["in no earlier paper"].append(users.count(set()))
                counts["in some, but at most a tenth"].append(len(telling))
                # Vague words would do well on those two, but seldom find papers on the same subject.
                counts["so, and in one of the ten nearest"].append(
                    sum(bool(each & nearest) for each in telling)
                )
        for name, values in counts.items():
            print(f"{method + ' ' + name:56}{interval(values, proposed)}")


def from_store(store: Store, researchers: int = 10_000, papers_each: int = 20, found: int = 45) -> None:
    """Time a shortlist among the people whom one crawl found, as the web page asks for it."""
    made_up = [
        KeptPaper(
            str(each["id"]),
            f"https://papers.example/{each['id']}",
            each["year"],
            keywords=[keyword.phrase for keyword in extract_keywords(each["title"], top=8)],
            coauthors=[author["name"] for author in each["authors"]],
        )
        for each in made_up_papers(2000, researchers)
    ]
    for number in range(researchers):
        start = number * papers_each % len(made_up)
        own = made_up[start : start + papers_each]
        person = Researcher(
            f"{number:05}", own[0].coauthors[0], given_affiliations=[f"第{number % 50}架空大学"], papers=own
        )
        store.put(RESEARCHERS, [to_document(person)])
    seconds = []
    for number, paper in enumerate(venue("nlp2026")[:30]):
        started = time.process_time()
        pool = Pool(store, ids=[f"{number * found + n:05}" for n in range(found)])
        choose_panel(shortlist(pool, submission(paper)))
        seconds.append(time.process_time() - started)
    print(f"a panel from {found} of {researchers:,} researchers: {statistics.median(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--tuning", action="store_true")
    nlp = splits(parser.parse_args().tuning)["NLP"]
    with tempfile.TemporaryDirectory() as folder, open_store(f"sqlite:///{folder}/store.db") as opened:
        panels(opened, nlp)
        terms(nlp)
        from_store(opened)
