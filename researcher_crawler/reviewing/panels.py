"""From a ranking to a shortlist, and from the shortlist to reviewers who are independent of each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Literal

from researcher_crawler.library.paper_lists import Submission
from researcher_crawler.people.institutions import same_institution
from researcher_crawler.people.names import is_person, same_name
from researcher_crawler.reviewing.conflicts import Conflicts
from researcher_crawler.reviewing.experts import Expert
from researcher_crawler.reviewing.matching import Match, best_first
from researcher_crawler.reviewing.name_index import NameIndex
from researcher_crawler.reviewing.pool import COAUTHOR_YEARS, Pool
from researcher_crawler.store.invitations import (
    OPEN,
    SEATED,
    Invitation,
    Status,
    commitments,
    load_invitations,
    number_key,
)

PANEL_SIZE = 3
ALTERNATES = 3
# A large laboratory can fill the first thirty places with its students and the authors' co-authors.
LONGEST_SHORTLIST = 4  # times the usual length
MOST_TRIES = 10_000  # sets of people; without a limit, a hopeless search would take exponential time

Obstacle = Literal["conflict", "student", "excluded", "declined", "unavailable", "full load"]


@dataclass(frozen=True, slots=True)
class Rules:
    size: int = PANEL_SIZE
    candidates: int = 30
    coauthor_years: int = COAUTHOR_YEARS
    max_load: int = 3  # open reviews, unless the roster gives a member's own limit
    students: bool = False  # whether students may review


@dataclass(frozen=True, slots=True)
class Candidate:
    match: Match
    conflicts: Conflicts
    obstacles: tuple[Obstacle, ...] = ()  # why they are not proposed
    status: Status | None = None  # on this manuscript
    load: int = 0  # open reviews of other manuscripts
    unavailable_until: str = ""

    @property
    def expert(self) -> Expert:
        return self.match.expert


@dataclass(frozen=True, slots=True)
class Panel:
    members: list[Candidate]  # those already asked come first; fewer than wanted if no more are independent
    alternates: list[Candidate]  # each is independent of all the members, so can replace any


def _candidate(
    match: Match, conflicts: Conflicts, invitations: list[Invitation], number: str, rules: Rules
) -> Candidate:
    expert = match.expert
    here = [each for each in invitations if number_key(each.number) == number_key(number)]
    status = here[-1].status if here else None
    load = len({number_key(each.number) for each in invitations if each.status in OPEN and each not in here})
    until = max((each.until for each in invitations), default="")
    own_limit = expert.member and expert.member.max_load
    obstacles: dict[Obstacle, bool] = {
        "conflict": conflicts.found,
        "student": expert.seniority in ("student", "likely student") and not rules.students,
        "excluded": any(member.excluded for member in expert.on_roster),
        "declined": status == "declined",
        "unavailable": bool(until),
        "full load": load >= (own_limit if isinstance(own_limit, int) else rules.max_load),
    }
    return Candidate(
        match, conflicts, tuple(name for name, holds in obstacles.items() if holds), status, load, until
    )


def shortlist(pool: Pool, submission: Submission, rules: Rules = Rules()) -> list[Candidate]:
    """Return the best-fitting people but the authors, and all who were already asked, best first.

    The list grows beyond its usual length until it holds a panel and its alternates.
    """
    manuscript, checker = submission.manuscript, pool.checker(submission, rules.coauthor_years)
    # An absence counts only while it lasts, and `commitments` has those that do.
    asked = [each for each in load_invitations(pool.store, manuscript.id) if each.status != "unavailable"]
    by_name = NameIndex((each.name, each) for each in dict.fromkeys([*commitments(pool.store), *asked]))

    def judged(match: Match) -> Candidate:
        invitations = sorted(by_name.find(*match.expert.names), key=lambda each: each.recorded_at)
        return _candidate(match, checker.check(match.expert), invitations, manuscript.id, rules)

    fits = pool.matcher.fits(manuscript)
    namesakes = {each.name: pool.places_of(each.name) for each in asked}
    known = {max(places, key=fits.item) for places in namesakes.values() if places}
    taken = set(chain(*namesakes.values()))
    others = (
        place
        for place in best_first(fits)
        if place not in taken
        and is_person(pool.experts[place].name)
        and not checker.is_author(pool.experts[place])
    )
    candidates = [judged(Match(Expert(name), 0, (), ())) for name, places in namesakes.items() if not places]
    apart: list[Expert] = []
    for match in pool.matcher.explained(manuscript, fits, chain(sorted(known), others)):
        candidates.append(candidate := judged(match))
        if not candidate.obstacles and not any(are_close(match.expert, each) for each in apart):
            apart.append(match.expert)
        wanted = rules.candidates * (1 if len(apart) >= rules.size + ALTERNATES else LONGEST_SHORTLIST)
        if len(candidates) >= max(wanted, len(asked)):
            break
    return sorted(candidates, key=lambda candidate: -candidate.match.fit)


def _free(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [each for each in candidates if not each.obstacles and each.status not in SEATED]


def are_close(a: Expert, b: Expert) -> bool:
    """Tell whether two people are of one group: they share an institution, or a paper of any age."""
    is_colleague = any(same_institution(here, there) for here in a.affiliations for there in b.affiliations)
    return (
        is_colleague
        or same_name(a.name, b.name)
        or bool(a.bylines.find(*b.names) or b.bylines.find(*a.names))
    )


def _join(members: Sequence[Candidate], others: Sequence[Candidate], wanted: int) -> list[Candidate]:
    """Return `wanted` of `others`, close neither to the members nor to each other; or as many as there are.

    The best fit goes first, but is given up if that is the only way to fill the places.
    """
    free = [one for one in _free(others) if not any(are_close(one.expert, each.expert) for each in members)]
    clash = cache(lambda one, other: are_close(free[one].expert, free[other].expert))

    def grown(chosen: list[int], rest: list[int]) -> Iterator[list[int]]:
        yield chosen
        for n, place in enumerate(rest):
            yield from grown([*chosen, place], [other for other in rest[n + 1 :] if not clash(place, other)])

    largest: list[int] = []
    for chosen in islice(grown([], list(range(len(free)))), MOST_TRIES):
        largest = max(largest, chosen, key=len)
        if len(largest) >= wanted:
            break
    return [free[place] for place in largest]


def choose_panel(candidates: Sequence[Candidate], size: int = PANEL_SIZE) -> Panel:
    """Keep those already asked, and fill the other places from different groups."""
    seated = [each for each in candidates if each.status in SEATED]
    members = [*seated, *_join(seated, candidates, size - len(seated))]
    return Panel(members, _join(members, candidates, ALTERNATES))


def next_candidate(candidates: Sequence[Candidate], size: int = PANEL_SIZE) -> Candidate | None:
    """Return whom to ask next: for an empty place on the panel, or else as one more."""
    panel = choose_panel(candidates, size)
    return next(iter(_free([*panel.members, *panel.alternates])), None)
