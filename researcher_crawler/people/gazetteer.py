"""The table of known institutions, read from institutions.txt."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from researcher_crawler.people.names import KANJI

_ABROAD = "# Abroad"
_SHORTENINGS = (
    ("工業大", "工大"), ("医科大", "医大"), ("県立大", "県大"), ("市立大", "市大"), ("府立大", "府大"),
    ("教育大", "教大"), ("女子大", "女大"),
)  # fmt: skip
_SCHOOLS = (
    "大学院大学|短期大学|大学校|大学(?!法人|機構|共同利用|入試|院プログラム)|"
    "高等専門学校(?!機構)|高専(?!機構)|高等学校"
)
_UNITS = "研究所|機構|センター|病院|博物館|美術館|天文台|試験場"
# 東大 is a university in 東大院工 and 東大教授, but not in 東大阪 or 東大寺.
_SHORT_END = f"[大研](?:(?!{KANJI})|(?=[院大工理医農文法経教情生病先物数薬名准助特卒総環]))"
_COMPANY = r"株式会社|合同会社|有限会社|\(株\)"
LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ]+(?:['’]s)?")
FILLERS = frozenset(("the", "of", "and", "for", "at", "in"))
_ABBREVIATED = {"univ": "university", "inst": "institute", "natl": "national", "technol": "technology"}


class Table(NamedTuple):
    japanese: dict[str, str]  # spelling -> key
    latin: dict[tuple[str, ...], str]  # words without fillers -> key
    latin_starts: set[str]
    spellings: dict[str, list[str]]  # key -> every spelling
    abroad: set[str]
    ends: re.Pattern[str]  # finds where a Japanese name may end


def latin_words(text: str) -> tuple[str, ...]:
    words = (word.lower().replace("’", "'") for word in LATIN_WORD.findall(text))
    return tuple(_ABBREVIATED.get(word, word) for word in words if word not in FILLERS)


@cache
def known_institutions() -> Table:
    japanese: dict[str, str] = {}
    latin: dict[tuple[str, ...], str] = {}
    starts: set[str] = set()
    spellings: dict[str, list[str]] = {}
    home, _, foreign = Path(__file__).with_name("institutions.txt").read_text("utf-8").partition(_ABROAD)
    for line in (home + _ABROAD + foreign).splitlines():
        if not line or line.startswith("#"):
            continue
        names = line.split("|")
        key = names[0]
        names += [name[:-1] for name in names if name.endswith("大学")]
        names += [
            name.replace(long, short) for name in names for long, short in _SHORTENINGS if name.endswith(long)
        ]
        spellings[key] = names
        for name in names:
            if max(name) > "ɏ":
                japanese.setdefault(name, key)
            else:
                latin[latin_words(name)] = key
                first = LATIN_WORD.findall(name)[0]
                starts |= {first, first.upper()}
    abroad = {line.partition("|")[0] for line in foreign.splitlines()}
    return Table(japanese, latin, starts | {"Univ"}, spellings, abroad, _ends_of(japanese))


def _ends_of(names: Iterable[str]) -> re.Pattern[str]:
    """Match the usual endings of Japanese names, and whole those of the names that end otherwise."""
    regular = re.compile(f"(?:{_SCHOOLS}|{_UNITS}|[大研])$")
    others = sorted((name for name in names if not regular.search(name)), key=len, reverse=True)
    kinds = {"other": "|".join(others), "school": _SCHOOLS, "unit": _UNITS, "company": _COMPANY}
    firsts = "".join({name[0] for names in kinds.values() for name in names.split("|")} - {"\\"})
    branches = "|".join(f"(?P<{kind}>{names})" for kind, names in (kinds | {"short": _SHORT_END}).items())
    # The look-ahead lets the search skip most characters without trying every branch.
    return re.compile(f"(?=[{firsts}(])(?:{branches})")
