"""F1@10 and speed of the keyword methods and YAKE on Inspec and SemEval-2010.

python -m benchmarks.keyphrases [--tuning] [--methods default,paper] [--japanese]
"""

import argparse
import gzip
import json
import re
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from nltk.stem import PorterStemmer

from classifier.keywords import METHODS, extract_keywords, keyword_profile
from classifier.keywords.matching import agreement

DATA = Path(__file__).parent.parent.parent / "shared" / "benchmarks" / "keyphrases"
JAPANESE_PAPERS = DATA.parent / "japanese-papers" / "papers.jsonl.gz"
SETS = {"Inspec": "inspec-test.jsonl.gz", "SemEval": "semeval2010-test.jsonl.gz"}
# More than ten, since phrases that stem alike count once.
ASKED = 20
PAPERS_A_PROFILE = 15  # as in the experiment of Matsuyama et al.
# Drawn at random from the ANLP abstracts in Japanese that were not read while tuning.
JUDGED = """
2026-C9-4 2026-Q7-1 2026-C6-5 2026-B4-4 2025-C3-4 2026-TS3-11 2025-P8-2 2025-A8-6 2025-D2-3 2025-Q4-8
2025-Q10-14 2026-P8-12 2026-Q9-2 2026-C6-17 2025-Q3-23 2026-B7-13 2025-A2-4 2026-P8-4 2026-P9-15 2025-Q4-20
2026-B9-21 2025-C5-3 2026-TS2-8 2026-Q4-22 2025-P1-4 2025-A2-6 2025-C1-2 2026-P9-19 2026-TS2-4 2026-Q9-10"""

Record = dict[str, Any]
stem = cache(PorterStemmer().stem)


def read(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def records(name: str, tuning: bool) -> list[Record]:
    """Return the even-numbered records, for tuning, or the odd-numbered, for the report."""
    return read(DATA / SETS[name])[0 if tuning else 1 :: 2]


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text))


def forms(phrase: str) -> tuple[str, str]:
    """Return a phrase's stems, with its hyphenated words stemmed in parts and whole."""
    words = re.findall(r"[^\W_]+(?:-[^\W_]+)*", phrase.lower())
    return " ".join(map(stem, _spaced(phrase.lower()).split())), _spaced(" ".join(map(stem, words)))


def f1_at_10(phrases: Sequence[str], gold: Sequence[Sequence[str]]) -> float:
    distinct: dict[str, set[str]] = {}
    for in_parts, whole in map(forms, phrases):
        distinct.setdefault(in_parts, {in_parts, whole})
    unhit = [set(map(_spaced, accepted)) for accepted in gold]
    for predicted in list(distinct.values())[:10]:
        if hit := next((accepted for accepted in unhit if accepted & predicted), None):
            unhit.remove(hit)
    return 2 * (len(gold) - len(unhit)) / (10 + len(gold))


def extractor(method: str) -> Callable[[str, str], list[str]]:
    if method == "yake":
        import yake

        extract = yake.KeywordExtractor(n=3, top=ASKED).extract_keywords
        return lambda title, text: [phrase for phrase, _ in extract(f"{title}. {text}")]
    return lambda title, text: [found.phrase for found in keyword_profile([(title, text)], ASKED, method)]


def print_profiles(papers: Sequence[Record]) -> None:
    """Take each 15 papers for a person's collection, and their indexers' phrases for that person's own."""
    starts = range(0, len(papers) - PAPERS_A_PROFILE + 1, PAPERS_A_PROFILE)
    print("\n| Method | Precision | Coverage |\n|---|---|---|")
    for method in METHODS:
        scores = []
        for collection in (papers[start : start + PAPERS_A_PROFILE] for start in starts):
            profile = keyword_profile([(paper["title"], paper["text"]) for paper in collection], 20, method)
            own = [phrase for paper in collection for phrase in paper["keyphrases"]]
            scores.append(agreement([found.phrase for found in profile], own))
        precision, coverage = mean(s.precision for s in scores), mean(s.coverage for s in scores)
        print(f"| {method} | {precision:.2f} | {coverage:.2f} |")


def print_japanese() -> None:
    for paper in read(JAPANESE_PAPERS):
        if paper["id"].removeprefix("nlp") in JUDGED.split():
            keywords = extract_keywords(paper["title"], paper["abstract"], 10)
            print(paper["id"], *(found.phrase for found in keywords), sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the even-numbered records")
    parser.add_argument("--methods", default=",".join([*METHODS, "yake"]))
    parser.add_argument("--japanese", action="store_true", help="print the keywords of 30 abstracts, to read")
    arguments = parser.parse_args()
    if arguments.japanese:
        print_japanese()
        return
    print("| Set | Method | F1@10 (95% interval) | Papers a CPU second |\n|---|---|---|---|")
    for name in SETS:
        papers = records(name, arguments.tuning)
        for method in arguments.methods.split(","):
            extract = extractor(method)
            start = time.process_time()
            found = [extract(paper["title"], paper["text"]) for paper in papers]
            speed = len(papers) / (time.process_time() - start)
            scores = [100 * f1_at_10(best, paper["stems"]) for best, paper in zip(found, papers, strict=True)]
            margin = 1.96 * stdev(scores) / len(scores) ** 0.5
            print(f"| {name} | {method} | {mean(scores):.1f} ± {margin:.1f} | {speed:,.1f} |")
    print_profiles(records("Inspec", arguments.tuning))


if __name__ == "__main__":
    main()
