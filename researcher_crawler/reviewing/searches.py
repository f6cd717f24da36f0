"""All that leaves the machine for a manuscript: made from what the editor approved, never from its text."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# The terms' lists overlap, and `match` keeps only the better part of them.
PEOPLE_SOUGHT = 45


class Search(NamedTuple):
    """The arguments of `crawling.launch.crawl_command`."""

    spider: str
    arguments: dict[str, object]
    settings: dict[str, object]


def approved_searches(terms: Sequence[str], author_names: Sequence[str], since: int) -> list[Search]:
    """Return the crawls for candidates on `terms`, and for the authors' papers from the year `since`."""
    searches = []
    if terms:
        settings: dict[str, object] = {"AUTHORS_PER_KEYWORD": math.ceil(PEOPLE_SOUGHT / len(terms))}
        searches.append(Search("researchers", {"keyword": "、".join(terms)}, settings))
    if author_names:
        searches.append(Search("coauthors", {"authors": "、".join(author_names), "since": since}, {}))
    return searches
