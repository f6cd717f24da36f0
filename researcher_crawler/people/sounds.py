"""How a name sounds, whether it is written in kana, in Latin letters or in kanji."""

import re
import unicodedata
from functools import lru_cache

from classifier.tokens import tagger

_KANA_ROWS = {
    "": "アイウエオ", "k": "カキクケコ", "g": "ガギグゲゴ", "s": "サシスセソ", "z": "ザジズゼゾ",
    "t": "タチツテト", "d": "ダヂヅデド", "n": "ナニヌネノ", "h": "ハヒフヘホ", "b": "バビブベボ",
    "p": "パピプペポ", "m": "マミムメモ", "r": "ラリルレロ", "x": "ァィゥェォ",
}  # fmt: skip
_KATAKANA = {
    kana: consonant + vowel
    for consonant, row in _KANA_ROWS.items()
    for kana, vowel in zip(row, "aiueo", strict=True)
} | {
    "ヤ": "ya", "ユ": "yu", "ヨ": "yo", "ワ": "wa", "ヰ": "i", "ヱ": "e", "ヲ": "o", "ン": "n", "ヴ": "bu",
    "ャ": "xya", "ュ": "xyu", "ョ": "xyo", "ッ": "",
}  # fmt: skip
_HIRAGANA_OFFSET = ord("ア") - ord("あ")
_TO_LATIN = {ord(kana) - shift: latin for kana, latin in _KATAKANA.items() for shift in (0, _HIRAGANA_OFFSET)}
_TO_KUNREI = {
    "shi": "si", "sh": "sy", "tchi": "ti", "tch": "ty", "chi": "ti", "ch": "ty", "tsu": "tu", "fu": "hu",
    "ji": "zi", "jy": "zy", "j": "zy", "di": "zi", "du": "zu", "dzu": "zu",
    "mb": "nb", "mp": "np", "mm": "nm",
}  # fmt: skip
_HEPBURN = re.compile("|".join(sorted(_TO_KUNREI, key=len, reverse=True)))
_SMALL_KANA = re.compile("[aiueo]?x")
_NOT_LETTER = re.compile("[^a-z]")
_LENGTHENING = re.compile(r"(?<=o)[ou]+|(?<=[ou])h(?![aiueoy])|([a-z])(?=\1)(?<!o)")
_SYLLABLES = re.compile(
    r"(?:(?:ss?h|t?ch|t?ts|([kstp])\1y?|[kgsztnhbpmrj]y?|[dfwy])?[aiueo]h?|n|m(?=[bpm]))+"
)
_KANA_COLUMN = 17  # of UniDic's features
_READINGS_TRIED = 24


@lru_cache(maxsize=8192)
def sound_key(word: str) -> str:
    """Return one key for さとう, Satō, Satoh, Satou and Sato, and for Hepburn and Kunrei spellings."""
    if not word.isascii():
        word = _SMALL_KANA.sub("", unicodedata.normalize("NFKC", word).translate(_TO_LATIN))
    letters = _NOT_LETTER.sub("", unicodedata.normalize("NFKD", word).lower())
    return _LENGTHENING.sub("", _HEPBURN.sub(lambda match: _TO_KUNREI[match[0]], letters))


def is_romaji(word: str) -> bool:
    """Tell whether a Latin word is made of Japanese syllables."""
    letters = _NOT_LETTER.sub("", unicodedata.normalize("NFKD", word).lower())
    return len(letters) <= 20 and bool(_SYLLABLES.fullmatch(letters))


@lru_cache(maxsize=8192)
def readings(word: str) -> frozenset[str]:
    """Return the sound keys that the dictionary allows for one short word of Japanese."""
    if not word.isalpha():
        return frozenset()
    found = set()
    for path in tagger().nbestToNodeList(word, _READINGS_TRIED):
        features = [node.feature_raw.split(",") for node in path]
        if all(len(columns) > _KANA_COLUMN for columns in features):
            found.add(sound_key("".join(columns[_KANA_COLUMN] for columns in features)))
    return frozenset(found - {""})


@lru_cache(maxsize=8192)
def name_roles(text: str) -> tuple[str, ...]:
    """Return what the dictionary takes each word of a short text for: 姓, 名, 地名, or "" for the rest."""
    if not text.replace(" ", "").isalpha():
        return ()
    features = (node.feature_raw.split(",", 4) for node in tagger()(text))
    return tuple(
        kind if kind == "地名" else role if role in ("姓", "名") else "" for _, _, kind, role, *_ in features
    )


@lru_cache(maxsize=8192)
def is_family_name(word: str) -> bool:
    """Tell whether the dictionary has a word as a family name, even if it is first of all a place."""
    paths = tagger().nbestToNodeList(word, 6) if word.isalpha() else []
    return any(len(path) == 1 and ",人名,姓," in path[0].feature_raw for path in paths)
