from researcher_crawler.items import Page
from researcher_crawler.store.masking import mask_page


class MaskPipeline:
    """Take out e-mail addresses and phone numbers. Before scoring, so that a stored page scores the same."""

    def process_item(self, item: Page) -> Page:
        assert item.text is not None
        if item.html:
            item.text = mask_page(item.text)
        return item
