"""How well `match` ranks people, beside rerun baselines; and its time and memory on large lists.

python -m benchmarks.matching [--tuning]      --tuning: only splits cut from the earlier parts
python -m benchmarks.matching --size 100000
"""

import argparse
import csv
import gzip
import json
import random
import statistics
import sys
import tempfile
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, product
from pathlib import Path

import numpy as np

from classifier.tokens import tagger
from researcher_crawler.library.paper_lists import read_paper_list
from researcher_crawler.library.records import Manuscript
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.reviewing.experts import Expert, experts_from_papers
from researcher_crawler.reviewing.matching import Matcher

DATA = Path(__file__).resolve().parents[2] / "shared" / "benchmarks"
RESAMPLES = 2000

Split = tuple[list[Paper], list[Paper]]


def records(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def venue(prefix: str) -> list[Paper]:
    return [
        Paper(
            record["title"],
            tuple(Author(each["name"], affiliation=each["affiliation"] or "") for each in record["authors"]),
            record["year"],
            abstract=record["abstract"] or "",
        )
        for record in records(DATA / "japanese-papers" / "papers.jsonl.gz")
        if record["id"].startswith(prefix)
    ]


def split_after(papers: list[Paper], year: int) -> Split:
    return [each for each in papers if each.year <= year], [
        each for each in papers if year < each.year <= year + 2
    ]


def split_by_first_author(papers: list[Paper], folds: int = 8) -> Iterator[Split]:
    """Hold out all of somebody's first-authored papers at once, as next year's students are new."""
    firsts = [identity(paper.authors[0].name) for paper in papers]
    names = sorted(set(firsts))
    random.Random(0).shuffle(names)
    for start in range(folds):
        held = set(names[start::folds])
        yield (
            [paper for paper, first in zip(papers, firsts, strict=True) if first not in held],
            [paper for paper, first in zip(papers, firsts, strict=True) if first in held],
        )


def splits(tuning: bool) -> dict[str, list[Split]]:
    nlp, wiss = split_after(venue("nlp"), 2025), venue("wiss")
    if not tuning:
        return {"NLP": [nlp], "WISS": [split_after(wiss, 2022)]}
    return {
        "NLP": list(split_by_first_author(nlp[0])),
        "WISS": [split_after(wiss, year) for year in range(2008, 2021, 2)],
    }


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def identity(name: str) -> str:
    """The benchmark's own idea of one person, which folds less than ours."""
    return "".join(fold(name).split())


def names_of(paper: Paper) -> set[str]:
    return {identity(author.name) for author in paper.authors}


def interval(top: list[float], bottom: list[float] | None = None) -> str:
    """Return sum(top) / sum(bottom), or the mean, with a 95% interval from resampling the entries."""
    above, below = np.array(top, float), np.array(bottom or [1] * len(top), float)
    drawn = np.random.default_rng(0).integers(len(top), size=(RESAMPLES, len(top)))
    low, high = np.percentile(above[drawn].sum(1) / below[drawn].sum(1), [2.5, 97.5])
    return f"{above.sum() / below.sum():.3f} ({low:.3f} to {high:.3f})"


def as_query(paper: Paper) -> Manuscript:
    """Return a paper without its authors."""
    return Manuscript("query", paper.title, paper.abstract)


def ours(earlier: list[Paper], queries: list[Paper]) -> Iterator[list[str]]:
    matcher = Matcher(experts_from_papers(earlier))
    names = np.array([identity(expert.name) for expert in matcher.experts])
    for query in queries:
        fits = matcher.fits(as_query(query))
        yield names[np.argsort(-fits, kind="stable")].tolist()


def nouns(text: str) -> list[str]:
    return [
        word.surface for word in tagger()(text) if word.feature.pos1 == "名詞" and word.feature.pos2 != "数詞"
    ]


def baseline(centroid: bool, **options: object) -> Callable[[list[Paper], list[Paper]], Iterator[list[str]]]:
    def rank(earlier: list[Paper], queries: list[Paper]) -> Iterator[list[str]]:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.preprocessing import MultiLabelBinarizer, normalize

        def texts(papers: list[Paper]) -> list[str]:
            return [fold(f"{paper.title} {paper.abstract}") for paper in papers]

        tfidf, authors = (
            TfidfVectorizer(sublinear_tf=True, **options),
            MultiLabelBinarizer(sparse_output=True),
        )
        profiles = authors.fit_transform(map(names_of, earlier)).T @ tfidf.fit_transform(texts(earlier))
        scores = tfidf.transform(texts(queries)) @ (normalize(profiles) if centroid else profiles).T
        return (authors.classes_[np.argsort(-row, kind="stable")].tolist() for row in scores.toarray())

    return rank


def authorship(tuning: bool) -> None:
    baselines = {
        "NLP": baseline(centroid=True, analyzer="char", ngram_range=(2, 3)),
        "WISS": baseline(centroid=False, analyzer=nouns),
    }
    for name, parts in splits(tuning).items():
        recalls: dict[str, list[float]] = defaultdict(list)
        for method, rank in {"ours": ours, "baseline": baselines[name]}.items():
            reciprocal_ranks = []
            for earlier, later in parts:
                known = set().union(*map(names_of, earlier))
                queries = [paper for paper in later if names_of(paper) & known]
                for query, ranking in zip(queries, rank(earlier, queries), strict=True):
                    right = names_of(query) & known
                    recalls[method].append(len(right.intersection(ranking[:10])) / len(right))
                    reciprocal_ranks.append(
                        next((1 / n for n, each in enumerate(ranking, 1) if each in right), 0)
                    )
            print(
                f"{name:10}{method:10}recall@10 {interval(recalls[method])}  MRR {interval(reciprocal_ranks)}"
            )
        gains = np.subtract(recalls["ours"], recalls["baseline"]).tolist()
        print(f"{name:10}{'gain':10}recall@10 {interval(gains)}  on {len(gains)} queries")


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


def made_up_papers(count: int, people: int) -> Iterator[dict]:
    """Yield papers that mix the halves of real titles and abstracts, with four authors each."""
    real, chance = venue("nlp"), random.Random(count)

    def mixed(field: str) -> str:
        one, other = (getattr(paper, field) for paper in chance.sample(real, 2))
        return one[: len(one) // 2] + other[len(other) // 2 :]

    for number in range(count):
        authors = [{"name": made_up_name(int(people * chance.random() ** 2))} for _ in range(4)]
        year = chance.randrange(2005, 2027)
        yield {
            "id": number + 1,
            "title": mixed("title"),
            "abstract": mixed("abstract"),
            "authors": authors,
            "year": year,
        }


def made_up_name(number: int) -> str:
    return f"架{chr(0x5C71 + number // 500)} {chr(0x82B1 + number % 500)}子"


def size(count: int) -> None:
    import resource

    queries = venue("nlp2026")[:50]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "papers.jsonl"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(
                json.dumps(each, ensure_ascii=False) + "\n" for each in made_up_papers(count, count // 2)
            )
        started = time.process_time()
        matcher = Matcher(experts_from_papers(read_paper_list(path)))
    loaded = time.process_time() - started
    seconds = []
    for query in queries:
        started = time.process_time()
        matcher.match(as_query(query), 10)
        seconds.append(time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )
    print(
        f"{count:,} papers, {len(matcher.experts):,} people: loaded in {loaded:.1f} s; a match takes "
        f"{statistics.median(seconds):.3f} s (longest {max(seconds):.3f} s); peak memory {peak:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--size", type=int)
    arguments = parser.parse_args()
    if arguments.size:
        size(arguments.size)
    else:
        authorship(arguments.tuning)
        if arguments.tuning:
            own_papers()
        else:
            expertise()
