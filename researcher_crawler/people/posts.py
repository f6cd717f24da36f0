"""Where a page's subject works now, and as what."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from researcher_crawler.people.dates import has_ended, present_from, years_in
from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.positions import position_in
from researcher_crawler.people.sections import HINT, LISTS, Line, lines_on_posts

_PAST = re.compile(
    "(?:卒業|修了|取得)(?!予定|見込)|退学|退職|学位(?!プロ)|まで(?<!現在まで)|出身|生まれ|以前|を経て|かつて|"
    "受賞|received|obtained|earned|completed|graduated| was | were | held |worked|reviously|"
    "[Ff]ormer(?<!sformer)|[Bb]efore |[Aa]fter |[Pp]rior "
)
_THEN = ("卒業", "修了", "退学", "取得", "を経て")
_IS_NOW = re.compile(r"\b(?:am|is|I'm) (?:an?|the|now)\b")
_CLAUSE_END = re.compile(r"[,、(]| and | where ")
_DEGREE = re.compile(
    r"(?P<doctor>博士 ?\(|学博士|Ph\.? ?D|Doctor of|Dr\. (?:of|Sci|Eng))|"
    r"(?P<master>修士 ?\(|Master|M\. ?[SE])|学士|Bachelor|B\. ?[SE]"
)
_STUDYING_FOR = {"doctor": "博士課程", "master": "修士課程"}
# An employer that no rule knows by its name alone.
_EMPLOYER = re.compile(
    r" (?:at|@) ?(?:the )?(?!Dep|Grad|Fac|Sch|Div)([A-Z][\w&-]*(?: (?:of |for |and )?[A-Z][\w&-]*){0,6})"
)
_OTHERS_POST = re.compile(
    r"(?:指導教[員官]|受入(?:教員|研究者)|ホスト|upervis|dvis[eo]|Host\b|[Mm]entor|"
    r"(?:with|under|by|of|in) Prof).*|"
    r"准?教授(?:の[下も指研]|と|ら| ?研究室)|(?<=研究室) ?\([^()]{0,20}教授\)"
)
_SIDE_POST = re.compile("非常勤|客員|兼[任務]|招[聘へ]|isiting|djunct|art-time|esearch [Aa]ssistant(?! [Pp])")
_SENTENCE_END = re.compile(
    r"。|[,、](?:(?<=を経て.)|(?= ?\d{4}年(?:\d+月)?(?:より|から)))|\.(?<=[^ -ɏ]\.)(?! ?\d)|"
    r"\.(?:(?<=[a-z]{3}\.)(?<!ssoc\.|sist\.|Asst\.|Univ\.|Dept\.|Inst\.|Prof\.)|"
    r"(?<=\)\.)|(?<=[A-Z]{2}\.)) (?=[A-Z])"
)
# For a company or a job title that no rule knows.
_LABELLED_EMPLOYER = re.compile(
    r"\n(?:所属(?:機関|先)?|勤務先)(?: ?: ?\n?|\n)([^\W\d]{2,30})(?<![部科攻室系門域座院野])\s"
)
_LABELLED_JOB = re.compile(
    r"\n(?:職名|職位|役職|身分|肩書き?)(?: ?: ?\n?|\n)(?!所属|氏名|学位)([^\W\d]{2,12})\n"
)
_SAME_PLACE = re.compile("同(?:大学|学|校|研究|所|社| )|where ")
_FUNDERS = ("日本学術振興会", "科学技術振興機構")

# How surely a statement speaks of the present.
_LABELLED, _OPENING, _ONGOING, _UNDATED, _DATED, _ENDED, _LISTED = 5.0, 4.0, 3.0, 2.5, 2.0, 1.5, 1.0
_STATEMENTS_SPARE = 1


class Post(NamedTuple):
    affiliation: str = ""
    position: str = ""


class _Statement(NamedTuple):
    """What a line or sentence says."""

    trust: float
    year: int
    position: str
    institution: str = ""  # as printed
    key: str = ""
    may_be_department: bool = False


def current_post(lines: list[str], title: str, name: str, links: Container[int] = ()) -> Post:
    """Return the subject's institution and position, as printed.

    The lines and title are NFKC. `links` has the numbers of the lines that are only a link.
    """
    statements = [*_enough(_statements(lines_on_posts(lines, name, links))), _read(title, _UNDATED + 0.1, 0)]
    statements.sort(key=lambda statement: (-statement.trust, -statement.year))
    placed = [statement for statement in statements if statement.key]
    home = next((s for s in placed if not s.may_be_department and s.trust >= _DATED), None)
    home = home or next(iter(placed), None)
    held = [statement for statement in statements if statement.position]
    if home:
        # A post in the career list is the present one only if it is at the present institution.
        years_there = {s.year for s in placed if s.key == home.key} - {0}
        held = [
            s
            for s in held
            if s.trust >= min(home.trust, _ONGOING)
            or s.key == home.key
            or (not s.key and s.year in years_there)
        ]
    japanese = (s for s in held if s.trust == held[0].trust >= _OPENING and not s.position.isascii())
    holder = next(japanese, held[0] if held else None)
    return Post(
        home.institution if home else _labelled(_LABELLED_EMPLOYER, lines),
        holder.position if holder else _labelled(_LABELLED_JOB, lines),
    )


def _labelled(pattern: re.Pattern[str], lines: list[str]) -> str:
    found = pattern.search("\n".join(["", *lines, ""]))
    return found[1] if found else ""


def _enough(statements: Iterable[_Statement]) -> Iterator[_Statement]:
    """Yield statements until the opening has given an institution and a position."""
    has_place = has_position = False
    spare = _STATEMENTS_SPARE
    for statement in statements:
        yield statement
        has_place |= statement.trust >= _OPENING and bool(statement.key) and not statement.may_be_department
        has_position |= statement.trust >= _ONGOING and bool(statement.position)
        # The same in Japanese, or under a label, often follows at once.
        spare -= has_place and has_position
        if spare < 0:
            return


def _read(text: str, trust: float, year: int) -> _Statement:
    position = position_in(text)
    for start, end, key, may_be_department in mentions(text):
        if key not in _FUNDERS:
            return _Statement(trust, year, position, text[start:end], key, may_be_department)
    if "学会" in text:
        return _Statement(trust, year, "")  # a society's fellow or officer
    if position and (employer := _EMPLOYER.match(text, text.find(position) + len(position))):
        return _Statement(trust, year, position, employer[1], employer[1].lower(), may_be_department=True)
    return _Statement(trust, year, position)


def _statements(lines: Iterable[Line]) -> Iterator[_Statement]:
    earlier: list[str] = []  # for 同 to refer to
    for line, section, date in lines:
        for sentence in _SENTENCE_END.split(line):
            if not HINT.search(sentence):
                continue
            earlier.append(sentence)
            if statement := _weigh(_OTHERS_POST.sub("", f"{date} {sentence}"), section):
                if not statement.key and _SAME_PLACE.search(sentence):
                    named = (_read(text, statement.trust, statement.year) for text in earlier[:-7:-1])
                    statement = next((s for s in named if s.key), statement)._replace(
                        position=statement.position
                    )
                if statement.key or statement.position:
                    yield statement


def _weigh(sentence: str, section: str) -> _Statement | None:
    """Return what a sentence says of a post, unless it tells of the past."""
    if not (text := _without_past(sentence)):
        return None
    start = present_from(text)
    year = max(years_in(text), default=0)
    is_over = start is None and bool(year) and has_ended(text)
    if section == "label" and not is_over:
        trust = _LABELLED
    elif year or (start is not None and section in LISTS):
        trust = (_ENDED if is_over else _DATED if start is None else _ONGOING) - 0.1 * (
            section == "education"
        )
    else:
        trust = {"opening": _OPENING, "body": _UNDATED}.get(section, _LISTED)
    if text != sentence and start is None:
        trust = min(trust, _UNDATED)  # a later sentence of the biography may go on from here
    # A postal address is the part of a page that people forget to change.
    trust -= 1.1 * bool(_SIDE_POST.search(text)) + 1.2 * ("〒" in text)
    statement = _read(text, trust, year * (trust < _OPENING))
    if not statement.position and (degree := _DEGREE.search(text)):
        if start is None:
            return statement._replace(trust=min(trust, _LISTED))
        if section == "education":
            return statement._replace(position=_STUDYING_FOR.get(degree.lastgroup or "", ""))
    # The last institution is still the best guess, but the post is over.
    return statement._replace(position="") if is_over else statement


def _without_past(text: str) -> str:
    """Return the part of a sentence that may speak of the present, or "" if all of it is past."""
    past = list(_PAST.finditer(text))
    if not past:
        return text
    rest = text[past[-1].end() :]
    if (start := present_from(rest)) is not None:
        return rest[start:]
    if is_now := _IS_NOW.search(rest):
        return rest[is_now.start() :]
    if past[-1][0] in _THEN and position_in(rest):
        return f"{max(years_in(text), default='')} {rest}"
    # "I am a lecturer at X, where I was a student". But all that comes before を経て is past.
    clause_ends = [end.start() for end in _CLAUSE_END.finditer(text, 0, past[0].start())]
    head = text[: max(clause_ends, default=0)]
    position = position_in(head)
    return head if position and past[0][0] not in _THEN and past[0][0] != "まで" else ""
