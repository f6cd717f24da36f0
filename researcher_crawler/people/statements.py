"""What each clause of a page says of a post, and how surely it speaks of the present."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from researcher_crawler.people.clauses import Clause, clauses
from researcher_crawler.people.dates import has_ended, present_from, years_in
from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.names import is_japanese_name
from researcher_crawler.people.positions import HINT, is_side_post, position_in
from researcher_crawler.people.sections import LISTS, Line

LABELLED, OPENING, ONGOING, UNDATED, DATED, ENDED, LISTED, DEGREE = 5.0, 4.0, 3.0, 2.5, 2.0, 1.5, 1.0, 0.0
_NO_POST = 0.2

_DEGREE = re.compile(
    r"(?P<doctor>博士 ?[(号]|学博士|Ph\.? ?D|Doctor of|Dr\. ?(?:of|Sci|Eng))|"
    r"(?P<master>修士 ?[(号]|Master|M\. ?[SE])|学士|Bachelor|B\. ?[SE]"
)
_STUDYING_FOR = {"doctor": "博士課程", "master": "修士課程"}
# An employer that no rule knows by its name alone, after the position or before it.
_NAME = (
    r"(?!Dep|Grad|Fac|Sch|Div|Ph|Dr|[A-Z]\w+ (?:Lab|Group))"
    r"([A-Z][\w&-]+(?: (?:of |for |and )?[A-Z][\w&-]*){0,6})"
)
_EMPLOYER_AFTER = re.compile(rf"(?: (?:in|of) [\w ]{{3,60}}?)? ?(?:\bat |@ ?)(?:the )?{_NAME}")
_EMPLOYER_BEFORE = re.compile(rf"(?!JSPS|JST){_NAME},? ")
_SAME_PLACE = re.compile("同(?![志年])(?<![共合]同)|where |ditto|promoted")
_THEN = re.compile("[同翌]年|その後|same year")
_FUNDERS = ("日本学術振興会", "科学技術振興機構")
_BELONGS = re.compile(
    r"所属|在[籍学]|勤務|にて|で.{0,30}(?:研究|働)|"
    r"\b(?:am|is|I['’]m|I work|works|working|belong|affiliated)\b"
)
_PROSE = re.compile(r"ま[すし]|である|\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b")


class Statement(NamedTuple):
    trust: float
    year: int
    position: str
    institution: str = ""  # as printed
    key: str = ""
    may_be_department: bool = False


def statements(lines: Iterable[Line]) -> Iterator[Statement]:
    earlier: list[str] = []  # for 同 to refer to
    above = {section: Statement(DEGREE, 0, "") for section in LISTS}
    for line, section, date in lines:
        for clause in clauses(line):
            if not HINT.search(clause.text):
                continue
            earlier.append(clause.text)
            if clause.is_past:
                continue
            statement = _weigh(clause, _year_before(earlier) if _THEN.search(clause.text) else date, section)
            if (statement.may_be_department or not statement.key) and _SAME_PLACE.search(clause.text):
                statement = _at_the_same_place(statement, earlier)
            elif section in LISTS:
                statement = _completed(statement, above[section])
            if statement.key or statement.position:
                above[section] = statement
                yield statement


def _at_the_same_place(statement: Statement, earlier: list[str]) -> Statement:
    for text in earlier[-2:-10:-1]:
        for start, end, key, may_be_department in reversed(mentions(text)):
            if not may_be_department and key not in _FUNDERS:
                return statement._replace(institution=text[start:end], key=key, may_be_department=False)
    return statement


def _completed(statement: Statement, above: Statement) -> Statement:
    """Give the second line of an entry the date of the first, where one has the place and one the post."""
    if statement.year or not above.year or (statement.key and above.key):
        return statement
    if statement.position and not above.position and above.trust >= DATED - 0.3:
        return above._replace(trust=above.trust + _NO_POST, position=statement.position)
    if above.position and not statement.position:
        return statement._replace(trust=above.trust, year=above.year)
    return statement


def _year_before(earlier: list[str]) -> str:
    return str(next((years[-1] for text in earlier[:-5:-1] if (years := years_in(text))), ""))


def read(text: str, trust: float, year: int = 0) -> Statement:
    """Return the first institution and the position in a text."""
    position = position_in(text)
    for start, end, key, may_be_department in mentions(text):
        if key not in _FUNDERS:
            return Statement(trust, year, position, text[start:end], key, may_be_department)
    if "学会" in text:
        return Statement(trust, year, "")  # a society's fellow or officer
    before, _, after = text.strip().partition(position or "\n")
    employer = _EMPLOYER_AFTER.match(after) or (not position.isascii() and _EMPLOYER_BEFORE.fullmatch(before))
    if employer and not position_in(employer[1]) and not is_japanese_name(employer[1]):
        # People drop the word: "at Stanford".
        key = next((m.key for m in mentions(f"{employer[1]} University") if not m.key.isascii()), "")
        return Statement(trust, year, position, employer[1], key or employer[1].lower(), not key)
    return Statement(trust, year, position)


def _weigh(clause: Clause, date: str, section: str) -> Statement:
    text = f"{date} {clause.text}"
    start = present_from(text)
    year = max(years_in(text), default=0)
    is_over = start is None and bool(year) and has_ended(text)
    if section == "label" and not is_over:
        trust = LABELLED
    elif section == "opening" and start is not None and _PROSE.search(text):
        trust = OPENING
    elif year or (start is not None and section in LISTS):
        trust = ENDED if is_over else DATED if start is None else ONGOING
        trust -= 0.1 * (section == "education")
    else:
        trust = {"opening": OPENING, "body": UNDATED}.get(section, LISTED)
    if clause.is_appointment:
        trust = min(trust, UNDATED)  # the biography may go on from here
    # A postal address is the part of a page that people forget to change.
    trust -= 1.1 * is_side_post(text) + 1.2 * ("〒" in text)
    statement = read(text, trust, year * (trust < OPENING))
    if is_over:  # The last institution is still the best guess, but the post is over.
        statement = statement._replace(position="")
    return statement if statement.position else _without_position(statement, text, section, start is not None)


def _without_position(statement: Statement, text: str, section: str, is_ongoing: bool) -> Statement:
    """Weigh an institution that is named alone: it may be an alma mater, or be named in passing."""
    degree = _DEGREE.search(text)
    if degree and is_ongoing and section == "education":
        return statement._replace(position=_STUDYING_FOR.get(degree.lastgroup or "", ""))
    if not is_ongoing and (degree or section == "education") and not _BELONGS.search(text):
        return statement._replace(trust=DEGREE)
    if _PROSE.search(text) and not _BELONGS.search(text):
        return statement._replace(trust=min(statement.trust, DATED))
    return statement._replace(trust=statement.trust - _NO_POST * (section in LISTS))
