"""The lines of a paper, as the PDF, DOCX and text readers give them, and how they join into paragraphs."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from classifier.keywords.lexicon import penn_tag

MAX_CHARACTERS = 5_000_000
# Wider than any editor wraps text: a file with longer lines has a paragraph on each.
MAX_WRAPPED_WIDTH = 130

WIDE = "、-ヿ㐀-鿿豈-﫿𠀀-𲎯"
BROKEN_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]+)-\r([A-Za-z]+)")
LINE_BREAK_IN_JAPANESE = re.compile(f"(?<=[{WIDE}-])\r|\r(?=[{WIDE}])")
INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\ufeff\ud800-\udfff]")
# PDF fonts often map 文 and 言 to the look-alike radicals ⽂ and ⾔. NFKC restores those, but not these.
RADICALS = str.maketrans("⺠⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲⻣⺟", "民西長青食鬼麦黄斉歯竜亀骨母")
# NFKC is kept from the compatibility ideographs, which spell names such as 﨑 and 塚.
FOLDABLE = re.compile("[^\uf900-\ufaff]+")
MARKDOWN = re.compile(r"^#{1,6} +|^[-=]{3,}$|\*\*|`|</?su[pb]>|(?<=\])\(http[^()\s]{0,500}\)")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    size: float = 0  # of the type, where the format tells it
    wraps: bool = False  # its paragraph goes on in the next line
    is_running_head: bool = False


def tidy(text: str) -> str:
    """Fold width, ligatures and spacing, and drop what does not print."""
    text = INVISIBLE.sub("", text).translate(RADICALS).replace("\u2010", "-")
    return " ".join(FOLDABLE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text).split())


def join_lines(lines: Sequence[Line]) -> str:
    """Return the text with a paragraph on each line, and words broken at a line's end made whole."""
    text = "".join(line.text + ("\r" if line.wraps else "\n") for line in lines).strip()
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)?", text.lower())) if "-\r" in text else set()

    def mend(broken: re.Match[str]) -> str:
        left, right = broken[1].lower(), broken[2].lower()
        is_one_word = left + right in words or penn_tag(left + right)
        is_compound = f"{left}-{right}" in words or (not is_one_word and penn_tag(left) and penn_tag(right))
        return broken[1] + ("-" if is_compound else "") + broken[2]

    return LINE_BREAK_IN_JAPANESE.sub("", BROKEN_WORD.sub(mend, text)).replace("\r", " ")


def text_lines(text: str) -> list[Line]:
    """Return the lines of plain text or Markdown."""
    rows = [MARKDOWN.sub("", tidy(row)) for row in text.splitlines()]
    # Full-width characters take two columns, and three bytes.
    widths = [(len(row) + len(row.encode())) // 2 for row in rows]
    margin = max(widths, default=0)
    # In wrapped text several lines reach the margin, and nearly so.
    is_wrapped = 30 <= margin <= MAX_WRAPPED_WIDTH and sum(width > 0.85 * margin for width in widths) >= 3
    return [
        Line(row, wraps=is_wrapped and place > 0 and width > 0.75 * margin and bool(following))
        for place, (row, width, following) in enumerate(zip(rows, widths, [*rows[1:], ""], strict=False))
        if row
    ]
