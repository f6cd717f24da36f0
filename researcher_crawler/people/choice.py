"""Choose the one page that we give an editor, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from researcher_crawler.people.facts import Facts
from researcher_crawler.people.identity import Identity
from researcher_crawler.people.records import Person

THEIRS = 0.7
SURELY_THEIRS = 0.85
PERHAPS_THEIRS = 0.15


@dataclass(frozen=True, slots=True)
class Candidate:
    url: str
    probability: float  # that it is a profile
    log_odds: float
    identity: Identity
    facts: Facts


@dataclass(frozen=True, slots=True)
class Choice:
    status: Literal["found", "unsure", "not_found"]
    ranked: list[Candidate]  # all, best first
    best: Candidate | None  # only when found
    doubtful: Candidate | None  # only when unsure


def choose(person: Person, candidates: Sequence[Candidate], threshold: float) -> Choice:
    """Return the person's own, current profile, if one of the pages is that beyond reasonable doubt."""
    ranked = sorted(candidates, key=lambda c: (-_standing(c, threshold), -c.log_odds, c.url))
    if ranked and _standing(ranked[0], threshold) == 2:
        return Choice("found", ranked, ranked[0], None)
    if ranked and _standing(ranked[0], threshold) == 1:
        return Choice("unsure", ranked, None, ranked[0])
    return Choice("not_found", ranked, None, None)


def is_sure(person: Person, candidates: Sequence[Candidate], threshold: float) -> bool:
    """Tell whether more pages are unlikely to better the choice."""
    best = choose(person, candidates, threshold).best
    return best is not None and best.identity.probability >= SURELY_THEIRS


def _standing(candidate: Candidate, threshold: float) -> int:
    if candidate.probability < threshold:
        return 0
    return (candidate.identity.probability >= THEIRS) + (candidate.identity.probability >= PERHAPS_THEIRS)
