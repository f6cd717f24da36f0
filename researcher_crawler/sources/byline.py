"""Read the line under a Google Scholar result: `authors - venue, year - host`."""

import re
from dataclasses import dataclass

from researcher_crawler.people.records import Author
from researcher_crawler.sources.fields import year_in

_DASH = re.compile(r"(?:^| )-(?= |$)")
_BETWEEN_AUTHORS = re.compile(r"[,，、…]|\.{3}")
_YEAR_AT_END = re.compile(r"(?:^|[,，]) ?([0-9]{4})$")
_HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+")


@dataclass(frozen=True)
class Byline:
    names: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None

    def authors(self, scholar_ids: dict[str, str] | None = None) -> tuple[Author, ...]:
        """Return the authors, given the Scholar id of each name that has one."""
        ids = scholar_ids or {}
        return tuple(Author(name, ids={"scholar": ids[name]} if ids.get(name) else {}) for name in self.names)


def names_of(authors: str) -> tuple[str, ...]:
    # Scholar never writes "family, given", so every comma parts two people. … stands for those left out.
    return tuple(name for part in _BETWEEN_AUTHORS.split(authors) if (name := " ".join(part.split())))


def parse_byline(text: str) -> Byline:
    # Before a venue, the dash follows U+00A0, which split() takes for a space too.
    authors, *rest = (part.strip() for part in _DASH.split(" ".join(text.split())))
    if _YEAR_AT_END.search(authors):
        authors, rest = "", [authors, *rest]  # A work with no author starts with its venue or its year.
    elif not rest and _HOST.fullmatch(authors):
        authors = ""
    # The last part is the host or the publisher, unless it ends with the year. A venue may hold dashes.
    if rest and not _YEAR_AT_END.search(rest[-1]) and (len(rest) > 1 or _HOST.fullmatch(rest[-1])):
        rest.pop()
    middle = " - ".join(filter(None, rest))
    dated = _YEAR_AT_END.search(middle)
    venue = middle[: dated.start()] if dated else middle
    return Byline(names_of(authors), venue.strip(" …"), year_in(dated[1]) if dated else None)
