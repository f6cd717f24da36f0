"""Read a PDF's lines in the order of reading, without running heads and page numbers."""

import math
import re
import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from classifier.errors import InputError
from researcher_crawler.files import read_bytes
from researcher_crawler.library.lines import MAX_CHARACTERS, WIDE, Line, tidy

MAX_PAGES = 1000
LONGEST_LINE = 150
# A scan may carry a line of real text on each page, such as a library's stamp.
MIN_LETTERS_A_SCANNED_PAGE = 100
MARGIN = 0.12  # the share of a page's height, at top and bottom, in which running heads stand
# PDFium puts U+FFFE for a hyphen at a line's end, and leaves the line break out.
ROW = re.compile("[^\\s\ufffe][^\r\n\ufffe]*\ufffe?")
HIRAGANA = re.compile("[ぁ-ん]")
SPACE_IN_JAPANESE = re.compile(f"(?<=[{WIDE}]) (?=[{WIDE}])")
# A font that does not say which characters it draws gives letters from all over Unicode.
READABLE = re.compile(f"[ -ž{WIDE}]")

# PDFium crashes if two threads call it at once, even for different documents.
_pdfium_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Row:
    """A line in one column."""

    text: str
    size: float
    left: float
    right: float
    height: float  # from 0 at the page's foot to 1 at its head
    column: int  # -1 left, 1 right, 0 across the middle


class PageText:
    """A page's text, with the place and size of the character at each index."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        left, self._bottom, right, self._top = page.get_bbox()
        self._middle = (left + right) / 2
        self._page = page.get_textpage()
        self._text: str = self._page.get_text_range(errors="replace")
        # PDFium counts in UTF-16, where a rare kanji such as 𠮷 takes two places.
        self._pairs = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self._text)]

    def _character(self, index: int) -> int:
        index += bisect_left(self._pairs, index)
        return max(0, int(pdfium_c.FPDFText_GetCharIndexFromTextIndex(self._page, index)))

    def _box(self, index: int) -> tuple[float, float, float, float]:
        left, bottom, right, top = self._page.get_charbox(self._character(index), loose=True)
        return left, bottom, right, top

    def _size(self, index: int) -> float:
        """Return the type's size; 0 if it lies on its side, as a preprint server's stamp does."""
        character, matrix = self._character(index), pdfium_c.FS_MATRIX()
        pdfium_c.FPDFText_GetMatrix(self._page, character, matrix)
        scale = math.hypot(matrix.c, matrix.d) if abs(matrix.a) > abs(matrix.b) else 0
        return round(float(pdfium_c.FPDFText_GetFontSize(self._page, character)) * scale, 1)

    def _row(self, start: int, end: int) -> Row:
        left, bottom, _, _ = self._box(start)
        right = self._box(end - 1)[2]
        # The largest of three, since any one character may be a footnote's mark.
        size = max(self._size(index) for index in (start, (start + end) // 2, end - 1))
        column = -1 if right < self._middle + size else 1 if left > self._middle - size else 0
        height = (bottom - self._bottom) / (self._top - self._bottom or 1)
        text = re.sub("[\ufffe\xad]$", "-", self._text[start:end])
        return Row(tidy(text), size, left, right, height, column)

    def _gutter(self, start: int, end: int, size: float) -> int | None:
        """Return the index of the space between two columns, if the line was drawn across both."""
        crossing = start + bisect_left(range(start, end), self._middle, key=lambda index: self._box(index)[0])
        for space in range(max(start + 1, crossing - 2), min(end - 1, crossing + 2)):
            if self._text[space] == " " and self._box(space + 1)[0] - self._box(space - 1)[2] > 1.2 * size:
                return space
        return None

    def _goes_on(self, end: int, start: int) -> bool:
        """Tell whether the text at `start` stands right beside that which ends at `end`."""
        _, bottom, right, top = self._box(end - 1)
        left, next_bottom, _, next_top = self._box(start)
        return next_bottom < top and bottom < next_top and -0.3 < (left - right) / (top - bottom or 1) < 0.7

    def _printed_lines(self) -> Iterator[tuple[int, int]]:
        for found in ROW.finditer(self._text):
            start, end = found.start(), found.start() + len(found[0].rstrip())
            # PDFium runs lines together if two columns are drawn in turn and their lines are not level.
            if end - start > LONGEST_LINE:
                for space in (at for at in range(start + 1, end - 1) if self._text[at] == " "):
                    if self._box(space - 1)[0] - self._box(space + 1)[0] > self._middle / 2:
                        yield start, space
                        start = space + 1
            yield start, end

    def _spans(self) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for start, end in self._printed_lines():
            # PDFium breaks the line at a superscript, such as the mark after an author's name.
            if spans and self._goes_on(spans[-1][1], start):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def rows(self) -> Iterator[Row]:
        for start, end in self._spans():
            row = self._row(start, end)
            if row.column == 0 and (gutter := self._gutter(start, end, row.size)):
                yield from (self._row(start, gutter), self._row(gutter + 1, end))
            else:
                yield row


def _reading_order(rows: Sequence[Row]) -> Iterator[Row]:
    """Keep the file's own order, which TeX and Word get right, unless it hops between the columns."""
    for _, stretch in groupby(rows, key=lambda row: row.column == 0):
        band = list(stretch)
        hops = sum(a.column != b.column for a, b in pairwise(band))
        yield from sorted(band, key=lambda row: row.column) if hops > max(2, len(band) / 4) else band


