"""Where a page's subject works now, and as what."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from researcher_crawler.people.dates import has_ended, is_date, present_from, years_in
from researcher_crawler.people.institutions import Mention, mentions
from researcher_crawler.people.positions import position_in

_MARK = r"[\W\d_]{0,4}+"
_HEADING = re.compile(
    rf"{_MARK}(?:(?P<label>(?:現? ?所 ?属(?:機関|先|部署)?|現 ?職|現在の所属|勤務先|職 ?[名位階]|役 ?職|身 ?分|"
    r"肩書き?|(?:current |present )?(?:affiliations?|position|status|job title)|"
    r"current (?:positions|appointments?))(?!\w))"
    r"|(?P<career>.{0,6}?(?:[職略経履] ?歴|[究育]歴)|(?:\w+ (?:& |and )?){0,2}?"
    r"(?:career|employment|experiences?|positions|appointments|history))"
    r"|(?P<education>学 ?[歴位]|education|degrees?|academic (?:background|degrees))"
    r"|(?P<other>(?:主な|研究)?(?:業績|論文|著書|発表)|受賞|担当|授業|講義|委員|所属学|学会|お知らせ|ニュース|"
    r"新着|最新|非常勤|(?:selected |recent )?(?:publications?|papers|talks|awards|news|teaching|grants)\b|what's)"
    r"|(?P<opening>連絡先|プロフィール|自己紹介|基本情報|contact|about|profile|bio))"
)
# Most lines name neither an institution nor a position, and this finds that out cheaply.
_HINT = re.compile(
    r"[大研教講助社専構院課程長]|センター|リサーチ|[A-Z][A-Z]|Univ|Inst|Coll|Hosp|Lab|Inc|Corp|Res|"
    r"rof|ecturer|nstructor|esearcher|cientist|ellow|ostdoc|tudent|andidate|[ァ-ヺ]{4}|[博修]士|[DM]\d"
)
_PAST = re.compile(
    r"卒業|修了|退学|退職|取得|学位|まで|出身|生まれ|以前|を経て|かつて|[博修学]士 ?\(|受賞|"
    r"received|obtained|earned|completed|graduated| was | were |worked|reviously|ormer|Before|Prior"
)
_OTHERS_POST = re.compile(
    r"(?:指導教[員官]|受入(?:教員|研究者)|ホスト|upervis|dvis[eo]|Host\b|entor|with Prof|under Prof|by Prof).*|"
    r"教授の(?:下|もと|指導|研究室)"
)
_SIDE_POST = re.compile("非常勤|客員|兼[任務]|招[聘へ]|isiting|djunct|art-time")
_SENTENCE_END = re.compile(
    r"。|(?<=を経て)|\.(?:(?<=[a-z]{3}\.)(?<!Prof\.|Univ\.|Dept\.|Inst\.)|(?<=\)\.)) (?=[A-Z])|\.(?<=[ぁ-ん了業手教授師員]\.)"
)
_SAME_PLACE = re.compile("同(?:大学|学|校|研究|所|社| )|where ")
_FUNDERS = ("日本学術振興会", "科学技術振興機構")

# How surely a statement speaks of the present.
_LABELLED, _OPENING, _ONGOING, _UNDATED, _DATED, _LISTED = 5.0, 4.0, 3.0, 2.5, 2.0, 1.0
_OPENING_CHARACTERS = 900
_LINES_A_DATE = 3


class Post(NamedTuple):
    affiliation: str = ""
    position: str = ""


class _Statement(NamedTuple):
    """What a line or sentence says."""

    trust: float
    year: int
    institution: str  # as printed
    mention: Mention | None
    position: str

    @property
    def is_whole(self) -> bool:
        return bool(self.mention and self.position)


def current_post(lines: list[str], title: str = "") -> Post:
    """Return the subject's institution and position, as printed, from a page's NFKC lines."""
    statements = []
    has_place = has_position = False
    prefers_japanese = not "".join(lines[:6]).isascii()
    for number, statement in _statements(lines):
        statements.append(statement)
        if statement.trust >= _OPENING:
            has_place |= bool(statement.mention and not statement.mention.may_be_department)
            has_position |= bool(statement.position) and not (
                prefers_japanese and statement.position.isascii()
            )
        if has_place and (
            has_position or (number > 12 and any(s.position for s in statements if s.trust >= _ONGOING))
        ):
            break
    statements.append(_read(title, _UNDATED + 0.1, 0))
    statements.sort(key=lambda statement: (-statement.trust, -statement.year, not statement.is_whole))

    placed = [(s, s.mention) for s in statements if s.mention]
    whole = (pair for pair in placed if not pair[1].may_be_department and pair[0].trust >= _UNDATED)
    home, place = next(whole, placed[0] if placed else (None, None))
    # A post in the career list is the present one only if it is at the present institution.
    held = [
        s
        for s in statements
        if s.position
        and (
            not home
            or not place
            or s.trust >= min(home.trust, _ONGOING)
            or (s.mention and s.mention.key == place.key)
        )
    ]
    best = (s for s in held if s.trust == held[0].trust >= _OPENING and not s.position.isascii())
    holder = next(best, held[0] if held else None)
    return Post(home.institution if home else "", holder.position if holder else "")


def _read(text: str, trust: float, year: int) -> _Statement:
    mention = next((mention for mention in mentions(text) if mention.key not in _FUNDERS), None)
    institution = text[mention.start : mention.end] if mention else ""
    return _Statement(trust, year, institution, mention, position_in(text))


def _statements(lines: list[str]) -> Iterator[tuple[int, _Statement]]:
    earlier = ""
    for number, section, date, line in _in_sections(lines):
        for sentence in _SENTENCE_END.split(line) if len(line) > 30 else [line]:
            text = _OTHERS_POST.sub("", f"{date} {sentence}")
            start = present_from(text)
            if not _PAST.search(text) or (start and not _PAST.search(text := text[start:])):
                year = max(years_in(text), default=0)
                trust = _trust(section, start is not None, bool(year))
                trust -= 1.1 * bool(_SIDE_POST.search(text)) + 1.2 * ("〒" in text)
                statement = _read(text, trust, year * (trust < _OPENING))
                if not statement.mention and _SAME_PLACE.search(sentence):
                    named = _read(sentence if mentions(sentence) else earlier, trust, statement.year)
                    statement = named._replace(position=statement.position)
                if start is None and has_ended(text):
                    # The institution is still the best guess, but the post is over.
                    statement = statement._replace(position="", trust=trust - 0.5)
                if statement.mention or statement.position:
                    yield number, statement
            if "大学" in sentence.replace("同大学", ""):
                earlier = sentence


def _trust(section: str, is_ongoing: bool, is_dated: bool) -> float:
    if section == "label" and (is_ongoing or not is_dated):
        return _LABELLED
    if is_dated or (is_ongoing and section in ("career", "education")):
        return (_ONGOING if is_ongoing else _DATED) - 0.1 * (section == "education")
    return {"opening": _OPENING, "body": _UNDATED}.get(section, _LISTED)


def _in_sections(lines: list[str]) -> Iterator[tuple[int, str, str, str]]:
    """Yield the lines that may tell of a post, each with its number, its section and its table's date."""
    section, labelled_until = "opening", -1
    date, dated_until = "", -1
    read = 0
    for number, line in enumerate(lines):
        if section == "opening" and read > _OPENING_CHARACTERS:
            section = "body"
        read += len(line)
        if len(line) < 48 and is_date(line):
            date, dated_until = line, number + _LINES_A_DATE
            continue
        if heading := _HEADING.match(line[:40].lower()):
            is_bare = len(line) < heading.end() + 10
            if heading.lastgroup == "label":
                section, labelled_until, dated_until = "opening", number + 2 * is_bare, -1
            elif len(line) < heading.end() + 24:
                section, labelled_until, dated_until = heading.lastgroup or "", -1, -1
        if (section != "other" or number <= labelled_until) and _HINT.search(line):
            yield (
                number,
                "label" if number <= labelled_until else section,
                date * (number <= dated_until),
                line,
            )
