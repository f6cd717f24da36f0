"""The name of the person whom a page is about."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from researcher_crawler.people.names import Match, has_kanji, match_names, name_key, spoken_key
from researcher_crawler.people.spotting import japanese_names_in, latin_names_in, without_lab_name

OPENING_LINES = 24
_LONGEST_LINE = 90
# A name's score is the weight of its place times how much it looks like a name, from 0 to 1.
_LABELLED, _TITLE, _HEADING, _SHORT_LINE, _PROSE = 7.0, 5.0, 4.5, 3.4, 2.6
_HOPELESS, _ENOUGH, _PLENTY = 1.0, 2.0, 3.4

_LABEL = re.compile(
    r"\n[\[【■●・]? ?(?:氏 ?名|名 ?前|姓 ?名|教員名|研究者名|(?:Full )?(?:[Nn]ame|NAME)\b)(?: ?\([^()\n]*\))?"
    r"[\]】 :]*\n?(.{1,90})"
)
_GREETING = re.compile(r"(?:I am|I['’]m|My name is) ((?:[A-Z][\w-]+ ?){2,3})(?:[,.(]|$)", re.MULTILINE)
_SOMEBODY_ELSE = re.compile("指導|受入|ホスト|共同|共著|秘書|upervis|dvis[eo]|Host|Credit|owered|heme|esign")
_KANA_NAME = re.compile(
    "[ぁ-ゖー]{1,8}[ ・,]+[ぁ-ゖー]{2,8}|[ァ-ヺー]{1,10}[ ・,]+[ァ-ヺー]{2,10}|[ぁ-ゖ]{5,12}|[ァ-ヺ]{5,12}"
)


class Subject(NamedTuple):
    name: str = ""  # in Japanese
    latin_name: str = ""
    reading: str = ""


class _Poll:
    """Names in one script, with their scores."""

    def __init__(self) -> None:
        self._scores: dict[str, float] = {}
        self._printed: dict[str, str] = {}

    def add(self, names: Iterable[tuple[str, float]], weight: float) -> None:
        for name, likeness in names:
            key = name_key(name) if has_kanji(name) else spoken_key(name)
            before = self._scores.get(key, 0.0)
            if weight == _HEADING and before and likeness > 0.5:
                # The title has it too, so a name that no dictionary knows beats a co-author's.
                before = max(before, _PLENTY)
            # The best place decides; repeats only break ties.
            self._scores[key] = max(before, weight * likeness) + 0.2 * min(before, 1) * (likeness >= 0.6)
            if " " not in self._printed.get(key, ""):
                self._printed[key] = name

    def ranked(self) -> list[tuple[str, float]]:
        keys = sorted(self._scores, key=self._scores.__getitem__, reverse=True)
        return [(self._printed[key], self._scores[key]) for key in keys[:4]]

    def lead(self) -> float:
        return max(self._scores.values(), default=0.0)


def find_subject(title: str, headings: list[str], lines: list[str]) -> Subject:
    """Return the name that a page's title, headings and opening lines put forward most. All are NFKC."""
    japanese, latin = _Poll(), _Poll()
    title = title[: 2 * _LONGEST_LINE]
    for text, weight in _prominent_places(title, headings, lines):
        # What stands lower cannot win, and looking words up in the dictionary is the dear part.
        if japanese.lead() < max(weight, _PLENTY):
            japanese.add(japanese_names_in(text), weight)
        if latin.lead() < max(weight, _PLENTY):
            latin.add(latin_names_in(text), weight)
    for text, weight in _opening_places(lines):
        if japanese.lead() >= _PLENTY:
            break
        japanese.add(japanese_names_in(text), weight)
        if latin.lead() < _PLENTY:
            latin.add(latin_names_in(text), weight)

    latin_name, latin_score = next(iter(latin.ranked()), ("", 0.0))
    name = _best_japanese(japanese.ranked(), latin_name, latin_score)
    if not name:
        return Subject("", latin_name if latin_score >= _ENOUGH else "")
    nearby = _lines_near(name, [title, *lines[: 2 * OPENING_LINES]])
    if latin_score < _PLENTY:
        spelt = (found for text in nearby for found, _ in latin_names_in(text) if match_names(name, found))
        latin_name = next(spelt, "")
    return Subject(name, latin_name, _reading(name, latin_name, nearby))


def _best_japanese(ranked: list[tuple[str, float]], latin_name: str, latin_score: float) -> str:
    """A name gains from a Latin one that sounds like it, and loses to a much better one that does not."""
    if ranked and ranked[0][1] >= _PLENTY and all(score < _PLENTY for _, score in ranked[1:]):
        return ranked[0][0]
    best, best_score = "", _ENOUGH - 0.01
    for name, score in ranked:
        if score < _HOPELESS:
            break
        if match := match_names(name, latin_name):
            score += latin_score * (1 if match > Match.PARTLY else 0.5)
        elif score < latin_score * (0.5 if has_kanji(name) else 0.3):
            continue
        elif not has_kanji(name) and latin_name:
            score += 0.3  # a foreigner's name in katakana seldom sounds like its spelling
        if score > best_score:
            best, best_score = name, score
    return best


def _prominent_places(title: str, headings: list[str], lines: list[str]) -> Iterator[tuple[str, float]]:
    opening = "\n".join(["", *lines[: 2 * OPENING_LINES]])
    if label := _LABEL.search(opening):
        yield label[1], _LABELLED
    if greeting := _GREETING.search(opening, 0, 400):
        yield greeting[1], _HEADING
    yield (own_title := without_lab_name(title)), _TITLE
    for number, heading in enumerate(headings[:5]):
        if len(heading) <= _LONGEST_LINE:
            yield without_lab_name(heading), _HEADING - 0.6 * number
    if own_title != title:
        yield title, _PROSE


def _opening_places(lines: list[str]) -> Iterator[tuple[str, float]]:
    before = ""
    for number, line in enumerate(lines[:OPENING_LINES]):
        if not _SOMEBODY_ELSE.search(f"{before[:12]}{line[:40]}"):
            yield line[:50], (_SHORT_LINE if len(line) < 50 else _PROSE) - 0.05 * number
        before = line


def _lines_near(name: str, lines: list[str]) -> list[str]:
    """Return the lines that have the name, and those beside them, where its other spellings stand."""
    letters = name.replace(" ", "")
    having = [
        n for n, line in enumerate(lines) if letters[-1] in line and letters in line[:60].replace(" ", "")
    ]
    numbers = dict.fromkeys(n + step for n in having[:3] for step in (0, 1, 2, -1))
    return [lines[n][:_LONGEST_LINE] for n in numbers if 0 <= n < len(lines)]


def _reading(name: str, latin_name: str, nearby: list[str]) -> str:
    if not has_kanji(name):
        return ""
    for kana in _KANA_NAME.findall("\n".join(nearby)):
        if match_names(kana, latin_name) if latin_name else match_names(name, kana):
            return " ".join(re.split("[ ・,]+", kana))
    return ""
