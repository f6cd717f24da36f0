"""Job titles, in Japanese and English."""

import re

# Most lines name neither an institution nor a position, and this finds that out cheaply.
HINT = re.compile(
    r"[大研教講助社専構院課程長役医授師手]|[ァ-ヺ][ァ-ー]{3}|[博修]士|[A-Z][A-Z]|[DMB]\d|Univ|Inst|Coll|Hosp|"
    r"Lab|Inc|Corp|Res|Ph|rof|ecturer|nstructor|esearcher|cientist|ellow|ostdoc|tudent|andidate|octor|aster|"
    r"ngineer|eader|irector|anager|ounder"
)
_COURSE = r"(?:後期|前期|一貫)?(?:課程| ?\d ?(?:年|回生))"
_RANKS = (
    "准 ?教 ?授|助教授|教 ?授(?![法会]|紹介|挨拶)|講 ?師|助 ?教|助 ?手|研究員|研究官|学芸員(?!課程)|"
    "リサーチャー|サイエンティスト|リサーチエンジニア|フェロー(?!シップ)|インストラクター|ポスドク|"
    "学振 ?(?:[SRC]?PD|DC[12]?)|"
    "チーム(?:リーダー|ディレクター)|グループリーダー|ユニットリーダー|"
    "研究(?:主[任幹]|マネージャー?|開発員|技術員)|"
    "研究(?:グループ|チーム)長|技術(?:専門)?職員|教務職員|教諭|大学院生(?![命物産活態体]|リサーチ)|学部生|研究生|"
    rf"博士{_COURSE}|修士{_COURSE}|学士課程|前期博士課程|後期博士課程|学部 ?\d ?(?:年|回生)"
)
# A dean or an engineer who also has an academic rank is known by the rank.
_OFFICE = re.compile(
    "取締役|医長|医員|部長|室長|副[学院所]長|学長(?!賞|補佐)|病院長|院長|所長(?!賞)|センター長|副センター長|"
    "理事長(?!賞|表彰)|技師|ソフトウェアエンジニア|機械学習エンジニア|エンジニア(?!リング)|"
    r"C[ET]O\b|Director\b|Manager\b|Co-[Ff]ounder|Founder"
)
# The rank is looked for first, since a search that starts with optional words is slow.
_RANK = re.compile(
    rf"(?:{_RANKS})(?:後期|前期)?"
    r"(?:(?<=[程期]) ?\d ?年|(?<=員) ?(?:\((?:DC[12]?|[SRC]?PD)\)|DC[12]|[SRC]?PD))?"
)
# 大学院生の研究テーマ is about graduate students, and does not say that anybody is one.
_SPOKEN_OF = re.compile("の(?!学生|.{2,7}(?:です|と申|といい|の[ホウペサHW]))|[がはもへや]|向け|から")
_QUALIFIERS = re.compile(
    "(?:(?:特任|特命|特定|客員|招聘|招へい|名誉|非常勤|専任) ?|特別|主任|主席|首席|主幹|上席|上級|専門|学術|"
    "博士|協力|訪問|臨床|診療|卓越|助理|准|代表|特聘|嘱託|次席|基礎科学|日本学術振興会 ?|学振|"
    "海外|主管|連携|兼任|栄誉|"
    "テニュア・?トラック|プロジェクト|ポスドク|ポストドクトラル|シニア|プリンシパル|リサーチ|データ)+$"
)
_YEAR_OF_STUDY = re.compile(r"[DMB](?<![A-Za-z0-9-][DMB])[1-5](?![A-Za-z0-9-]|\.\d)")
_ENGLISH_RANK = re.compile(
    r"(?:professor(?: emerit(?:us|a))?|prof\b\.?|lecturer|instructor|researcher(?!'s| id)|scientist|fellow|"
    r"investigator|research (?:associate|assistant|staff member)|postdoctoral associate|engineer|"
    r"post-?doc(?! (?:res|fel|sch))|team (?:leader|director)|group leader|unit leader|"
    r"curator|student|candidate|"
    r"course(?! stud)|program(?! stud)|scholar)(?![a-z])"
)
_ENGLISH_QUALIFIERS = re.compile(
    r"\b(?:(?:specially[ -]appointed|program-specific|project|visiting|adjunct|designated|distinguished|full|"
    r"junior|senior|princip(?:al|le)|chief|staff|special|associate|assistant|assoc\.?|assist\.?|asst\.?|"
    r"research|post-?doc(?:toral)?|tenure[ -]track|emeritus|jsps|overseas|dphil|ph\.? ?d\.?|doctor(?:al|'s)?|"
    r"software|machine learning|data|applied|lead|guest|honorary|m\.? ?sc?\.?|"
    r"master(?:['’]?s)?(?: degree)?|graduate|undergraduate|course|program) )+$"
)
# Alone, these are other things: Google Scholar, Prof. Somebody, a student award.
_NEEDS_QUALIFIER = ("student", "candidate", "course", "program", "scholar", "engineer", "prof", "prof.")
_DEGREE_BEFORE = re.compile(r"^(?:Ph\.? ?D|M\.? ?Sc?)\.? ")  # Taro Yamada, Ph.D. Associate Professor
_STUDENT = re.compile(
    r"課程|生$|\d ?年|DC|^[DMB]\d$|student|candidate|^(?:ph|doctor|master).* (?:course|program)",
    re.IGNORECASE,
)
_SIDE_POST = re.compile(
    "非常勤|客員|兼[任務]|併任|招[聘へ]|訪問|連携(?:大学院|[准教講])|協力研究|顧問|理事(?!長)|委員|"
    r"インターン|アシスタント|アソシエイト|アルバイト|パートタイ|研修生|"
    r"さきがけ|RA\b|TA\b|isiting|djunct|art-time|Guest|"
    r"ntern(?:ship)?\b|Editor|ross-app|also|副業|"
    r"esearch [Aa]ssistant(?! [Pp])|eaching [Aa]ssistant"
)
_LADDER = (
    "助手|研究員|ポスドク|postdoc|fellow|researcher|research associate",
    "助教(?!授)|assistant prof",
    "講師|lecturer",
    "[准助]教授|associate prof",
    "(?<![准助])教授|^(?:full )?professor",
)
_STEP = re.compile("|".join(f"({ranks})" for ranks in _LADDER), re.IGNORECASE)
_EMERITUS = re.compile("名誉教授|emerit", re.IGNORECASE)


