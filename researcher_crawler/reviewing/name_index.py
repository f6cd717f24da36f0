"""Find things by a person's name in any spelling, without comparing every pair of names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from researcher_crawler.people.names import Match, has_kanji, match_names, name_key, name_parts
from researcher_crawler.people.sounds import readings, sound_key

Value = TypeVar("Value")
LONGEST_FAMILY_NAME = 3


def _spaced(name: str) -> str:
    """Part a name that a list has run together: TaroYamada."""
    return name if " " in name else re.sub(r"(?<=[a-z.])(?=[A-Z])", " ", name)


def compare_names(a: str, b: str) -> Match:
    return max(match_names(a, b), match_names(_spaced(a), _spaced(b)))


@lru_cache(maxsize=100_000)
def _marks(name: str) -> frozenset[str]:
    """Return keys of which two spellings of a name share one, unless just one of them is in kanji."""
    letters = "".join(sorted(name_key(name)))
    if has_kanji(name):
        return frozenset([letters])
    sounds = [sound_key(part) or part for part in name_parts(_spaced(name)) if len(part) > 1]
    if len(sounds) == 1:
        sounds = [sounds[0][:length] for length in range(2, len(sounds[0]) + 1)]
    return frozenset([letters, *sounds])


@lru_cache(maxsize=100_000)
def _family_sounds(name: str) -> frozenset[str]:
    parts = name_parts(name)
    families = parts[:1] if len(parts) == 2 else ["".join(parts)[: n + 1] for n in range(LONGEST_FAMILY_NAME)]
    return frozenset().union(*map(readings, families))


class NameIndex(Generic[Value]):
    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._entries = [(name, value) for name, value in entries if name]
        self._by_mark: dict[str, list[int]] = defaultdict(list)
        for place, (name, _) in enumerate(self._entries):
            for mark in _marks(name):
                self._by_mark[mark].append(place)
        self._all_in_kanji = all(has_kanji(name) for name, _ in self._entries)

    @cached_property
    def _by_family_sound(self) -> dict[str, list[int]]:
        """Made only when a name without kanji is looked for, since readings are slow to find."""
        places = defaultdict(list)
        for place, (name, _) in enumerate(self._entries):
            for sound in _family_sounds(name) if has_kanji(name) else ():
                places[sound].append(place)
        return places

    def _near(self, name: str) -> list[int]:
        marks = _marks(name)
        places = []
        if not has_kanji(name):
            places = [place for mark in marks for place in self._by_family_sound.get(mark, ())]
        elif not self._all_in_kanji:
            marks |= _family_sounds(name)
        return places + [place for mark in marks for place in self._by_mark.get(mark, ())]

    def find(self, *names: str, least: Match = Match.BY_READING) -> list[Value]:
        """Return the values under any of one person's spellings, each once, in the order given."""
        found = {
            place
            for name in filter(None, names)
            for place in set(self._near(name))
            if compare_names(name, self._entries[place][0]) >= least
        }
        values = (self._entries[place][1] for place in sorted(found))
        return list({id(value): value for value in values}.values())
