"""Strip a page's HTML down to its visible text, zone by zone."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

# What lies past a cap is not read. The parser's time grows with the square of the nesting, so the cap on
# tags is also the cap on time.
MAX_HTML_CHARACTERS = 3_000_000
MAX_TAGS = 15_000
MAX_TEXT_CHARACTERS = 200_000
MAX_HEADINGS = 60
MAX_HEADING_CHARACTERS = 200
MAX_LINKS = 150

_UNSEEN = ["script", "style", "noscript", "template", "rt", "rp", "svg", "select", "iframe", "title"]
_BLOCKS = (
    "p,div,ul,ol,dl,table,h1,h2,h3,h4,h5,h6,section,article,header,main,address,blockquote,center,pre,figure"
)
# The end of one of these is the start of the next, or the end of a block.
_ITEMS = "li,dt,dd,td,th,br,hr,summary,figcaption"
_MARGINS = (
    "nav,aside,footer,[role=navigation],#nav,.nav,#navi,#gnav,.navbar,#menu,.menu,#sidebar,.sidebar,#side,"
    "#footer,.footer"
)
# The parser lets no NUL through, so it can mark the ends of lines in the tree.
_BREAK = "\0"
_ENTER_MARGIN = "\0\1"
_LEAVE_MARGIN = "\2\0"

_MANY_TAGS = 1_000
_STYLING = re.compile(
    r"</?(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?:[\s/][^<>]*+)?>", re.IGNORECASE
)
_FIRST_TAGS = re.compile(rf"(?:[^<]*+<){{{MAX_TAGS}}}+")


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
    tree = LexborHTMLParser(_within_caps(html))
    title = next((_label(node) for node in tree.tags("title") if not _in_drawing(node)), "")
    tree.strip_tags(_UNSEEN)
    body = tree.body
    if body is None:  # a frameset
        return PageText(title, [], "")

    _mark_lines(body)
    headings = [label for node in body.css("h1,h2,h3,h4")[:MAX_HEADINGS] if (label := _label(node))]
    links = {node.text().strip() for node in tree.tags("a")[:MAX_LINKS]}.difference(headings)
    lines, main = _lines(body.text())
    # A menu whose tag was never closed swallows the page.
    main = main or lines
    link_lines = [number for number, line in enumerate(main) if line in links]
    return PageText(title, headings, "\n".join(lines), "\n".join(main), link_lines)


def _within_caps(html: str) -> str:
    html = html[:MAX_HTML_CHARACTERS]
    if html.count("<") <= _MANY_TAGS:
        return html
    # The parser reopens every unclosed <b> or <font> in each later paragraph, which can take gigabytes.
    html = _STYLING.sub("", html)
    first_tags = _FIRST_TAGS.match(html) if html.count("<") > MAX_TAGS else None
    return first_tags.group()[:-1] if first_tags else html


def _in_drawing(node: LexborNode) -> bool:
    return node.parent is not None and node.parent.tag in ("svg", "symbol", "g", "path")


def _label(node: LexborNode) -> str:
    words = node.text()[: 10 * MAX_HEADING_CHARACTERS].replace(_BREAK, " ").split()
    return " ".join(word for word in words if word not in "\1\2")[:MAX_HEADING_CHARACTERS]


def _mark_lines(body: LexborNode) -> None:
    for node in body.css("pre"):
        for child in list(node.iter(include_text=True)):
            if child.is_text_node:
                child.replace_with(child.text().replace("\n", _BREAK))
    for node in body.css(_ITEMS):
        node.insert_before(_BREAK)
    for node in body.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    for node in body.css(_MARGINS):
        node.insert_before(_ENTER_MARGIN + _BREAK)
        node.insert_after(_BREAK + _LEAVE_MARGIN)


def _lines(marked: str) -> tuple[list[str], list[str]]:
    """Return all lines, and those outside the margins."""
    lines: list[str] = []
    main: list[str] = []
    depth = 0
    room = MAX_TEXT_CHARACTERS
    for block in filter(None, map(str.strip, marked.split(_BREAK))):
        if block == "\1":
            depth += 1
        elif block == "\2":
            depth -= 1
        else:
            line = " ".join(block.split())[:room].rstrip()
            lines.append(line)
            if depth <= 0:
                main.append(line)
            room -= len(line) + 1
            if room <= 0:
                break
    return lines, main
