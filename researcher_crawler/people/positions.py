"""Job titles, in Japanese and English."""

import re

_RANKS = (
    "准教授|助教授|教授(?![法会]|紹介|挨拶)|講師|助教|助手|研究員|研究官|学芸員(?!課程)|リサーチャー|"
    "サイエンティスト|リサーチエンジニア|フェロー(?!シップ)|インストラクター|ポスドク|チームリーダー|"
    "グループリーダー|ユニットリーダー|医長|部長|室長|副学長|大学院生(?![命物産活態体])|"
    r"博士(?:後期|前期)?課程|修士課程|博士 ?\d ?年|修士 ?\d ?年"
)
# The rank is looked for first, since a search that starts with optional words is slow.
_RANK = re.compile(rf"(?:{_RANKS})(?:後期|前期)?(?:(?<=[程期]) ?\d ?年| ?\((?:DC[12]?|[SRC]?PD)\))?")
_QUALIFIERS = re.compile(
    "(?:特任|特命|特定|特別|客員|招聘|招へい|名誉|非常勤|専任|主任|主席|首席|主幹|上席|上級|専門|学術|博士|協力|"
    "訪問|臨床|診療|卓越|助理|基礎科学|日本学術振興会|テニュアトラック|プロジェクト|ポスドク|シニア|"
    "プリンシパル|リサーチ|データ)+$"
)
_YEAR_OF_STUDY = re.compile(r"[DM](?<![A-Za-z0-9-][DM])[1-5](?![A-Za-z0-9-])")
_ENGLISH_RANK = re.compile(
    r"(?:professor(?: emerit(?:us|a))?|prof\.$|lecturer|instructor|researcher|scientist|fellow|investigator|"
    r"research associate|post-?doc(?! (?:res|fel))|team leader|group leader|curator|student|candidate)"
    r"(?![a-z])"
)
_ENGLISH_QUALIFIERS = re.compile(
    r"\b(?:(?:specially[ -]appointed|program-specific|project|visiting|adjunct|designated|distinguished|full|"
    r"junior|senior|princip(?:al|le)|chief|staff|special|associate|assistant|research|post-?doc(?:toral)?|"
    r"tenure-track|emeritus|jsps|ph\.? ?d\.?|doctoral|master'?s?|graduate|undergraduate|course) )+$"
)
_STUDENT = re.compile(r"課程|院生|[博修]士 ?\d|DC|^[DM]\d$|student|candidate", re.IGNORECASE)
_EMERITUS = re.compile("名誉教授|emerit", re.IGNORECASE)


def position_in(text: str) -> str:
    """Return the first position that a short NFKC text names, in Japanese if it has one so."""
    if not text.isascii():
        if rank := _RANK.search(text):
            qualifiers = _QUALIFIERS.search(text, max(rank.start() - 20, 0), rank.start())
            return text[(qualifiers or rank).start() : rank.end()]
        if year := _YEAR_OF_STUDY.search(text):
            return year[0]
    lower = text.replace("İ", "I").lower()  # İ alone would grow longer
    for rank in _ENGLISH_RANK.finditer(lower):
        qualifiers = _ENGLISH_QUALIFIERS.search(lower, max(rank.start() - 50, 0), rank.start())
        if qualifiers or rank[0] not in ("student", "candidate"):
            return text[(qualifiers or rank).start() : rank.end()]
    return ""


def is_student(position: str) -> bool:
    return bool(_STUDENT.search(position))


def is_emeritus(position: str) -> bool:
    return bool(_EMERITUS.search(position))
