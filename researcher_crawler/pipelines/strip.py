from classifier.page import strip_html
from researcher_crawler.items import Page


class StripPipeline:
    """Reduce a page's HTML to the text that a reader sees."""

    def process_item(self, item: Page) -> Page:
        item.text = item.text or strip_html(item.html)
        return item
