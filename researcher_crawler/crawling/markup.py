"""What a page's HTML points to: links, frames and scripts."""

from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser

from classifier.page import PageText
from researcher_crawler.people.records import Link

# The parser's time grows with the square of the nesting.
MAX_CHARACTERS = 300_000
MAX_FRAMES = 4
# Room for "Loading…" and the like, and too little for any page that says who somebody is.
EMPTY_PAGE_CHARACTERS = 20


def _absolute(base: str, reference: str | None) -> str:
    with suppress(ValueError):
        return urldefrag(urljoin(base, reference.strip())).url if reference else ""
    return ""


def links_in(html: str, url: str) -> list[Link]:
    tree = LexborHTMLParser(html[:MAX_CHARACTERS])
    base = tree.css_first("base[href]")
    base_url = (base and _absolute(url, base.attributes["href"])) or url
    links = []
    for anchor in tree.css("a[href], area[href]"):
        target = _absolute(base_url, anchor.attributes["href"])
        if target.startswith(("http://", "https://")) and target != url:
            # Older sites' menus are pictures.
            label = anchor.text() or (anchor.css_first("img") or anchor).attributes.get("alt") or ""
            links.append(Link(target, " ".join(label.split())))
    return links


def is_empty(text: PageText) -> bool:
    return len(text.text) <= EMPTY_PAGE_CHARACTERS


def frames_in(html: str, url: str) -> list[str]:
    frames = LexborHTMLParser(html[:MAX_CHARACTERS]).css("frame[src], iframe[src]")
    targets = dict.fromkeys(_absolute(url, frame.attributes["src"]) for frame in frames)
    return [target for target in targets if target.startswith(("http://", "https://"))][:MAX_FRAMES]


def has_scripts(html: str) -> bool:
    scripts = LexborHTMLParser(html[:MAX_CHARACTERS]).css("script")
    return any(script.attributes.get("src") or script.text().strip() for script in scripts)
