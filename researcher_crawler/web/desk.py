"""What all requests share."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from scrapy.settings import Settings

from classifier.filters import ProfileFilter
from researcher_crawler.crawling.options import Options
from researcher_crawler.library.paper_lists import Submission
from researcher_crawler.reviewing.assignment import Assignment
from researcher_crawler.reviewing.panels import Candidate, Rules, shortlist
from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.store.base import Store
from researcher_crawler.store.cases import Case
from researcher_crawler.store.forgetting import FORGOTTEN
from researcher_crawler.store.invitations import commitments, load_invitations
from researcher_crawler.store.preferences import load_preferences
from researcher_crawler.store.roster import load_roster
from researcher_crawler.store.runs import recent_runs
from researcher_crawler.store.verdicts import lessons, load_verdicts
from researcher_crawler.web.crawls import Crawls
from researcher_crawler.web.memory import Latest, Shelf

RUNS_WATCHED = 5


def crawl_settings(changes: Mapping[str, str]) -> Settings:
    """Return the settings as a crawl will have them."""
    settings = Settings()
    settings.setmodule(os.environ.get("SCRAPY_SETTINGS_MODULE", "researcher_crawler.settings"))
    settings.setdict(dict(changes))
    return settings


def submission_of(case: Case) -> Submission:
    return Submission(case.manuscript, conflicts=case.conflicts)


class Desk:
    def __init__(
        self, store: Store, store_uri: str, settings: Mapping[str, str], demo_keywords: Sequence[str] = ()
    ) -> None:
        self.store, self.store_uri = store, store_uri
        self.settings = dict(settings)  # the operator's, which the settings form cannot change
        self.demo_keywords = demo_keywords
        self.crawls = Crawls(store, store_uri, settings)
        self.cases: Shelf[Case] = Shelf()
        self.shortlists: Shelf[Latest[list[Candidate]]] = Shelf()
        self.assignments: Shelf[Assignment] = Shelf()
        self._pool: Latest[Pool] = Latest()
        self._filter: Latest[ProfileFilter] = Latest()

    def options(self) -> Options:
        return Options.from_settings(crawl_settings(load_preferences(self.store) | self.settings))

    def _runs(self) -> object:
        return [(run.id, run.state) for run in recent_runs(self.store, RUNS_WATCHED)]

    def profile_filter(self) -> Future[ProfileFilter]:
        """Return the filter as a crawl has it. Like the stored scores, it learns verdicts once a crawl."""
        options = self.options()
        return self._filter.get(
            (options, self._runs()), lambda: options.load_filter().taught(lessons(self.store))
        )

    def shortlist(self, case: Case) -> Future[list[Candidate]]:
        """Return a manuscript's candidates. A large store takes seconds to read, so its pool is reused."""
        store, roster = self.store, load_roster(self.store)
        # Read from the store, since the command line and other desks change it too. A crawl counts when
        # it starts and ends: counting each arrival, we would never finish reading while one runs.
        people = self._runs(), store.count(FORGOTTEN), load_verdicts(store), roster, case.members_only
        asked = commitments(store), load_invitations(store, case.manuscript.id)

        def work() -> list[Candidate]:
            pool = self._pool.get(people, lambda: Pool(store, only=roster if case.members_only else None))
            rules = Rules(size=case.panel_size, coauthor_years=case.coauthor_years, students=case.students)
            return shortlist(pool.result(), submission_of(case), rules)

        latest = self.shortlists.get(case.id) or Latest()
        self.shortlists.put(case.id, latest)
        return latest.get((case, people, asked), work)
