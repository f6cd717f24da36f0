"""Job titles, in Japanese and English."""

import re

_RANKS = (
    "准 ?教 ?授|助教授|教 ?授(?![法会]|紹介|挨拶)|講 ?師|助 ?教|助 ?手|研究員|研究官|学芸員(?!課程)|"
    "リサーチャー|サイエンティスト|リサーチエンジニア|フェロー(?!シップ)|インストラクター|ポスドク|"
    "チームリーダー|グループリーダー|ユニットリーダー|研究主[任幹]|研究グループ長|技術職員|取締役|医長|"
    "医員|部長|室長|副学長|大学院生(?![命物産活態体])|学部生|研究生|"
    r"(?:博士|修士)(?:後期|前期|一貫)?課程|後期博士課程|博士(?:後期|前期)? ?\d ?年|修士 ?\d ?年|学部 ?\d ?年"
)
# The rank is looked for first, since a search that starts with optional words is slow.
_RANK = re.compile(rf"(?:{_RANKS})(?:後期|前期)?(?:(?<=[程期]) ?\d ?年| ?\((?:DC[12]?|[SRC]?PD)\))?")
_QUALIFIERS = re.compile(
    "(?:(?:特任|特命|特定|客員|招聘|招へい|名誉|非常勤|専任) ?|特別|主任|主席|首席|主幹|上席|上級|専門|学術|"
    "博士|協力|訪問|臨床|診療|卓越|助理|准|代表|特聘|嘱託|次席|基礎科学|日本学術振興会 ?|学振|"
    "テニュア・?トラック|プロジェクト|ポスドク|ポストドクトラル|シニア|プリンシパル|リサーチ|データ)+$"
)
_YEAR_OF_STUDY = re.compile(r"[DMB](?<![A-Za-z0-9-][DMB])[1-5](?![A-Za-z0-9-]|\.\d)")
_ENGLISH_RANK = re.compile(
    r"(?:professor(?: emerit(?:us|a))?|prof\b\.?|lecturer|instructor|researcher|scientist|fellow|"
    r"investigator|research (?:associate|assistant|engineer)|post-?doc(?! (?:res|fel))|team leader|"
    r"group leader|unit leader|curator|student|candidate|course(?! stud)|program(?! stud)|scholar)(?![a-z])"
)
_ENGLISH_QUALIFIERS = re.compile(
    r"\b(?:(?:specially[ -]appointed|program-specific|project|visiting|adjunct|designated|distinguished|full|"
    r"junior|senior|princip(?:al|le)|chief|staff|special|associate|assistant|assoc\.?|assist\.?|asst\.?|"
    r"research|post-?doc(?:toral)?|tenure[ -]track|emeritus|jsps|ph\.? ?d\.?|doctor(?:al|'s)?|"
    r"master(?:['’]?s)?|graduate|undergraduate|course|program) )+$"
)
# Alone, these are other things: Google Scholar, Prof. Somebody, a student award.
_NEEDS_QUALIFIER = ("student", "candidate", "course", "program", "scholar", "prof", "prof.")
_STUDENT = re.compile(
    r"課程|生$|\d ?年|DC|^[DMB]\d$|student|candidate|^(?:ph|doctor|master).* (?:course|program)",
    re.IGNORECASE,
)
_EMERITUS = re.compile("名誉教授|emerit", re.IGNORECASE)


def position_in(text: str) -> str:
    """Return the first position that a short NFKC text names, in Japanese if it has one so."""
    if not text.isascii() and (rank := _RANK.search(text)):
        qualifiers = _QUALIFIERS.search(text, max(rank.start() - 20, 0), rank.start())
        return text[(qualifiers or rank).start() : rank.end()]
    lower = text.replace("İ", "I").lower()  # İ alone would grow longer
    for rank in _ENGLISH_RANK.finditer(lower):
        qualifiers = _ENGLISH_QUALIFIERS.search(lower, max(rank.start() - 50, 0), rank.start())
        position = text[(qualifiers or rank).start() : rank.end()]
        if rank[0] in ("course", "program") and not is_student(position):
            continue
        if qualifiers or rank[0] not in _NEEDS_QUALIFIER:
            return position
    year = _YEAR_OF_STUDY.search(text)
    return year[0] if year else ""


def is_student(position: str) -> bool:
    return bool(_STUDENT.search(position))


def is_emeritus(position: str) -> bool:
    return bool(_EMERITUS.search(position))
