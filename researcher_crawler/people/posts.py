"""Where a page's subject works now, and as what."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from researcher_crawler.people.dates import has_ended, is_date, present_from, years_in
from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.positions import position_in

_HEADING = re.compile(
    r"[\W\d_]{0,4}+(?:"
    r"(?P<label>(?:現? ?所 ?属(?:機関|先|部署)?(?! ?\(過去)|現 ?職|現在の所属|勤務先|職 ?[名位階]|"
    r"役 ?職|身 ?分|肩書き?|(?:current |present )?(?:affiliations?|position|status|job title)|"
    r"current (?:positions|appointments?))(?!\w))"
    r"|(?P<career>.{0,6}?(?:[職略経履] ?歴|[究育]歴)|所属 ?\(過去|研究機関$|institutions$|"
    r"(?:\w+ (?:& |and )?){0,3}?(?:career|employment|experiences?|positions|appointments|history))"
    r"|(?P<education>(?:最終)?学 ?[歴位]|出身[校大]|education|degrees?|academic [bd]|alma mater)"
    r"|(?P<other>(?:主[な要]|研究)?(?:業績|論文|著書|発表)|受賞|担当|授業|講義|委員|所属学|学会|お知らせ|"
    r"ニュース|新着|最新|非常勤|what's new|"
    r"(?:selected |recent )?(?:publications?|papers|talks|awards|news|teaching|grants)\b)"
    r"|(?P<opening>連絡先|プロフィール|自己紹介|基本情報|contact|about|profile|bio))"
)
# Most lines name neither an institution nor a position, and this finds that out cheaply.
_HINT = re.compile(
    r"[大研教講助社専構院課程長]|[ァ-ヺ][ァ-ー]{3}|[A-Z][A-Z]|Univ|Inst|Coll|Hosp|Lab|Inc|Corp|Res|[DM]\d|"
    r"rof|ecturer|nstructor|esearcher|cientist|ellow|ostdoc|tudent|andidate|[博修]士"
)
_PAST = re.compile(
    "卒業|修了|退学|退職|取得|学位|まで|出身|生まれ|以前|を経て|かつて|受賞|received|obtained|earned|"
    "completed|graduated| was | were | held |worked|reviously|ormer|Before|After|Prior"
)
_DEGREE = re.compile(r"[博修学]士 ?\(")
_OTHERS_POST = re.compile(
    r"(?:指導教[員官]|受入(?:教員|研究者)|ホスト|upervis|dvis[eo]|Host\b|entor|"
    r"with Prof|under Prof|by Prof).*|教授の(?:下|もと|指導|研究室)"
)
_SIDE_POST = re.compile("非常勤|客員|兼[任務]|招[聘へ]|isiting|djunct|art-time")
_SENTENCE_END = re.compile(
    r"。|、(?<=を経て、)|,(?<=を経て,)|\.(?<=[ぁ-ん了業手教授師員]\.)|"
    r"\.(?:(?<=[a-z]{3}\.)(?<!Prof\.|Univ\.|Dept\.|Inst\.)|(?<=\)\.)) (?=[A-Z])"
)
_SAME_PLACE = re.compile("同(?:大学|学|校|研究|所|社| )|where ")
_FUNDERS = ("日本学術振興会", "科学技術振興機構")

# How surely a statement speaks of the present.
_LABELLED, _OPENING, _ONGOING, _UNDATED, _DATED, _ENDED, _LISTED = 5.0, 4.0, 3.0, 2.5, 2.0, 1.5, 1.0
_OPENING_CHARACTERS = 900
_LINES_A_DATE = 3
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
    statements = [*_enough(_statements(_in_sections(lines, name, links))), _read(title, _UNDATED + 0.1, 0)]
    statements.sort(key=lambda statement: (-statement.trust, -statement.year))
    placed = [statement for statement in statements if statement.key]
    home = next((s for s in placed if not s.may_be_department and s.trust >= _DATED), None)
    home = home or next(iter(placed), None)
    held = [statement for statement in statements if statement.position]
    if home:
        # A post in the career list is the present one only if it is at the present institution.
        held = [s for s in held if s.trust >= min(home.trust, _ONGOING) or s.key == home.key]
    japanese = (s for s in held if s.trust == held[0].trust >= _OPENING and not s.position.isascii())
    holder = next(japanese, held[0] if held else None)
    return Post(home.institution if home else "", holder.position if holder else "")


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
    return _Statement(trust, year, position)


def _statements(lines: Iterable[tuple[str, str, str]]) -> Iterator[_Statement]:
    last_named = ""  # for 同大学 to refer to
    for section, date, line in lines:
        for sentence in _SENTENCE_END.split(line) if len(line) > 30 else [line]:
            if not _HINT.search(sentence):
                continue
            if statement := _weigh(_OTHERS_POST.sub("", f"{date} {sentence}"), section):
                if not statement.key and _SAME_PLACE.search(sentence):
                    named = _read(f"{sentence} | {last_named}", statement.trust, statement.year)
                    statement = named._replace(position=statement.position)
                if statement.key or statement.position:
                    yield statement
            if "大学" in sentence.replace("同大学", ""):
                last_named = sentence


def _weigh(text: str, section: str) -> _Statement | None:
    """Return what a sentence says of a post, unless it tells of the past."""
    start = present_from(text)
    if _PAST.search(text) and (not start or _PAST.search(text := text[start:])):
        return None
    year = max(years_in(text), default=0)
    is_over = start is None and bool(year) and has_ended(text)
    if section == "label" and not is_over:
        trust = _LABELLED
    elif year or (start is not None and section in ("career", "education")):
        trust = (_ENDED if is_over else _DATED if start is None else _ONGOING) - 0.1 * (
            section == "education"
        )
    else:
        trust = {"opening": _OPENING, "body": _UNDATED}.get(section, _LISTED)
    # A postal address is the part of a page that people forget to change.
    trust -= 1.1 * bool(_SIDE_POST.search(text)) + 1.2 * ("〒" in text)
    statement = _read(text, trust, year * (trust < _OPENING))
    if start is None and not statement.position and _DEGREE.search(text):
        return None
    # The last institution is still the best guess, but the post is over.
    return statement._replace(position="") if is_over else statement


def _in_sections(lines: list[str], name: str, links: Container[int]) -> Iterator[tuple[str, str, str]]:
    """Yield the lines that may tell of a post, each after its section and its table's date."""
    section, labelled_until = "opening", -1
    date, dated_until = "", -1
    name = name.replace(" ", "")
    read = 0
    for number, line in enumerate(lines):
        if section == "opening" and read > _OPENING_CHARACTERS:
            section = "body"
        if len(line) < 48 and is_date(line):
            date, dated_until = line, number + _LINES_A_DATE
            continue
        if name and read < _OPENING_CHARACTERS and _introduces(line, name):
            section, dated_until = "opening", -1
        elif number not in links and (heading := _HEADING.match(line[:40].lower())):
            if heading.lastgroup == "label":
                is_bare = len(line) < heading.end() + 10
                section, labelled_until, dated_until = "opening", number + 2 * is_bare, -1
            elif len(line) < heading.end() + 24:
                section, labelled_until, dated_until = heading.lastgroup or "", -1, -1
        read += len(line)
        if section != "other" and _HINT.search(line):
            yield "label" if number <= labelled_until else section, date * (number <= dated_until), line


def _introduces(line: str, name: str) -> bool:
    """Tell whether a line starts with the subject's name, and not as the first author of a paper."""
    if not line.startswith(name[0]):
        return False
    squeezed = line[:60].replace(" ", "")
    return squeezed.startswith(name) and not squeezed.startswith((",", "、", ":", ".", "and"), len(name))
