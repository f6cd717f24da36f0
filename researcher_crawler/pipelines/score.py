from researcher_crawler.items import Page
from researcher_crawler.pipelines.base import FilterPipeline


class ScorePipeline(FilterPipeline):
    """Answer the first question: is this a researcher's profile?"""

    def process_item(self, item: Page) -> Page:
        item.score = self.filter.score(item.tokens)
        return item
