from functools import partial

from researcher_crawler.items import Page
from researcher_crawler.people.facts import read_facts
from researcher_crawler.people.identity import is_about_another, judge_identity
from researcher_crawler.pipelines.base import FilterPipeline

# Most pages are plainly no profile, and reading their facts would double the cost of a crawl.
WORTH_READING = 0.05


class IdentifyPipeline(FilterPipeline):
    """Answer the second question: whose profile is it?"""

    def process_item(self, item: Page) -> Page:
        assert item.text is not None and item.score is not None
        if item.score.probability >= min(WORTH_READING, self.filter.threshold) or item.vouched_for:
            if not item.facts or item.facts.is_name_only:
                is_anothers = partial(is_about_another, item.person, item.text, url=item.url)
                stop_at = None if item.vouched_for else is_anothers
                item.facts = read_facts(item.text, item.html, item.url, stop_at=stop_at)
            item.identity = judge_identity(item.person, item.text, item.facts, item.url)
        return item
