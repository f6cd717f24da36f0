"""The English part of `benchmarks.matching`: does fit follow researchers' ratings of their own expertise?"""

import csv
import json
from collections import defaultdict
from itertools import combinations, product

import numpy as np

from benchmarks.paper_sets import DATA, as_query, interval, records
from researcher_crawler.people.records import Paper
from researcher_crawler.reviewing.experts import Expert
from researcher_crawler.reviewing.matching import Matcher


def english_data() -> tuple[dict[str, Paper], list[dict]]:
    folder = DATA / "expertise"
    papers = {
        each["id"]: Paper(each["title"], abstract=each["abstract"] or "")
        for each in records(folder / "papers.jsonl.gz")
    }
    return papers, list(map(json.loads, (folder / "reviewers.jsonl").read_text("utf-8").splitlines()))


def own_papers(folds: int = 3) -> None:
    """Without any rating: how often a stranger's paper fits a reviewer better than their own, held out.

    The strangers are not in the pool. If they were, a method could gain by seeing that a paper is theirs.
    """
    papers, reviewers = english_data()
    profiles = [set().union(*reviewer["draws"]) for reviewer in reviewers]
    keys = sorted(set().union(*profiles))
    costs, counts = np.zeros(len(profiles)), np.zeros(len(profiles))
    for paper_fold, reviewer_fold in product(range(folds), repeat=2):
        held = set(keys[paper_fold::folds])
        pool = {n: own for n, own in enumerate(profiles) if n % folds != reviewer_fold}
        matcher = Matcher([Expert("", tuple(map(papers.get, sorted(own - held)))) for own in pool.values()])
        strangers = set(keys).difference(*pool.values())
        fits = {key: matcher.fits(as_query(papers[key])) for key in held | strangers}
        rivals = np.array([fits[key] for key in strangers])
        for place, (n, own) in enumerate(pool.items()):
            for key in own & held:
                costs[n] += (1 + np.sign(rivals[:, place] - fits[key][place]).mean()) / 2
                counts[n] += 1
    print(f"{'English':10}{'ours':10}wrong order {interval(costs.tolist(), counts.tolist())}")


def expertise() -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    papers, reviewers = english_data()
    ratings: dict[str, dict[str, float]] = defaultdict(dict)
    for row in csv.DictReader((DATA / "expertise" / "ratings.csv").read_text("utf-8").splitlines()):
        ratings[row["reviewer"]][row["paper"]] = float(row["expertise"])
    rated = sorted(set().union(*ratings.values()))
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(
        f"{paper.title} {paper.abstract}" for paper in papers.values()
    )
    place = {key: n for n, key in enumerate(papers)}

    def by_ours(profiles: list[list[str]]) -> np.ndarray:
        matcher = Matcher([Expert("", tuple(papers[key] for key in profile)) for profile in profiles])
        return np.array([matcher.fits(as_query(papers[key])) for key in rated])

    def by_centroid(profiles: list[list[str]]) -> np.ndarray:
        sums = [np.asarray(vectors[[place[key] for key in profile]].sum(0))[0] for profile in profiles]
        return vectors[[place[key] for key in rated]] @ normalize(sums).T

    costs = {"ours": np.zeros(len(reviewers)), "baseline": np.zeros(len(reviewers))}
    pairs = [list(combinations(ratings[reviewer["id"]].items(), 2)) for reviewer in reviewers]
    draws = list(zip(*(reviewer["draws"] for reviewer in reviewers), strict=True))
    weights = [len(draws) * sum(abs(a - b) for (_, a), (_, b) in own) for own in pairs]
    for method, score in {"ours": by_ours, "baseline": by_centroid}.items():
        for profiles in draws:
            scores = dict(zip(rated, score(profiles), strict=True))
            for n, own in enumerate(pairs):
                for (one, a), (other, b) in own:
                    costs[method][n] += (
                        abs(a - b) * (1 - np.sign((scores[one][n] - scores[other][n]) * (a - b))) / 2
                    )
    for method, cost in (costs | {"gain": costs["baseline"] - costs["ours"]}).items():
        print(f"{'expertise':10}{method:10}loss {interval(cost.tolist(), weights)}")