def _running_heads(pages: Sequence[Sequence[Row]]) -> set[Row]:
    """Return the rows that stand in the margin of several pages, at one height, alike but for numbers."""
    alike = defaultdict(list)
    for number, page in enumerate(pages):
        for row in page:
            if not MARGIN < row.height < 1 - MARGIN:
                alike[re.sub(r"\d+", "", row.text), round(row.height, 2)].append((number, row))
    return {row for rows in alike.values() if rows[0][0] != rows[-1][0] for _, row in rows}


def _lines(rows: Sequence[Row]) -> Iterator[Line]:
    for place, row in enumerate(rows):
        following = rows[min(place + 1, len(rows) - 1)]
        near = rows[max(0, place - 2) : place + 3]
        full = max(other.right - other.left for other in near if other.column == row.column)
        # Japanese breaks anywhere, so it fills its lines; ragged English may fall short by a long word.
        slack = (7 if row.text.isascii() else 3) * row.size
        is_full = row.right - row.left > max(full - slack, 12 * row.size)
        wraps = (is_full and abs(following.size - row.size) < 0.6) or row.text.endswith("-")
        # Japanese prose has no spaces: PDFium saw them in a loosely set line.
        is_prose = len(HIRAGANA.findall(row.text)) > 5
        yield Line(SPACE_IN_JAPANESE.sub("", row.text) if is_prose else row.text, row.size, wraps)


def _read_pages(document: pdfium.PdfDocument, path: Path) -> list[list[Row]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{path}: too large: more than the limit of {MAX_PAGES:,} pages")
    pages, characters, scans = [], 0, 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            pages.append(list(PageText(page).rows()))
            on_page = sum(len(row.text) for row in pages[-1])
            if on_page < MIN_LETTERS_A_SCANNED_PAGE:
                scans += any(page.get_objects(filter=[pdfium_c.FPDF_PAGEOBJ_IMAGE]))
        characters += on_page
        if characters > MAX_CHARACTERS:
            raise InputError(f"{path}: too large: more than the limit of {MAX_CHARACTERS:,} characters")
    # Not all pages: an archive may put a typeset cover before the scan.
    if not characters or (scans >= len(pages) / 2 and characters < 500 * len(pages)):
        raise InputError(f"{path}: a scanned or blank PDF, with no text to read; run OCR on it first")
    return pages


def pdf_lines(path: Path) -> list[Line]:
    data = read_bytes(path)
    try:
        with _pdfium_lock, pdfium.PdfDocument(data) as document:
            pages = _read_pages(document, path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise InputError(f"{path}: an encrypted PDF; save a copy without the password") from error
        raise InputError(f"{path}: a broken PDF, or not a PDF at all") from error
    heads = _running_heads(pages)
    ordered = (row for page in pages for row in _reading_order([row for row in page if row not in heads]))
    # Without a letter, a row is a page number, a line number or a part of a table.
    lines = list(_lines([row for row in ordered if any(map(str.isalpha, row.text))]))
    sample = "".join(line.text for line in lines[:200])
    if len(READABLE.findall(sample)) <= len(sample) / 2:
        raise InputError(f"{path}: its text is garbled, or neither Japanese nor English; run OCR on it first")
    return lines + [Line(row.text, is_running_head=True) for row in pages[0] if row in heads]
