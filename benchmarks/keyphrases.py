"""F1@10 and speed of the keyword methods and YAKE on Inspec and SemEval-2010.

python -m benchmarks.keyphrases [--tuning] [--methods default,paper]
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

from classifier.keywords import METHODS, keyword_profile

DATA = Path(__file__).parent.parent.parent / "shared" / "benchmarks" / "keyphrases"
SETS = {"Inspec": "inspec-test.jsonl.gz", "SemEval": "semeval2010-test.jsonl.gz"}
# More than ten, since phrases that stem alike count once.
ASKED = 20

Record = dict[str, Any]
stem = cache(PorterStemmer().stem)


def records(name: str, tuning: bool) -> list[Record]:
    """Return the even-numbered records, for tuning, or the odd-numbered, for the report."""
    with gzip.open(DATA / SETS[name], "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines][0 if tuning else 1 :: 2]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the even-numbered records")
    parser.add_argument("--methods", default=",".join([*METHODS, "yake"]))
    arguments = parser.parse_args()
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


if __name__ == "__main__":
    main()
