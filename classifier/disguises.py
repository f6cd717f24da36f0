"""Other ways in which a labelled page might have been laid out or worded.

A filter that learns a page only as it stands leans on the one sign that was enough for it, and misses the
profile whose name is an image, or that opens with news. Learning these too spreads the weight.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from classifier.page import PageText
from classifier.zones import READ_CHARACTERS

INTRUDING_LINES = 12
INTRUDING_CHARACTERS = 90
SIDEBAR_LINES = 4
REWORDED_SHARE = 0.25


def disguises(page: PageText, words: Iterable[str], stray_lines: Sequence[str]) -> list[PageText]:
    """Return the page in each disguise, always the same way for the same page.

    `words` are those that the filter knows the page by, and `stray_lines` come from pages of other kinds.
    """
    chance = random.Random(page.title + page.main[:200])
    news = chance.sample(stray_lines, min(INTRUDING_LINES, len(stray_lines)))
    unknown = [word for word in sorted(set(words)) if word and chance.random() < REWORDED_SHARE]
    return [
        replace(page, headings=[]),
        _with_lines(page, 2, 2, [line[:INTRUDING_CHARACTERS] for line in news]),
        replace(_with_lines(page, 0, SIDEBAR_LINES, []), text=page.text),
        _without_words(page, unknown),
    ]


def _with_lines(page: PageText, start: int, end: int, new: list[str]) -> PageText:
    """Return the page with `new` in the place of those lines of its main text."""
    lines = page.main[:READ_CHARACTERS].split("\n")
    lines[start:end] = new
    shift = len(new) - (end - start)
    links = [number + shift * (number >= end) for number in page.link_lines if not start <= number < end]
    main = "\n".join(lines)
    return replace(page, text=page.text.replace(page.main, main), main=main, link_lines=links)


def _without_words(page: PageText, words: list[str]) -> PageText:
    def reworded(text: str) -> str:
        text = text[:READ_CHARACTERS]
        for word in words:
            text = text.replace(word, "?" * len(word))
        return text

    headings = list(map(reworded, page.headings))
    return PageText(reworded(page.title), headings, reworded(page.text), reworded(page.main), page.link_lines)
