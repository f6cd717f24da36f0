"""Rank people by how well their papers fit a manuscript.

Adding up a person's cosines rewards whoever has written most on the field's commonplaces. So we first ask
which mixture of the nearest papers comes closest to the manuscript (a ridge regression). Papers that say
the same thing then share one weight, and the only paper on some aspect of it keeps a weight of its own.
People are credited with the weights of their papers. docs/reviewing.md says how the constants were chosen.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from researcher_crawler.people.records import Manuscript, Paper
from researcher_crawler.reviewing.experts import Expert, leads
from researcher_crawler.reviewing.terms import Phrases
from researcher_crawler.reviewing.vectors import Scores, Vectors

NEAREST_PAPERS = 300
RIDGE = 2
WEIGHT_POWER = 1.25
COSINE_SHARE = 0.05  # It orders the many people who have no paper in the mixture.
HALF_LIFE_YEARS = 5
ACTIVITY_HALF_LIFE_YEARS = 3
ACTIVITY_POWER = 0.5
OLDEST_AGE = 30
LAST_AUTHOR_CREDIT = 1.5
TEAM_POWER = 0.25
OUTPUT_POWER = 0.1
LEAST_MEAN_COSINE = 0.01  # Without it, one stray word in common would make a good fit.
HALF_FIT = 0.03  # the credit that is shown as a fit of 0.5
TEXT_CHARACTERS = 3000  # an abstract and an introduction
PAPERS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Match:
    expert: Expert
    fit: float  # from 0 to 1; no probability
    phrases: tuple[str, ...]  # those of the manuscript that their nearest papers use
    papers: tuple[Paper, ...]  # nearest first


def best_first(scores: Scores) -> list[int]:
    """Return the places of the scores above zero. Ties keep their order."""
    places: list[int] = np.argsort(-scores, kind="stable").tolist()
    return places[: np.count_nonzero(scores > 0)]


def _content(paper: Paper) -> tuple[str, str, str]:
    return paper.title, paper.english_title, paper.abstract


def _text(title: str, english_title: str, rest: str) -> str:
    return f"{title[:TEXT_CHARACTERS]}\n{english_title[:TEXT_CHARACTERS]}\n" * 2 + rest[:TEXT_CHARACTERS]


def _works(expert: Expert) -> tuple[Paper, ...]:
    """Stated interests count as one more paper."""
    return (*expert.papers, Paper("\n".join(expert.interests))) if expert.interests else expert.papers


def _credits(expert: Expert, latest_year: int) -> Iterator[float]:
    """Yield how much each of somebody's works says of them today.

    Whoever has published year after year, and lately, is still in the field; most who wrote once have left.
    """
    works = _works(expert)
    ages = [min(latest_year - (paper.year or latest_year), OLDEST_AGE) for paper in works]
    activity = sum(0.5 ** (age / ACTIVITY_HALF_LIFE_YEARS) for age in set(ages))
    standing = activity**ACTIVITY_POWER * max(len(expert.papers), 1) ** -OUTPUT_POWER
    for paper, age in zip(works, ages, strict=True):
        role = LAST_AUTHOR_CREDIT if leads(expert.name, paper) else 1
        yield standing * role * max(len(paper.authors), 1) ** -TEAM_POWER * 0.5 ** (age / HALF_LIFE_YEARS)


class Matcher:
    """Some people's papers, made ready for any number of manuscripts."""

    def __init__(self, experts: Sequence[Expert]) -> None:
        self.experts = experts
        latest_year = max((paper.year or 0 for expert in experts for paper in expert.papers), default=0)
        places: dict[tuple[str, str, str], int] = {}
        columns: list[int] = []
        credits: list[float] = []
        starts = [0]
        for expert in experts:
            columns += (places.setdefault(_content(paper), len(places)) for paper in _works(expert))
            credits += _credits(expert, latest_year)
            starts.append(len(columns))
        self._credits = sparse.csr_array((credits, columns, starts), (len(experts), len(places)), np.float32)
        self._vectors = Vectors(_text(*content) for content in places)

    def _cosines(self, manuscript: Manuscript) -> Scores:
        rest = "\n".join((*manuscript.keywords, manuscript.text or manuscript.abstract))
        return self._vectors.cosines(_text(manuscript.title, manuscript.english_title, rest))

    def _weights(self, cosines: Scores) -> Scores:
        if not cosines.any():
            return cosines
        nearest = np.sort(np.argsort(-cosines, kind="stable")[:NEAREST_PAPERS])
        rows = self._vectors.rows(nearest)
        columns = rows.T
        # By conjugate gradients, which is several times quicker than forming the cosines among the papers.
        system = LinearOperator(
            (len(nearest),) * 2, lambda x: rows @ (columns @ x) + RIDGE * x, dtype=np.float32
        )
        mixture, _ = cg(system, cosines[nearest], rtol=1e-4)
        weights: Scores = COSINE_SHARE * cosines**3
        weights[nearest] += np.maximum(mixture, 0) ** WEIGHT_POWER
        # A manuscript of commonplaces is near to everybody, so nearness to it says less.
        weights /= np.sqrt(cosines.mean() + LEAST_MEAN_COSINE)
        return weights

    def fits(self, manuscript: Manuscript) -> Scores:
        """Return each expert's fit, in their order. The manuscript's authors play no part."""
        credit: Scores = self._credits @ self._weights(self._cosines(manuscript))
        return credit / (credit + HALF_FIT)

    def explained(self, manuscript: Manuscript, fits: Scores, places: Iterable[int]) -> Iterator[Match]:
        """Yield the experts at `places`, each with the reasons for their fit."""
        cosines, phrases = self._cosines(manuscript), Phrases(manuscript)
        for place in places:
            expert, (start, end) = self.experts[place], self._credits.indptr[place : place + 2]
            own, works = cosines[self._credits.indices[start:end]], _works(expert)
            nearest = best_first(own)[:PAPERS_SHOWN]
            shared = phrases.used_in(_text(*_content(works[n])) for n in nearest)
            papers = tuple(works[n] for n in nearest if n < len(expert.papers))
            yield Match(expert, round(float(fits[place]), 6), shared, papers)

    def match(self, manuscript: Manuscript, top: int) -> list[Match]:
        """Return the best of the experts whose work has anything in common with the manuscript."""
        fits = self.fits(manuscript)
        return list(self.explained(manuscript, fits, best_first(fits)[:top]))
