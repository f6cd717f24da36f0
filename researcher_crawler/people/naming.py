"""Whether a piece of running text, or an address, names a person."""

import re
from functools import lru_cache
from itertools import pairwise

from researcher_crawler.people.names import KANJI, fold, has_kanji, in_japanese, name_parts
from researcher_crawler.people.records import Person
from researcher_crawler.people.sounds import is_family_name, readings, sound_key

_LATIN_WORD = re.compile(r"[a-zà-ɏ]+(?:['-][a-z]{2,})?")
# What may touch a name without being part of it.
_BEFORE = re.compile(f"(?!{KANJI})|[授師教員者長名学科部所室表当攻士]")
_AFTER = re.compile(
    f"$|(?!{KANJI})|[氏様君著編]|先生|准?教授|助教|講師|特任|名誉|客員|主任|博士|研究|個人|公式|[略経履]歴|紹介|業績|医師"
)


def names_person(person: Person, text: str) -> bool:
    """Tell whether a text has the person's full name: 林 健 is not in 小林 健太郎."""
    text = fold(text)
    if in_japanese(person.name) and _has_whole_name(text, person.name):
        return True
    latin = person.latin_name or ("" if in_japanese(person.name) else person.name)
    sounds = [sound_key(part) for part in name_parts(latin)]
    if len(sounds) < 2:
        return False
    words = [sound_key(word) for word in _LATIN_WORD.findall(text)]
    wanted = {(sounds[0], sounds[-1]), (sounds[-1], sounds[0]), (sounds[0], sounds[1])}
    return not wanted.isdisjoint(pairwise(words))


def is_in_address(person: Person, url: str) -> bool:
    """Tell whether an address has a part of the person's name, as in /~yamada/ or taro-yamada.example."""
    words = [sound_key(word) for word in _LATIN_WORD.findall(url.lower())]
    return any(
        sound == word or (len(sound) > 4 and sound in word)
        for sound in _sounds(person.name, person.latin_name)
        for word in words
    )


def family_name(name: str) -> str:
    """Return the folded family name of a name in kanji, or "" if we cannot tell where it ends."""
    parts = name_parts(name)
    if not has_kanji(name):
        return ""
    if len(parts) > 1:
        return parts[0]
    whole = "".join(parts)
    splits = (whole[:n] for n in range(len(whole) - 1, 0, -1))
    return next((family for family in splits if is_family_name(family)), "")


def _has_whole_name(text: str, name: str) -> bool:
    return any(
        (match.start() == 0 or _BEFORE.match(text, match.start() - 1)) and _AFTER.match(text, match.end())
        for match in _spaced_freely(name).finditer(text)
    )


@lru_cache(maxsize=1024)
def _spaced_freely(name: str) -> re.Pattern[str]:
    return re.compile("[ ,・]{0,2}".join(map(re.escape, "".join(name_parts(name)))))


@lru_cache(maxsize=1024)
def _sounds(name: str, latin_name: str) -> frozenset[str]:
    if latin_name or not has_kanji(name):
        return frozenset(sound_key(part) for part in name_parts(latin_name or name) if len(part) > 2)
    return frozenset(sound for sound in readings(family_name(name)) if len(sound) > 2)
