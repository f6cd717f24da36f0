from researcher_crawler.items import Page
from researcher_crawler.pipelines.base import FilterPipeline


class TokenizePipeline(FilterPipeline):
    """Take MeCab's nouns and unknown words from the parts of the text that the filter reads."""

    def process_item(self, item: Page) -> Page:
        assert item.text is not None
        item.tokens = self.filter.tokenize(item.text, item.url)
        return item
