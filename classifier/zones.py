"""The default filter's tokens."""

from classifier.page import PageText
from classifier.scoring import Tokens
from classifier.tokens import nouns


def zoned_tokens(page: PageText, url: str = "") -> Tokens:
    zones = {"title": page.title, "heading": "\n".join(page.headings)[:200], "opening": page.main[:300]}
    return {f"{zone}:{word.lower()}": word for zone, text in zones.items() for word in nouns(text)}
