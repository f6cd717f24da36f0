"""The people to choose from, with the records against which their conflicts are checked."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property

from classifier.errors import InputError
from researcher_crawler.library.paper_lists import Submission
from researcher_crawler.people.records import Author, Manuscript, Paper
from researcher_crawler.reviewing.conflicts import ConflictChecker
from researcher_crawler.reviewing.experts import (
    Expert,
    expert_from_store,
    experts_from_papers,
    members_as_experts,
    with_roster,
)
from researcher_crawler.reviewing.matching import Matcher
from researcher_crawler.reviewing.name_index import NameIndex
from researcher_crawler.store.base import Store
from researcher_crawler.store.coauthors import Bibliography, load_bibliography
from researcher_crawler.store.researchers import load_researchers
from researcher_crawler.store.roster import Member, load_roster

COAUTHOR_YEARS = 3


def first_counted_year(manuscript: Manuscript, years: int) -> int:
    """Papers are dated by the year, so three years back from 2027 takes in all of 2024."""
    this_year = datetime.now(UTC).year
    return min(manuscript.year or this_year, this_year) - years


def known_texts(store: Store, ids: Iterable[str] | None = None) -> list[str]:
    """Return what the store holds of each paper, for `propose_terms`."""
    papers = {paper.id: paper for researcher in load_researchers(store, ids) for paper in researcher.papers}
    return ["\n".join((paper.title, *paper.keywords)) for paper in papers.values()]


class Pool:
    def __init__(
        self,
        store: Store,
        papers: Sequence[Paper] | None = None,
        *,
        ids: Iterable[str] | None = None,
        only: Sequence[Member] | None = None,
    ) -> None:
        """Take the authors of `papers`; or else the stored researchers, all or those with `ids`.

        `only` makes the pool those members, whether or not any of their papers is known.
        """
        if only is not None and not only:
            raise InputError("The roster is empty; fill it with `researcher-crawler roster import FILE`")
        self.store = store
        self._listed = experts_from_papers(papers or ())
        self._latest_listed_year = max((paper.year or 0 for paper in papers or ()), default=0)
        known = self._listed if papers is not None else map(expert_from_store, load_researchers(store, ids))
        self.experts = members_as_experts(only, known) if only else with_roster(known, load_roster(store))
        self.matcher = Matcher(self.experts)

    @cached_property
    def _places(self) -> NameIndex[int]:
        return NameIndex((name, place) for place, expert in enumerate(self.experts) for name in expert.names)

    @cached_property
    def _listed_by_name(self) -> NameIndex[Expert]:
        return NameIndex((name, expert) for expert in self._listed for name in expert.names)

    def places_of(self, name: str) -> list[int]:
        return self._places.find(name)

    def _bibliography(self, author: Author, since: int) -> Bibliography:
        """Join what was looked up with what is listed. A list that lacks an author says nothing of them."""
        looked_up = load_bibliography(self.store, author.name)
        own = self._listed_by_name.find(author.name, author.latin_name)
        listed = [paper for expert in own for paper in expert.papers]
        is_covered = bool(listed) and not 0 < self._latest_listed_year < since
        return Bibliography((*looked_up.papers, *listed), since if is_covered else looked_up.complete_since)

    def checker(self, submission: Submission, years: int = COAUTHOR_YEARS) -> ConflictChecker:
        manuscript = submission.manuscript
        since = first_counted_year(manuscript, years)
        return ConflictChecker(
            manuscript.id,
            manuscript.authors,
            {author.name: self._bibliography(author, since) for author in manuscript.authors},
            since,
            authors_confirmed=submission.authors_confirmed,
            declared=submission.conflicts,
        )
