"""The papers on which matching, panels and assignment are measured: real ones, split, and made-up ones."""

import gzip
import json
import random
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from researcher_crawler.people.records import Author, Manuscript, Paper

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
