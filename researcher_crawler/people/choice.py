"""Choose the one page that we give an editor, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from researcher_crawler.people.addresses import folder_of, host_and_path, is_index, is_side_page
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.identity import Identity
from researcher_crawler.people.institutions import different_institutions, same_institution
from researcher_crawler.people.names import in_japanese
from researcher_crawler.people.records import Person

# Identity: a name alone reaches the first, and needs an institution, an id or co-authors to reach the second.
THEIRS = 0.7
SURELY_THEIRS = 0.95
PERHAPS_THEIRS = 0.15
SURELY_A_PROFILE = 0.9
PERHAPS_A_PROFILE = 0.1

# With a good page in hand, a better one is seldom further down than this many pages.
_PATIENCE = 4
_EVEN_ODDS, _WORTH_BEARING_OUT = 0.5, 0.2
_NO, _DOUBTFUL, _YES = range(3)
# Past this, more log-odds mean a longer page and not a better one; the paper's filter reaches hundreds.
_ENOUGH_LOG_ODDS = 4.0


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
    standings = {id(c): _standing(c, _how_surely_theirs(c, candidates), threshold) for c in candidates}
    newest = max((c.facts.last_year or 0 for c in candidates if c.identity.probability >= THEIRS), default=0)
    ranked = sorted(
        candidates, key=lambda c: (-standings[id(c)], -_merit(person, c, newest), -c.log_odds, c.url)
    )
    if not ranked or standings[id(ranked[0])] == _NO:
        return Choice("not_found", ranked, None, None)
    first, *others = ranked
    rivals = (other for other in others if standings[id(other)] == _YES and _may_be_namesakes(first, other))
    if standings[id(first)] == _DOUBTFUL or any(rivals):
        return Choice("unsure", ranked, None, first)
    return Choice("found", ranked, first, None)


def is_sure(person: Person, candidates: Sequence[Candidate], threshold: float) -> bool:
    """Tell whether more pages are unlikely to better the choice."""
    best = choose(person, candidates, threshold).best
    if best is None or best.facts.is_outdated:
        return False
    is_theirs = best.identity.probability >= SURELY_THEIRS
    is_a_profile = best.probability >= SURELY_A_PROFILE
    is_complete = best.facts.affiliation and best.facts.position and _is_in_their_script(person, best)
    if is_theirs and is_a_profile and is_complete:
        return True
    return is_a_profile and len(candidates) >= (_PATIENCE if is_theirs else 2 * _PATIENCE)


def _how_surely_theirs(candidate: Candidate, candidates: Sequence[Candidate]) -> float:
    """Return the page's identity, or its neighbour's: a CV on somebody's own site often has no name on it."""
    if not candidate.facts.name and candidate.probability >= SURELY_A_PROFILE:
        for other in candidates:
            if (
                other.identity.probability >= SURELY_THEIRS
                and is_index(other.url)
                and folder_of(other.url) == folder_of(candidate.url)
                and same_institution(other.facts.affiliation, candidate.facts.affiliation)
            ):
                return max(candidate.identity.probability, THEIRS)
    return candidate.identity.probability


def _standing(candidate: Candidate, theirs: float, threshold: float) -> int:
    facts = candidate.facts
    if theirs < PERHAPS_THEIRS:
        return _NO
    is_under = candidate.probability <= threshold and candidate.probability < 1
    if is_under and not _is_borne_out(candidate, threshold):
        return _DOUBTFUL if theirs >= THEIRS and candidate.probability >= PERHAPS_A_PROFILE else _NO
    # Every page of a personal site bears its owner's name, and filters take some of them for profiles.
    says_who = facts.affiliation or facts.position or theirs > 0.995
    if is_side_page(candidate.url) or not says_who:
        return _DOUBTFUL
    return _YES if theirs >= THEIRS else _DOUBTFUL


def _is_borne_out(candidate: Candidate, threshold: float) -> bool:
    """Tell whether a page that the filter doubts gives their name, institution and post, as a profile does.

    The filter does not know whom we look for. But somebody who asks for more than even odds is given them.
    """
    facts = candidate.facts
    return (
        threshold <= _EVEN_ODDS
        and candidate.probability >= _WORTH_BEARING_OUT
        and candidate.identity.probability >= SURELY_THEIRS
        and bool(facts.name and facts.affiliation and facts.position)
    )


def _merit(person: Person, candidate: Candidate, newest_year: int) -> float:
    facts = candidate.facts
    return (
        12 * min(candidate.identity.probability, SURELY_THEIRS)
        + 3 * (candidate.identity.probability >= SURELY_THEIRS)
        + max(min(candidate.log_odds, _ENOUGH_LOG_ODDS), -_ENOUGH_LOG_ODDS)
        + 1.0 * _is_in_their_script(person, candidate)
        + 1.0 * bool(facts.position)
        + 0.5 * bool(facts.affiliation)
        - 3.0 * facts.is_outdated
        - 0.3 * min(max(newest_year - (facts.last_year or newest_year), 0), 5)
    )


def _is_in_their_script(person: Person, candidate: Candidate) -> bool:
    return in_japanese(candidate.facts.name) or not in_japanese(person.name)


def _may_be_namesakes(first: Candidate, other: Candidate) -> bool:
    """Tell whether two pages with the name are at two institutions, with nothing to choose between them."""
    return (
        first.identity.probability < SURELY_THEIRS
        and host_and_path(first.url)[0] != host_and_path(other.url)[0]
        and different_institutions(first.facts.affiliation, other.facts.affiliation)
    )