def position_in(text: str) -> str:
    """Return the first position that a short NFKC text names, in Japanese if it has one so."""
    for rank in () if text.isascii() else _RANK.finditer(text):
        if not _SPOKEN_OF.match(text, rank.end()):
            return _qualified(text, rank)
    lower = text.replace("İ", "I").lower()  # İ alone would grow longer
    for rank in _ENGLISH_RANK.finditer(lower):
        qualifiers = _ENGLISH_QUALIFIERS.search(lower, max(rank.start() - 50, 0), rank.start())
        position = text[(qualifiers or rank).start() : rank.end()]
        if rank[0] in ("course", "program") and not is_student(position):
            continue
        if qualifiers or rank[0] not in _NEEDS_QUALIFIER:
            return position if is_student(position) else _DEGREE_BEFORE.sub("", position)
    other = _YEAR_OF_STUDY.search(text) or _OFFICE.search(text)
    return _qualified(text, other) if other and not _SPOKEN_OF.match(text, other.end()) else ""


def _qualified(text: str, rank: re.Match[str]) -> str:
    qualifiers = _QUALIFIERS.search(text, max(rank.start() - 20, 0), rank.start())
    return text[(qualifiers or rank).start() : rank.end()]


def is_student(position: str) -> bool:
    return bool(_STUDENT.search(position))


def is_side_post(text: str) -> bool:
    """Tell whether a text is about something done beside a main post."""
    return bool(_SIDE_POST.search(text))


def is_office(position: str) -> bool:
    return bool(_OFFICE.search(position))


def seniority(position: str) -> int:
    """Return a position's step on the academic ladder, from 1, or 0 if it is not on it."""
    step = _STEP.search(position)
    return (step.lastindex or 0) if step else 0


def is_emeritus(position: str) -> bool:
    return bool(_EMERITUS.search(position))
