"""Where a page's subject works now, and as what."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from researcher_crawler.people.institutions import mentions

_JAPANESE_POSITION = (
    r"(?:特任|特命|特定|特別|客員|招聘|招へい|名誉|非常勤|専任|常勤|主任|主席|首席|主幹|上席|上級|専門|学術|博士|"
    r"協力|訪問|臨床|診療|病院|卓越|助理|基礎科学|テニュアトラック|プロジェクト|ポスドク|シニア|プリンシパル)*"
    r"(?:准教授|助教授|教授(?![法会])|講師|助教|助手|研究員(?: ?\((?:DC[12]?|[SRC]?PD)\))?|研究官|学芸員|リサーチャー|"
    r"(?:リサーチ|データ)?サイエンティスト|リサーチエンジニア|フェロー(?!シップ)|インストラクター|ポスドク)|"
    r"(?:博士|修士)(?:後期|前期)?課程(?:後期|前期)?(?: ?\d ?年)?|(?:博士|修士|学部) ?\d ?年|大学院生|"
    r"(?:チーム|グループ|ユニット)リーダー|[医部室所]長|副?学長"
)
_LATIN_POSITION = (
    r"(?:(?:specially[ -]appointed|program-specific|project|visiting|adjunct|designated|distinguished|full|junior|"
    r"senior|principal|chief|staff|special|associate|assistant|research|post-?doctoral|postdoc|tenure-track|"
    r"emeritus|jsps) )*"
    r"(?:professor(?: emerit(?:us|a))?|prof\.$|lecturer|instructor|researcher|scientist|fellow|investigator|"
    r"research associate|post-?doc|(?:team|group|unit) leader|curator)\b|"
    r"(?:ph\.? ?d\.?|doctoral|master'?s?|graduate|undergraduate) (?:course )?(?:student|candidate)"
)
_POSITION = re.compile(
    f"(?=[特客招名非専常主首上学博協訪臨診病卓助基テプポシ准教講研リデサフイ修大チグユ医部室所副])(?:{_JAPANESE_POSITION})"
)
_ENGLISH_POSITION = re.compile(rf"\b(?:{_LATIN_POSITION})", re.IGNORECASE)
_ENGLISH_HINT = re.compile(
    "rof|ecturer|nstructor|esearcher|cientist|ellow|nvestigator|ssociate|ost-?doc|eader|urator|tudent|andidate"
)
_YEAR_OF_STUDY = re.compile(r"(?<![A-Za-z0-9-])[DM][1-5](?![A-Za-z0-9-])")
_STUDENT = re.compile(r"課程|院生|(?:博士|修士|学部) ?\d|DC|^[DM]\d$|student|candidate", re.IGNORECASE)
_EMERITUS = re.compile("名誉教授|emerit", re.IGNORECASE)

_MARK = r"[\W\d_]{0,4}"
_NOW_LABEL = re.compile(
    rf"{_MARK}(?:現? ?所 ?属(?![学団協])(?:機関|先)?|現 ?職|現在の所属|勤務先|職 ?[名位階]|役 ?職|身 ?分|肩書き?|"
    r"(?:current |present )?(?:affiliations?|position|status|job title)\b|current (?:positions|appointments?))",
    re.IGNORECASE,
)
_SECTIONS = re.compile(
    rf"{_MARK}(?:(?P<career>(?:主な|研究)?(?:[職略経履] ?歴)|(?:academic |work |professional |research |job )?"
    r"(?:career|employment|experiences?|positions|appointments|history))"
    r"|(?P<education>学 ?[歴位]|education|degrees?|academic background)"
    r"|(?P<other>(?:主な|研究)?(?:業績|論文|著書|発表)|受賞|担当|授業|講義|委員|所属学|お知らせ|ニュース|新着|更新履歴|リンク|"
    r"非常勤|(?:selected |recent )?(?:publications?|papers|talks|awards|news|teaching|links|grants)\b|what's new)"
    r"|(?P<opening>連絡先|プロフィール|自己紹介|基本情報|contact|about|profile|bio))",
    re.IGNORECASE,
)
_YEAR = re.compile(
    r"(?<![\d-])(?:19[4-9]\d|20[0-4]\d)(?!\d)|(?<=\d{4}-)(?:19|20)\d\d(?!\d)|(平成|令和|昭和) ?(\d\d?|元) ?年"
)
_ERA_STARTS = {"昭和": 1925, "平成": 1988, "令和": 2018}
_ONGOING = re.compile(
    r"現在|現職|在学中|在籍中|[Pp]resent\b|[Cc]urrent|\b[Nn]ow\b|[Ss]ince\b|(?:年|月|\d)(?:より|から)(?! ?\d)|"
    r"\d[年月日]? ?[-–—~〜−] ?(?:$|[:)|]|(?![\d ]|[A-Z][a-z]{2,8}\.?,? ?\d|平成|令和|昭和|同))"
)
_PAST = re.compile(
    r"卒業|修了|退学|退職|取得|入学|学位|まで|出身|生まれ|博士 ?\(|[修学]士 ?\(|受賞|"
    r"\b(?:received|obtained|earned|completed|graduated|was|were|worked|[Pp]reviously|[Ff]ormer(?:ly)?|[Bb]efore|[Pp]rior)\b"
)
_OTHERS_POST = re.compile(
    r"\(?(?:指導教[員官]|受入(?:教員|研究者)|ホスト|(?:[Ss]upervis|[Aa]dvis|[Hh]ost\b|[Mm]entor)).*|"
    r"教授の(?:下|もと|指導|研究室)|(?:with|under|by) Prof.*"
)
_SIDE_POST = re.compile("非常勤|客員|兼[任務]|招[聘へ]|[Vv]isiting|[Aa]djunct|[Pp]art-time")
_SENTENCE_END = re.compile(
    r"。|を経て|(?<=[a-z)]{3})(?<!Prof)(?<!Univ)(?<!Dept)(?<!Inst)\. (?=[A-Z])|(?<=[ぁ-ん])\."
)
_FUNDERS = ("日本学術振興会", "科学技術振興機構")

_LABELLED, _OPENING, _ONGOING_POST, _LATEST_POST, _ELSEWHERE = 5, 4, 3, 2, 1
_OPENING_CHARACTERS = 900


class Post(NamedTuple):
    affiliation: str = ""
    position: str = ""


class _Statement(NamedTuple):
    """A line or sentence, with how surely it speaks of the present."""

    trust: float
    year: int
    line_number: int
    text: str


def current_post(lines: list[str], title: str = "") -> Post:
    """Return the subject's institution and position, as printed, from a page's NFKC lines."""
    statements = sorted(_statements(lines, title), key=lambda statement: (-statement.trust, -statement.year))
    placed = next(((s, found) for s in statements if (found := _institution(s.text))), None)
    home, (affiliation, key) = placed or (None, ("", ""))
    for statement in statements:
        if position := position_in(statement.text):
            # A post in the career list is the present one only if it is at the present institution.
            place = _institution(statement.text)
            if not home or not place or place[1] == key or statement.trust >= min(home.trust, _ONGOING_POST):
                return Post(affiliation, position)
    return Post(affiliation)


def position_in(text: str) -> str:
    """Return the first position that a short text names."""
    found = None if text.isascii() else _POSITION.search(text) or _YEAR_OF_STUDY.search(text)
    if not found and _ENGLISH_HINT.search(text):
        found = _ENGLISH_POSITION.search(text)
    return found[0] if found else ""


def is_student(position: str) -> bool:
    return bool(_STUDENT.search(position))


def is_emeritus(position: str) -> bool:
    return bool(_EMERITUS.search(position))


def years_in(text: str) -> list[int]:
    """Return the years in a text, with those of Japanese eras converted."""
    return [
        _ERA_STARTS[match[1]] + int(match[2].replace("元", "1")) if match[1] else int(match[0])
        for match in _YEAR.finditer(text)
    ]


def _institution(text: str) -> tuple[str, str] | None:
    found = [mention for mention in mentions(text) if mention.key not in _FUNDERS]
    return (text[found[0].start : found[0].end], found[0].key) if found else None


def _statements(lines: list[str], title: str) -> Iterator[_Statement]:
    section, labelled_until, read, date = "opening", -1, 0, ""
    for number, line in enumerate(lines):
        read += len(line)
        if (label := _NOW_LABEL.match(line)) and not line[label.end() : label.end() + 1].isalpha():
            labelled_until = number + (2 if len(line) < label.end() + 8 else 0)
            section = "opening"
        elif len(line) < 32 and (heading := _SECTIONS.match(line)):
            section, labelled_until = heading.lastgroup or "", -1
        if (
            len(line) < 36
            and _YEAR.search(line)
            and not re.search("[^\\W\\d年月日現在平成令和昭a-zA-Z]|[A-Za-z]{10}", line)
            and not position_in(line)
            and not mentions(line)
        ):
            date = line  # a table's cell, which dates the next
            continue
        if section == "other" and number > labelled_until:
            date = ""
            continue
        for sentence in _SENTENCE_END.split(line) if len(line) > 30 else [line]:
            text = _OTHERS_POST.sub("", f"{date} {sentence}" if date else sentence)
            years = years_in(text)
            ongoing = _ONGOING.search(text)
            trust: float
            if _PAST.search(text) and not (
                ongoing and (text := text[ongoing.start() :]) and not _PAST.search(text)
            ):
                continue
            if number <= labelled_until and (ongoing or not years):
                trust = _LABELLED
            elif ongoing and (years or section != "opening"):
                trust = _ONGOING_POST - 0.2 * (section == "education")
            elif years:
                trust = _LATEST_POST - 0.5 * (section == "education")
            elif section == "opening":
                trust = _OPENING if read - len(line) < _OPENING_CHARACTERS else _LATEST_POST + 0.5
            else:
                trust = _ELSEWHERE
            yield _Statement(
                trust - 0.4 * bool(_SIDE_POST.search(text)),
                max(years, default=0) * (trust < _OPENING),
                number,
                text,
            )
        date = ""
    yield _Statement(_LATEST_POST + 0.6, 0, -1, title)
