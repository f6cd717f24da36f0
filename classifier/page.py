"""Strip a page's HTML down to its visible text, zone by zone."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

# What lies past a cap is not read. The parser's time grows with the square of the nesting and of a tag's
# attributes, so those caps are the cap on time.
MAX_HTML_CHARACTERS = 3_000_000
MAX_TAGS = 10_000
MAX_ATTRIBUTES = 200
MAX_TEXT_CHARACTERS = 200_000
MAX_HEADINGS = 60
MAX_HEADING_CHARACTERS = 200
MAX_LINKS = 100

_UNSEEN = ["script", "style", "noscript", "rt", "rp", "svg", "select", "iframe"]
# Most elements have no id or class, and asking that first saves trying each name.
_MARGINS = (
    "nav,aside,footer,[id]:is(#nav,#menu,#sidebar,#footer),[class]:is(.nav,.navbar,.menu,.sidebar,.footer)"
)

# A form feed is put before each tag that ends a line, which is twice as fast as marking the tree. The
# parser takes it for a space and leaves it where it is, even between the cells of a table.
_BREAK = "\f"
_LINE_TAGS = (
    b"li|t[dh]|div|p|br|h[1-6r]|d[tdl]|[uo]l|table|section|article|header|main|address|blockquote|center|pre"
    b"|figure|figcaption|summary"
)
# Spelt out, since IGNORECASE takes half as long again.
_LINE_TAG = re.compile(rb"<(?=/?+(?:%s|%s|%s)[\s/>])" % (_LINE_TAGS, _LINE_TAGS.upper(), b"Br|Div|Li|T[dh]"))
# The parser lets no NUL through, so a page cannot forge these.
_MARK = "\0"
_ENTER_MARGIN, _LEAVE_MARGIN = "\0(", "\0)"

_MANY_TAGS = 1_200
_STYLING_TAG = re.compile(
    rb"<(?=[bcefinstuBCEFINSTU])(?i:b|i|em|font|strong|u|s|big|code|nobr|small|strike|tt)[\s/]"
)
_MANY_BYTES = 100_000
_FIRST_ATTRIBUTES = re.compile(
    rb"""<(?=[^<]{2000})\w++(?:[\s/]*+[^\s/<>=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+){%d}"""
    % MAX_ATTRIBUTES
)
_FIRST_TAGS = re.compile(rb"(?:[^<]*+<){%d}+[^<]*+" % MAX_TAGS)


@dataclass(frozen=True, slots=True)
class PageText:
    """What a reader sees of a page. This is also how a page is stored, so that any model can learn it."""

    title: str
    headings: list[str]
    text: str  # everything visible, one block a line
    main: str = ""  # the lines of `text` outside menus, sidebars and footers
    link_lines: list[int] = field(default_factory=list)  # the lines of `main` that are only a link, from 0


def strip_html(html: str) -> PageText:
    """Return what a reader sees of a page."""
    tree = LexborHTMLParser(_LINE_TAG.sub(_BREAK.encode() + b"<", _within_caps(html)))
    tree.strip_tags(_UNSEEN)
    titles = tree.tags("title")
    title = _label(titles[0]) if titles else ""
    for node in titles:  # Sloppy HTML has them in the body.
        node.remove(recursive=False)
    body = tree.body
    if body is None:  # a frameset
        return PageText(title, [], "")

    headings = list(filter(None, map(_label, body.css("h1,h2,h3,h4")[:MAX_HEADINGS])))
    links = {node.text().strip() for node in tree.tags("a")[:MAX_LINKS]}.difference(headings)
    lines, main = _lines(_marked_text(tree, body))
    # A menu whose tag was never closed swallows the page.
    main = main or lines
    link_lines = [number for number, line in enumerate(main) if line in links]
    return PageText(title, headings, "\n".join(lines), "\n".join(main), link_lines)


def _within_caps(html: str) -> bytes:
    source = html[:MAX_HTML_CHARACTERS].encode("utf-8", "replace")
    tags = source.count(b"<")
    if tags > MAX_TAGS and (first_tags := _FIRST_TAGS.match(source)):
        source = first_tags.group()
    if len(source) > _MANY_BYTES:
        source = _FIRST_ATTRIBUTES.sub(rb"\g<0>>", source)
    # The parser reopens every unclosed <font ...> in each later paragraph, which can take gigabytes.
    return _STYLING_TAG.sub(b"<span ", source) if tags > _MANY_TAGS else source


def _label(node: LexborNode) -> str:
    return " ".join(node.text()[: 10 * MAX_HEADING_CHARACTERS].split())[:MAX_HEADING_CHARACTERS]


def _marked_text(tree: LexborHTMLParser, body: LexborNode) -> str:
    for node in tree.tags("pre"):
        for child in list(node.iter(include_text=True)):
            if child.is_text_node:
                child.replace_with(child.text().replace("\n", _BREAK))
    for node in body.css(_MARGINS):
        node.insert_before(_ENTER_MARGIN)
        node.insert_after(_LEAVE_MARGIN)
    return body.text()[:MAX_TEXT_CHARACTERS]


def _lines(marked: str) -> tuple[list[str], list[str]]:
    """Return all lines, and those outside the margins."""
    lines: list[str] = []
    main: list[str] = []
    depth = 1
    for part in f"){marked}".split(_MARK):
        depth += 1 if part.startswith("(") else -1
        blocks = filter(None, map(str.strip, part[1:].split(_BREAK)))
        # Most blocks are tidy already, and asking is cheaper than tidying.
        found = [b if b.isprintable() and "  " not in b else " ".join(b.split()) for b in blocks]
        lines += found
        if depth == 0:
            main += found
    return lines, main
