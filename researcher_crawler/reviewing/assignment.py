"""Assign a conference's submissions to its committee."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from classifier.errors import InputError
from researcher_crawler.library.paper_lists import Submission
from researcher_crawler.people.records import Paper
from researcher_crawler.reviewing.panels import ALTERNATES, PANEL_SIZE, Candidate
from researcher_crawler.reviewing.pool import COAUTHOR_YEARS, Pool
from researcher_crawler.reviewing.solver import best_assignment
from researcher_crawler.store.base import Store
from researcher_crawler.store.roster import Member

MOST_PAIRS = 10_000_000


@dataclass(frozen=True, slots=True)
class Slate:
    """One submission's reviewers. A candidate's load is their number of papers in this assignment."""

    submission: Submission
    reviewers: list[Candidate]
    alternates: list[Candidate]
    unfilled: int
    cause: str  # of unfilled slots: "full load", or "too few without a conflict"


@dataclass(frozen=True, slots=True)
class Workload:
    member: Member
    papers: int
    cap: int
    is_known: bool  # whether we have any paper or keyword of theirs, without which their fit is 0


@dataclass(frozen=True, slots=True)
class Assignment:
    slates: list[Slate]
    workloads: list[Workload]


def _caps(committee: Sequence[Member], usual: int) -> list[int]:
    return [0 if each.excluded else usual if each.max_load is None else each.max_load for each in committee]


def _even_load(committee: Sequence[Member], papers: int, per_paper: int) -> int:
    """Return the lowest cap that offers enough reviews."""
    enough = (
        usual
        for usual in range(1, papers)
        if sum(min(cap, papers) for cap in _caps(committee, usual)) >= papers * per_paper
    )
    return next(enough, papers)


def assign(
    store: Store,
    submissions: Sequence[Submission],
    committee: Sequence[Member],
    papers: Sequence[Paper] | None = None,
    *,
    per_paper: int = PANEL_SIZE,
    max_load: int | None = None,
    coauthor_years: int = COAUTHOR_YEARS,
) -> Assignment:
    """Give each submission `per_paper` reviewers without a conflict, with the greatest total fit.

    Members are known by their keywords, and by their `papers` or else those in the store. Without
    `max_load`, the cap is the lowest that leaves no slot unfilled for want of capacity.
    """
    if len(submissions) * len(committee) > MOST_PAIRS:
        raise InputError(
            f"Submissions times members is over the limit of {MOST_PAIRS:,}; assign each track apart"
        )
    pool = Pool(store, papers, only=committee)
    fits = np.array([pool.matcher.fits(submission.manuscript) for submission in submissions])
    checkers = [pool.checker(submission, coauthor_years) for submission in submissions]

    @cache
    def is_allowed(paper: int, reviewer: int) -> bool:
        return not checkers[paper].check(pool.experts[reviewer]).found

    def others(paper: int) -> Iterator[int]:
        """Yield those who could take a paper but for their load, best first."""
        ranked = np.argsort(-fits[paper], kind="stable").tolist()
        return (each for each in ranked if caps[each] and not chosen[paper, each] and is_allowed(paper, each))

    def open_slots() -> list[int]:
        return np.flatnonzero(chosen.sum(axis=1) < per_paper).tolist()

    usual = _even_load(committee, len(submissions), per_paper) if max_load is None else max_load
    caps = _caps(committee, usual)
    chosen = best_assignment(fits.astype(float), per_paper, caps, is_allowed)
    while max_load is None and any(
        committee[each].max_load is None for paper in open_slots() for each in others(paper)
    ):
        usual += 1
        caps = _caps(committee, usual)
        chosen = best_assignment(fits.astype(float), per_paper, caps, is_allowed)
    loads = chosen.sum(axis=0).tolist()

    def slate(paper: int, submission: Submission) -> Slate:
        own = sorted(np.flatnonzero(chosen[paper]).tolist(), key=lambda each: -fits[paper, each])
        places = [*own, *islice(others(paper), ALTERNATES)]
        matches = pool.matcher.explained(submission.manuscript, fits[paper], places)
        people = [
            Candidate(match, checkers[paper].check(match.expert), load=loads[place])
            for place, match in zip(places, matches, strict=True)
        ]
        unfilled = per_paper - len(own)
        cause = (
            "" if not unfilled else "full load" if len(places) > len(own) else "too few without a conflict"
        )
        return Slate(submission, people[: len(own)], people[len(own) :], unfilled, cause)

    return Assignment(
        [slate(paper, submission) for paper, submission in enumerate(submissions)],
        [
            Workload(member, load, cap, bool(expert.papers or expert.interests))
            for member, expert, load, cap in zip(committee, pool.experts, loads, caps, strict=True)
        ],
    )
