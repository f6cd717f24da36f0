"""Dates in a career list."""

import re
from datetime import UTC, datetime

_ERA_STARTS = {"昭": 1925, "S": 1925, "平": 1988, "H": 1988, "令": 2018, "R": 2018}
# Here and in the package's other long patterns each branch starts with a plain character, for then a search
# skips all others at several times the speed.
_YEAR = re.compile(
    r"(?:19[4-9]\d(?!\d)|20[0-4]\d(?!\d)|平成|令和|昭和|S(?=\d)|H(?=\d)|R(?=\d))"
    r"(?:(?<=\d)(?<!\d{5})(?<!\b\d{3}-\d{4})|"
    r"(?:(?<=[成和]) ?|(?<=[SHR])(?<!\w.)(?=\d\d?(?:年|\.\d)))(\d\d?|元) ?[年.])"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_ONLY_DATES = re.compile(
    rf"(?:[\W\d年月日度元HR]|平成|令和|昭和|現在(?:に至る)?|より|から|{_MONTH}|[Pp]resent|[Cc]urrent|[Nn]ow|to|[Ss]ince)++"
)
# The first range of a line decides: a closed post may hold an open note, as in (2018年~ 主任).
_RANGE = re.compile(
    r"(?:\d\d(?!-(?:0\d|1[0-2])(?![\d.]|/\d\d?\b))|[年月日]|\.\d|/\d)\)? ?(?:[-‐–—~〜−]++|から|より|to\b) ?"
    rf"(?P<closed>\d|{_MONTH}\b|平成|令和|昭和|同年|[SHR]\d)?"
)
_NOW = re.compile(
    r"現在|現職|在学中|在籍中|Present\b|present\b|Current|current|Now\b|now\b(?<!\wnow)|Since\b|since\b"
)


def years_in(text: str) -> list[int]:
    """Return the years in NFKC text, with those of Japanese eras converted. Postcodes are not years."""
    return [
        _ERA_STARTS[match[0][0]] + int(match[1].replace("元", "1")) if match[1] else int(match[0])
        for match in _YEAR.finditer(text)
    ]


def is_date(line: str, *, is_continued: bool = False) -> bool:
    """Tell whether a line holds only a date or a range, as a table's cell does, or the rest of one."""
    return bool(_ONLY_DATES.fullmatch(line) and (is_continued or _YEAR.search(line)))


def is_period(line: str) -> bool:
    """Tell whether a line starts with a range of dates."""
    return bool(_YEAR.search(line, 0, 15) and _first_range(line))


def present_from(text: str) -> int | None:
    """Return where a text starts to speak of the present, by a word or an open range, if it does."""
    if now := _NOW.search(text):
        return now.start()
    span = _first_range(text)
    return 0 if span and not span["closed"] else None


def has_ended(text: str) -> bool:
    """Tell whether a text's first range of dates is closed, and not by a term that has yet to end."""
    span = _first_range(text)
    return bool(span and span["closed"]) and max(years_in(text)) < datetime.now(UTC).year


def _first_range(text: str) -> re.Match[str] | None:
    year = _YEAR.search(text)
    return _RANGE.search(text, year.start()) if year else None
