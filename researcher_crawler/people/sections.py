"""The lines of a page that may tell of a post, each with the section and the date that it stands under."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from researcher_crawler.people.clauses import is_appointment_in
from researcher_crawler.people.dates import is_date, is_period, years_in
from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.positions import HINT, position_in

LISTS = ("career", "education")
_OPENING_CHARACTERS = 900
_MENU_CHARACTERS = 300
_LINES_A_DATE = 3
_LINES_AN_ENTRY = 6

_HEADING = re.compile(
    r"[\W\d_]{0,4}+(?:"
    r"(?P<label>(?:現? ?所 ?属(?:機関|先|部署)?(?! ?\(過去)|現 ?職|現在の所属|勤務先|職 ?[名位階種]|"
    r"役 ?職|身 ?分|肩書き?|(?:current |present )?(?:affiliations?|position|status|job title)|"
    r"current (?:positions|appointments?))(?!\w))"
    r"|(?P<career>.{0,6}?(?:[職略経履来] ?歴|[究育]歴)|所属 ?\(過去|(?:過去|これまで|以前)の(?:所属|職)|"
    r"研究機関$|institutions$|(?!teach)(?:\w+ (?:& |and )?){0,3}?"
    r"(?:career|employment|experiences?|positions|appointments|history))"
    r"|(?P<education>(?:最終)?学 ?[歴位]|出身[校大]|卒業年|education|degrees?|academic [bd]|alma mater)"
    r"|(?P<other>(?:主[な要]|研究)?(?:業績|論文|著書|発表)|受賞|担当|授業|講義|委員|所属学|学会|"
    r"非常勤|(?:指導)?学生$|卒業生|指導実績|"
    r"留学|兼[務任]$|研究費|(?:外部|競争的)資金|研究助成|社会(?:貢献|活動)|"
    r"(?:current |former )?students$|alumni|collaborators|(?:\w+ )?services?$|internships?$|"
    r"(?:selected |recent )?(?:publications?|papers|talks|awards|teaching|grants)\b)"
    r"|(?P<news>お知らせ|ニュース|新着|最新|更新|what's new|latest|updates|(?:recent )?news\b)"
    r"|(?P<body>(?:short|brief) (?:cv|bio|curriculum))"
    r"|(?P<opening>連絡先|(?:私|わたし)について|プロフィール|自己紹介|基本情報|contact|about|profile|bio))"
)
_COLUMN_OF_DATES = re.compile(".{0,2}期間|年[月度]?日?|Period|Years?|Dates?")
_DATED_NEWS = re.compile(r"\W{0,3}(?:\d|[A-Z][a-z]{2,8}\.?,? \d|令和|平成)")


class Line(NamedTuple):
    text: str
    section: str  # label (the value of 所属 or 職名), opening, body, career or education
    date: str  # from a line or cell of its own


def lines_on_posts(
    lines: list[str], names: Sequence[str], links: Container[int] = (), headings: Container[str] = ()
) -> Iterator[Line]:
    """Yield the lines worth reading, leaving out lists of papers, courses and news.

    `links` has the numbers of the lines that are only a link, and `headings` those marked up as headings.
    """
    date, date_number, reach = "", -_LINES_A_DATE - 1, 0
    above_date = ""  # what a list puts above each entry's date
    for number, line, section, is_heading in _in_sections(lines, names, links, headings):
        is_continued = bool(date) and date_number == number - 1
        if is_heading:
            date = ""
            above_date = _above_date(lines[number + 1 : number + 6]) if section in LISTS else above_date
        if section == "date":
            date, date_number = f"{date} {line}" if is_continued else line, number
            reach = _LINES_AN_ENTRY  # until the entry has named its post
        elif section == "news":
            if is_appointment_in(line) and (is_continued or years_in(line)):
                yield Line(line, "career", date if is_continued else "")
        elif section != "other" and HINT.search(line):
            if section in LISTS and (above_date == "post" or (above_date and not position_in(line))):
                dates = map(_dates_of, lines[number + 1 : number + 1 + _LINES_A_DATE])
                when = "" if years_in(line) else next(filter(None, dates), "")
            else:
                when = date if number <= date_number + (reach if section in LISTS else _LINES_A_DATE) else ""
                if when and reach > _LINES_A_DATE and position_in(line):
                    reach = _LINES_A_DATE
            yield Line(line, section, when)


def _in_sections(
    lines: list[str], names: Sequence[str], links: Container[int], headings: Container[str]
) -> Iterator[tuple[int, str, str, bool]]:
    """Yield each line with its number, its section or "date", and whether it starts that section."""
    section = before_news = "opening"
    labelled_until = heading_number = date_number = -_LINES_AN_ENTRY
    squeezed_names = tuple(name.replace(" ", "") for name in names if name)
    read = 0
    for number, line in enumerate(lines):
        if _is_date_cell(line, is_continued=date_number == number - 1):
            date_number = number
            yield number, line, "date", False
            continue
        heading = None if number in links else _HEADING.match(line[:40].lower())
        kind = heading.lastgroup if heading and len(line) < heading.end() + 24 else None
        if read < _OPENING_CHARACTERS and _introduces(line, squeezed_names):
            kind = "opening"
        elif section in LISTS and kind == "label" and _is_a_column(lines, number):
            kind = None
        elif heading and heading.lastgroup == "label":
            kind, labelled_until = "opening", number + 2 * (len(line) < heading.end() + 10)
        elif kind and read < _MENU_CHARACTERS and line not in headings and _is_in_a_menu(lines, number):
            kind = None
        elif kind:
            labelled_until = -1
        elif section == "news" and date_number < number - 1 and not _DATED_NEWS.match(line):
            section = before_news
        elif (
            section in LISTS
            and number > heading_number + 2
            and line in headings
            and not _may_be_an_entry(line)
        ):
            kind = "other"  # a heading that we do not know still ends the list
        if kind:
            before_news = section if section in ("opening", "body") else "body"
            section, heading_number = kind, number
        read += 0 if section == "news" else len(line)
        if section == "opening" and not kind and read - len(line) > _OPENING_CHARACTERS:
            section = "body"
        yield number, line, "label" if number <= labelled_until else section, bool(kind)


def _is_a_column(lines: list[str], number: int) -> bool:
    """Tell whether 所属 or 職名 heads a column of a career table, beside that of the dates."""
    return any(map(_COLUMN_OF_DATES.fullmatch, lines[max(number - 2, 0) : number + 3]))


def _may_be_an_entry(line: str) -> bool:
    return bool(HINT.search(line) or years_in(line))


def _is_in_a_menu(lines: list[str], number: int) -> bool:
    """Tell whether a line near the top is, or stands beside, an item such as "Publications"."""
    beside = [*lines[max(number - 1, 0) : number], *lines[number + 1 : number + 2]]
    kinds = [_HEADING.match(line.lower()) for line in (lines[number], *beside) if len(line) < 16]
    found = [kind.lastgroup for kind in kinds if kind]
    return bool(found) and (found[0] == "other" or "other" in found[1:])


def _is_date_cell(line: str, *, is_continued: bool = False) -> bool:
    """Tell whether a line holds only dates, or a period with a town after it."""
    if len(line) >= 48:
        return False
    return is_date(line, is_continued=is_continued) or (is_period(line) and not HINT.search(line))


def _dates_of(line: str) -> str:
    """Return a line of dates, or the period that ends a line such as "博士課程, 2025年-現在"."""
    if _is_date_cell(line):
        return line
    last = line.rpartition(",")[2].strip()
    return last if len(line) < 60 and is_date(last) and not mentions(line) else ""


def _above_date(first_lines: list[str]) -> str:
    """Return what a list's first entry has above its date: the "post", only the "institution", or ""."""
    before = list(takewhile(lambda line: not _dates_of(line), first_lines))
    text = " ".join(before)
    if len(before) == len(first_lines) or years_in(text):
        return ""
    if position_in(text):
        return "post"
    below = "".join(first_lines[len(before) + 1 : len(before) + 2])
    # Another institution right below the date starts the next entry.
    return "" if not mentions(text) else "post" if mentions(below) else "institution"


def later_career(text: str, headings: list[str], start: int) -> int | None:
    """Return where a career list begins past `start`, as one does below a long list of papers."""
    for heading in headings:
        kind = _HEADING.match(heading[:40].lower())
        if kind and kind.lastgroup in ("career", "label") and (at := text.find(f"\n{heading}\n", start)) >= 0:
            return at + 1
    return None


def _introduces(line: str, names: tuple[str, ...]) -> bool:
    """Tell whether a line starts with the subject's name, and not as the first author of a paper."""
    for name in names:
        if line.startswith(name[0]) and (squeezed := line[:60].replace(" ", "")).startswith(name):
            return not squeezed.startswith((",", "、", ":", ".", "and"), len(name))
    return False
