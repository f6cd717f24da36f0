"""A researchmap profile, read by its structure."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from researcher_crawler.people.addresses import ids_in_url
from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.names import in_japanese, normalise
from researcher_crawler.people.positions import position_in
from researcher_crawler.people.posts import Post
from researcher_crawler.people.subject import Subject

_NAME_CLASS = "rm-researcher-name"
# The basic facts and keywords follow the name; after them come hundreds of papers.
_CHARACTERS_READ = 90_000
_MOST_TAGS = 2_500
_NOTE = re.compile(r" ?\([^()]*\)")


class Profile(NamedTuple):
    subject: Subject
    post: Post  # the first listed
    interests: list[str]
    ids: dict[str, str]


def read_researchmap(html: str) -> Profile | None:
    """Return what a researchmap profile says, or None if it is another site's page."""
    start = html.find(_NAME_CLASS)
    if start < 0:
        return None
    part = html[max(html.rfind("<", 0, start), 0) : start + _CHARACTERS_READ]
    tree = LexborHTMLParser("<".join(part.split("<")[:_MOST_TAGS]))
    name = _text(tree.css_first(f"h1.{_NAME_CLASS}"))
    if not name:
        return None
    # The Japanese page has "カナ (Latin)" under the name; the English one has the Japanese name there.
    ruby, _, bracketed = _text(tree.css_first("div.rm-ruby")).partition("(")
    ruby, bracketed = ruby.strip(), bracketed.rstrip(") ")
    if in_japanese(name):
        subject = Subject(name, bracketed, ruby)
    else:
        subject = Subject(bracketed or ruby, name) if in_japanese(bracketed or ruby) else Subject("", name)
    keywords = [_text(node) for node in tree.css(".rm-cv-research-interests .rm-cv-list-title")]
    areas = [_text(node).split(" / ") for node in tree.css(".rm-cv-research-areas .rm-cv-list-title")]
    links = tree.css("#rm-myportal-header-menu a, dl.rm-cv-basic-dl a")
    ids = {
        kind: id_
        for link in reversed(links)
        for kind, id_ in ids_in_url(link.attributes.get("href") or "").items()
    }
    return Profile(subject, _first_post(tree), keywords or [area[1] for area in areas if len(area) > 1], ids)


def _first_post(tree: LexborHTMLParser) -> Post:
    cells = tree.css("dl.rm-cv-basic-dl > dt, dl.rm-cv-basic-dl > dd")
    for label, cell in zip(cells[::2], cells[1::2], strict=False):
        if _text(label) in ("所属", "Affiliation"):
            whole = _text(cell)
            linked = _text(cell.css_first("a"))
            named = [whole[mention.start : mention.end] for mention in mentions(whole)]
            # The job is the last word after the institution's link, be it one that we know or not.
            rest = _NOTE.sub("", whole.replace(linked, "")).split() if linked else []
            last = rest[-1] if rest and not re.search("[科部攻所室院系座野ーa-z]$", rest[-1]) else ""
            return Post(named[0] if named else _NOTE.sub("", linked), position_in(whole) or last)
    return Post()


def _text(node: LexborNode | None) -> str:
    return " ".join(normalise(node.text()[:300]).split()) if node else ""
