"""Strip a page's HTML down to its visible text, zone by zone."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

BLOCKS = "p,div,li,dt,dd,tr,td,th,br,h1,h2,h3,h4,h5,h6,section,article,header,footer,nav,address"


@dataclass(frozen=True, slots=True)
class PageText:
    title: str
    headings: list[str]
    text: str  # everything visible, one block a line


def strip_html(html: str) -> PageText:
    """Return what a reader sees of a page."""
    tree = LexborHTMLParser(html)
    tree.strip_tags(["script", "style", "noscript", "template", "rt", "rp"])
    title = tree.css_first("title")
    headings = [" ".join(node.text().split()) for node in tree.css("h1,h2,h3")]
    for node in tree.css(BLOCKS):
        node.insert_before("\0")
        node.insert_after("\0")
    blocks = (" ".join(block.split()) for block in (tree.body.text() if tree.body else "").split("\0"))
    return PageText(title.text().strip() if title else "", headings, "\n".join(filter(None, blocks)))
