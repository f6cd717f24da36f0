"""How well `match` ranks people, beside rerun baselines; and its time and memory on large lists.

python -m benchmarks.matching [--tuning]      --tuning: only splits cut from the earlier parts
python -m benchmarks.matching --size 100000
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.expertise import expertise, own_papers
from benchmarks.paper_sets import (
    as_query,
    fold,
    identity,
    interval,
    made_up_papers,
    names_of,
    splits,
    venue,
)
from classifier.tokens import tagger
from researcher_crawler.library.paper_lists import read_paper_list
from researcher_crawler.people.records import Paper
from researcher_crawler.reviewing.experts import experts_from_papers
from researcher_crawler.reviewing.matching import Matcher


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
