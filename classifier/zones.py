"""Divide the beginning of a page into the zones that the default filter reads."""

import re
from dataclasses import dataclass

from classifier.cues import find_cues
from classifier.page import PageText

# Where the zones of the running text end, in characters. A page says early what it is: reading on costs
# time, and cross-validation shows no gain from it.
PREAMBLE, BODY = 400, 1_200
READ_CHARACTERS = 4_000  # before the links are taken out
MARGIN_CHARACTERS = 200
TITLE_CHARACTERS = 80
HEADING_CHARACTERS = 30
HEADINGS = 20
LONGEST_CUE = 12

# An introduction often runs on through a contact or research section, but not through these.
OTHER_SECTIONS = {
    *("publications", "members", "event", "course", "news"),
    *("access", "list", "business", "awards"),
}

# A short line, or what stands before a colon. Latin letters say less each, so they get more room.
_LABEL = re.compile(r"\n([^\n:：]{1,12}+|[ -9;-~]{13,30}+)(?=[\n:：])")
# A link to one's university is part of the introduction, not of a menu.
_INSTITUTION = re.compile("大学|研究所|University|Institute")


@dataclass(frozen=True, slots=True)
class Zones:
    title: str
    top: list[str]  # the first two headings, or lines if the page has no headings
    headings: list[str]
    labels: list[str]
    body: str  # the main text without its links, with a line break before and after each line
    preamble: int  # where in the body the first section on another topic starts, or `PREAMBLE`
    cues: dict[str, dict[str, str]]  # zone -> group -> the word found


def read_zones(page: PageText) -> Zones:
    lines = page.main[:READ_CHARACTERS].split("\n")
    for number in page.link_lines:
        if number < len(lines) and not _INSTITUTION.search(lines[number]):
            lines[number] = ""
    lines = list(filter(None, lines))
    body = "\n".join(["", *lines, ""])[:BODY]
    title = page.title[:TITLE_CHARACTERS]
    headings = [heading[:HEADING_CHARACTERS] for heading in page.headings[:HEADINGS]]
    top = headings[:2] or [line[:HEADING_CHARACTERS] for line in lines[:2]]
    labels = _LABEL.findall(body)

    cues = {"title": find_cues(title), "first heading": find_cues(top[0]) if top else {}}
    cues["top"] = find_cues("".join(top[1:])) | cues["first heading"]
    cues["heading"] = find_cues("\n".join(headings[2:])) | cues["top"] if headings else {}
    cues["label"] = find_cues("\n".join(labels))
    preamble = _preamble_end(body, headings[:6] + labels[:12], cues["heading"] | cues["label"])
    cues["preamble"] = find_cues(body[:preamble])
    # The body includes the preamble. The pieces overlap, so that no word is lost in the cut.
    cues["body"] = find_cues(body[max(0, preamble - LONGEST_CUE) :]) | cues["preamble"]
    cues["margin"] = find_cues(_margin(page))
    return Zones(title, top, headings, labels, body, preamble, cues)


def _preamble_end(body: str, lines: list[str], found: dict[str, str]) -> int:
    """Return where the first line that heads another topic starts. `found` has the lines' cues."""
    words = [found[group] for group in OTHER_SECTIONS.intersection(found)]
    starts = (body.find(f"\n{line}", 0, PREAMBLE) for word in words for line in lines if word in line)
    return min((start for start in starts if start >= 0), default=PREAMBLE)


def _margin(page: PageText) -> str:
    """Return the text around the main text, where many templates introduce the site's owner."""
    start = max(0, page.text.find(page.main[:60]))
    end = start + len(page.main)
    return page.text[max(0, start - MARGIN_CHARACTERS) : start] + page.text[end : end + MARGIN_CHARACTERS]
