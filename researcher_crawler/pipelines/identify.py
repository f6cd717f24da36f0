from researcher_crawler.items import Page
from researcher_crawler.people.facts import read_facts
from researcher_crawler.people.identity import judge_identity
from researcher_crawler.pipelines.base import FilterPipeline

# Most pages are plainly no profile, and reading their facts would double the cost of a crawl.
WORTH_READING = 0.05


class IdentifyPipeline(FilterPipeline):
    """Answer the second question: whose profile is it?"""

    def process_item(self, item: Page) -> Page:
        assert item.text is not None and item.score is not None
        if item.score.probability >= min(WORTH_READING, self.filter.threshold) or item.vouched_for:
            item.facts = item.facts or read_facts(item.text, item.html, item.url)
            item.identity = judge_identity(item.person, item.text, item.facts, item.url)
        return item
