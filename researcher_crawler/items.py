"""The one item: a page on its way through the pipelines."""

from dataclasses import dataclass, field

from classifier.filters import Score, Tokens
from classifier.page import PageText
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.identity import Identity
from researcher_crawler.people.records import Person
from researcher_crawler.store.pages import StoredPage

# The pipelines fill a page in place: Scrapy returns nothing from them, and the spider must know when to stop.


@dataclass(slots=True, repr=False)
class Page:
    researcher_id: str
    person: Person
    url: str
    fetched_at: str
    html: str = ""
    etag: str = ""
    last_modified: str = ""
    vouched_for: bool = False  # an editor has called it a profile
    # A page that comes from the store, because it has not changed, has its text and facts and no HTML.
    text: PageText | None = None
    facts: Facts | None = None
    tokens: Tokens = field(default_factory=dict)
    score: Score | None = None
    identity: Identity | None = None
    stored: StoredPage | None = None

    def __repr__(self) -> str:
        """Scrapy logs items, and a page's text holds people's addresses."""
        return f"<Page {self.url}>"
