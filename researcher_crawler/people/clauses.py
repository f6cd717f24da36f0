"""The clauses of a line, less those on the future or on other people, and whether each is past."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from researcher_crawler.people.dates import years_in
from researcher_crawler.people.positions import HINT, is_student, position_in

_SENTENCE_END = re.compile(
    r"[。!|]|\.(?<=[^ -ɏ]\.)(?!(?<=\d\.) ?\d)|"
    r"\.(?:(?<=[a-z]{3}\.)(?<!ssoc\.|sist\.|Asst\.|Univ\.|Dept\.|Inst\.|Prof\.)|"
    r"(?<=[)\d]\.)|(?<=[A-Z]{2}\.)) (?=[A-Z])"
)
# Japanese puts the verb last, so a list of posts stays with its を経て.
_JAPANESE_CLAUSE_END = re.compile(
    r"[,、](?:(?<=[しりてがめび後ち][,、])(?<!より.)|(?= ?(?:現在(?![にま])|今は|それ以前))|"
    r"(?= ?(?:\d{4}|平成\d\d?|令和\d\d?|同)年[^,、)]*?[大研教講助同社])(?!.*を経て))|"
    r"(?<=を経て)|(?<=から)(?=.{2,30}に[移異])"
)
_ENGLISH_CLAUSE_END = re.compile(
    r"[,;]? (?=(?:where|after|before|and (?:then|now|was|is|am|has|have|joined|became|moved|received)|"
    r"(?:since|when|until) (?:I|s?he))\b)|[,;] (?=(?:and |but )?(?:I|s?he)\b)"
)
_PAST = re.compile(
    r"卒業(?!予定|見込|研究)|修了(?!予定|見込)|取得(?!予定|見込)|卒(?!\w)|了(?!\w)|退[学職官]|学位(?!プロ)|"
    r"まで(?<!現在まで)|出身|生まれ|以前|経て|かつて|前職|旧所属|過去|"
    r"勤めた|務めた|学[びん]|でした|"
    r"ました(?<!きました)|の[時頃]|受賞|留学|元(?<!\w元)(?!年)(?=.{0,9}(?:大|研|教))|Ex-|"
    r"received|obtained|earned|complet|graduated|worked|revious|Former|former(?<!sformer)|"
    r" (?:was|were|held|got|did|spent|served|studied|holds? an?)\b|"
    r"Before |before |After |after |Prior |prior |Until |until "
)
_ONLY_ITS_OWN_PHRASE = re.compile("卒|修了|取得|退学|学位|出身|生まれ|受賞")
_UP_TO_A_BREAK = re.compile(".*(?:[,、;(/]|[^ -~] )")
_NOW = re.compile(r"現在(?![にま])|\b(?:currently|now|am|is an?)\b")
_PRESENT = re.compile(r"\b(?:am|is|I['’]m|ha(?:s|ve) been|works?|[Cc]urrently)\b")
_APPOINTED = re.compile(
    "joined|moved|promoted|appointed (?:as|to)|became|着任|就任|昇任|赴任|異動|移り|入[社所]|なりました"
)
_FUTURE = re.compile(r" will |Incoming|incoming|なります|任します|異動します|移ります|任予定")
_REMARKS = ("(旧", "(Ph.D.,", "(PhD,", "(Dr.")
_ASIDE = re.compile(r"\([^()]*\)")
_NOT_ON_A_POST = re.compile(
    "募集|歓迎|希望[者すさ]|の方|受け?入れ|共同で|"
    r"looking for|recruit|hiring|openings?\b|rospective|collaborat(?:e|ing|ion) with"
)
_IS = r"s?(?: [a-z]+)? ?(?::|is\b)[^)]*"
_PROFESSOR = r"(?:Ass\w+\.? )?Prof(?:essor|s?\.)? (?:[A-Z][\w.-]* ?){1,3}"
_OTHERS_POST = re.compile(
    r"指導教[員官授][^)]*|受入(?:教員|研究者)[^)]*|ホスト[^)]*|"
    rf"upervisor{_IS}|dvis[eo]r{_IS}|Host{_IS}|Mentor{_IS}|"
    rf" (?:with|under|by|of|in|and) {_PROFESSOR}|\({_PROFESSOR}|"
    r"教授(?:の[下も指研]|と(?!して|な)|[らが]|に師事| ?研究室)|研究室 ?\([^()]{0,20}教授\)"
)


class Clause(NamedTuple):
    text: str
    is_past: bool = False  # kept only so that a later 同 or "ditto" has something to refer to
    is_appointment: bool = False  # true on its day, and perhaps no longer


def clauses(line: str) -> Iterator[Clause]:
    """Yield the clauses of a line of NFKC text."""
    for sentence in _SENTENCE_END.split(line):
        if not HINT.search(sentence):
            continue
        if "(" in sentence:
            sentence = _ASIDE.sub(_unless_past, sentence)
        sentence = _OTHERS_POST.sub(" ", sentence)
        is_english = sentence.isascii() or sentence.count(" ") > 12
        parts = (_ENGLISH_CLAUSE_END if is_english else _JAPANESE_CLAUSE_END).split(sentence)
        for part, following in zip(parts, [*parts[1:], ""], strict=True):
            if _NOT_ON_A_POST.search(part) or _is_future(part):
                continue
            # In A大学からB大学に移りました, A is past.
            if part.endswith("から") and is_appointment_in(following):
                yield Clause(part, is_past=True)
            else:
                yield from _by_tense(part, is_english=is_english)


def is_appointment_in(text: str) -> bool:
    return bool(_APPOINTED.search(text))


def _by_tense(text: str, *, is_english: bool) -> Iterator[Clause]:
    """Yield a clause whole, or its past part between what may stand before and after that."""
    is_appointment = is_appointment_in(text)
    marks = [m for m in _PAST.finditer(text) if not (is_appointment and m[0] in (" was", "ました"))]
    # English puts the main verb first: "I am a lecturer in a unit that was founded in 2020".
    if not marks or (is_english and _PRESENT.search(text, 0, marks[0].start())):
        yield Clause(text, is_appointment=is_appointment)
        return
    head = _UP_TO_A_BREAK.match(text, 0, marks[0].start())
    is_local = all(_ONLY_ITS_OWN_PHRASE.match(mark[0]) for mark in marks)
    if head and (is_english or is_local) and (rank := position_in(head[0])) and not is_student(rank):
        yield Clause(head[0])
    yield Clause(text, is_past=True)
    rest = text[marks[-1].end() :]
    if now := _NOW.search(rest):
        yield Clause(rest[now.start() :])
    elif is_local and position_in(rest):
        yield Clause(f"{max(years_in(text), default='')} {rest}", is_appointment=True)


def _unless_past(aside: re.Match[str]) -> str:
    """Drop "(formerly X)" and (2023年博士号取得), but keep the (修了) that ends an entry of a list."""
    is_remark = len(aside[0]) > 8 and not aside[0].endswith(("修了)", "卒業)", "退学)", "まで)"))
    return " " if is_remark and (_PAST.search(aside[0]) or aside[0].startswith(_REMARKS)) else aside[0]


def _is_future(text: str) -> bool:
    """Tell a post yet to be taken up from old news, by a year that has come."""
    return bool(_FUTURE.search(text)) and max(years_in(text), default=9999) >= datetime.now(UTC).year
