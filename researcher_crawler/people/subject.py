"""The name of the person whom a page is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.names import (
    KANA,
    KANJI,
    Match,
    fold,
    has_kanji,
    is_japanese_name,
    is_person,
    match_names,
    name_key,
    spoken_key,
)
from researcher_crawler.people.sounds import is_family_name, name_roles

OPENING_LINES = 24
_LONGEST_LINE = 90
_ENOUGH = 2.0

_LABEL = re.compile(
    r"[\[【■●・]? ?(?:氏 ?名|名 ?前|姓 ?名|教員名|研究者名|(?:full )?name\b)(?: ?\([^()]*\))?[\]】 :]*", re.I
)
_SOMEBODY_ELSE = re.compile(
    r"指導|受入|ホスト|共同|共著|連絡|秘書|[Ss]upervis|[Aa]dvis|[Hh]ost|Credit|[Pp]owered|[Tt]heme|[Dd]esign"
)
_AROUND_NAME = re.compile(
    r"の?(?:ホームページ|ウェブ(?:サイト|ページ)|個人(?:ページ|サイト)|ページ|サイト|プロフィール|自己紹介|履歴書?|"
    r"略歴|経歴|紹介|部屋|業績)|へようこそ|について|です|と申します|公式|氏名|名前|教員|研究者(?:情報|詳細|総覧)?|"
    r"(?:特任|特命|客員|名誉|主任)?(?:准教授|助教授|教授|講師|助教|助手|研究員)|博士|先生|の(?<![ぁ-ん]の)(?![ぁ-ん])"
)
_JAPANESE_RUN = re.compile(f"[{KANJI}{KANA}]+(?:[ ・][{KANJI}{KANA}]+)*")
_KANA_NAME = re.compile(
    "[ぁ-ゖー]{1,8}[ ・,]+[ぁ-ゖー]{2,8}|[ァ-ヺー]{1,10}[ ・,]+[ァ-ヺー]{2,10}|[ぁ-ゖー]{5,12}|[ァ-ヺー]{5,12}"
)
_LATIN_RUN = re.compile(r"[A-ZÀ-ÞŌŪ][A-Za-zÀ-ɏ'’-]*\.?(?:,? [A-ZÀ-ÞŌŪ][A-Za-zÀ-ɏ'’-]*\.?)+")
_NOT_NAME_WORDS = frozenset(
    """about academic address affiliation ai assistant associate awards bio biography blog brief candidate career cv
    computer contact content curriculum d doctoral dr education email engineering english experience faculty fellow
    github google graduate hello hi home homepage hp i i'm index information interest interests introduction
    japan japanese lab learning lecturer link links list machine main mathematics me member members menu mr ms my
    name navigation news official page pages personal ph phd physics portfolio position postdoc postdoctoral prof
    professor profile projects publication publications research researcher researchmap resume school scholar
    science scientist search self senior site skip student talks teaching the toggle top vitae web webpage website
    welcome wikipedia work works kaken orcid short current selected recent data theory studies""".split()  # noqa: SIM905
)


class Subject(NamedTuple):
    name: str = ""  # in Japanese
    latin_name: str = ""
    reading: str = ""


def find_subject(title: str, headings: list[str], lines: list[str]) -> Subject:
    """Return the name that a page's title, headings and opening lines put forward most. All are NFKC."""
    scores: dict[str, float] = defaultdict(float)
    printed: dict[str, str] = {}
    for text, weight in _places(title, headings, lines):
        for name, likeness in _names_in(text):
            key = name_key(name) if has_kanji(name) else spoken_key(name)
            # The best place decides; repeats only break ties.
            scores[key] = max(scores[key], weight * likeness) + 0.2 * min(scores[key], 1)
            if key not in printed or (" " in name and " " not in printed[key]):
                printed[key] = name
    ranked = [(printed[key], scores[key]) for key in sorted(scores, key=scores.__getitem__, reverse=True)]
    latin, latin_score = next(((n, score) for n, score in ranked if n[0] <= "ɏ"), ("", 0.0))
    if latin_score < _ENOUGH:
        latin_score = 0.0

    # A name in kanji gains from a Latin one that sounds like it, and loses to a better one that does not.
    name, best = "", _ENOUGH - 0.01
    for candidate, score in [pair for pair in ranked if pair[0][0] > "ɏ"][:4]:
        match = match_names(candidate, latin) if latin else Match.NONE
        if match:
            score += latin_score * (1 if match > Match.PARTLY else 0.5)
        elif score < latin_score / 2:
            continue
        if score > best:
            name, best = candidate, score
    if name:
        sounding = (n for n, _ in ranked[:8] if n[0] <= "ɏ" and match_names(name, n))
        beside = (
            n for text in (title, *lines[:OPENING_LINES]) if name in text for n, _ in _latin_names(text)
        )
        latin = next(sounding, "") or next(beside, "") or (latin if latin_score >= best / 2 else "")
        return Subject(name, latin, _reading(name, latin, [title, *lines[:OPENING_LINES]]))
    return Subject("", latin if latin_score else "")


def _places(title: str, headings: list[str], lines: list[str]) -> Iterator[tuple[str, float]]:
    """Yield the texts in which a page may name its subject, each with how much that says."""
    yield title[: 2 * _LONGEST_LINE], 5.0
    for number, heading in enumerate(headings[:5]):
        if len(heading) <= _LONGEST_LINE:
            yield heading, 4.5 - 0.6 * number
    for number, line in enumerate(lines[: 2 * OPENING_LINES]):
        if label := _LABEL.match(line):
            yield (line[label.end() :] or "".join(lines[number + 1 : number + 2]))[:_LONGEST_LINE], 7.0
        elif number < OPENING_LINES and not _SOMEBODY_ELSE.search(
            f"{lines[number - 1][:12] * (number > 0)}{line[:40]}"
        ):
            yield (
                line[:40] if len(line) > _LONGEST_LINE else line,
                (3.4 if len(line) < 50 else 2.6) - 0.05 * number,
            )


@lru_cache(maxsize=4096)
def _names_in(text: str) -> list[tuple[str, float]]:
    """Return what may be names in a short text, each with how much it looks like one, up to 1."""
    latin = list(_latin_names(text))
    if text.isascii():
        return latin
    found = []
    for run in _JAPANESE_RUN.findall(_AROUND_NAME.sub("|", text)):
        words = run.replace("・", " ").split()
        if len(words) in (3, 4) and all(len(word) == 1 for word in words):
            words = ["".join(words)]  # 山 田 太 郎
        for name in (*words, *map(" ".join, pairwise(words))):
            if 2 <= len(name) <= 13 and (likeness := _likeness(name)):
                stands_alone = len(name) == len(run)
                if likeness < 0.5 and stands_alone and any(match_names(name, other) for other, _ in latin):
                    likeness = 1.0
                found.append((name, likeness * (1 if stands_alone else 0.9)))
    return found + latin


@lru_cache(maxsize=8192)
def _likeness(name: str) -> float:
    family, _, given = name.partition(" ")
    if not has_kanji(name):
        return 0.4 if given and min(name.replace(" ", "")) >= "ァ" else 0.0
    if len(family) > (5 if given else 7) or len(given) > 5 or not is_person(name) or "の" in family:
        return 0.0
    roles = name_roles(fold(name))
    if len(roles) < 2:
        return 0.0
    starts, ends = (
        roles[0] == "姓" or (roles[0] == "地名" and is_family_name(fold(name)[:2])),
        roles[-1] == "名",
    )
    if starts and ends:
        return 1.0 if len(roles) <= 3 else 0.5
    if given:
        if starts or ends:
            return 0.85 if len(given) <= 3 else 0.4
        return (0.6 if roles[0] == "地名" and len(given) <= 2 else 0.3) if len(name) <= 6 else 0.0
    if len(name) > 5 or mentions(name):
        return 0.0
    return 0.7 if starts or ends else 0.3 * (roles[0] == "地名" or len(roles) > 2)


def _latin_names(text: str) -> Iterator[tuple[str, float]]:
    for run in _LATIN_RUN.findall(text):
        words: list[str] = []
        for word in [*re.sub("['’]s", " the ", run).split(), "the"]:
            if word.lower().strip(".,").partition("-")[0] not in _NOT_NAME_WORDS and word[:3] not in (
                "Ph.",
                "C.V",
            ):
                words.append(word)
                continue
            name = " ".join(words).strip(".,")
            if 2 <= len(words) <= 4 and is_person(name) and not mentions(name):
                yield name, (1.0 if is_japanese_name(name) else 0.6) * (0.7 if "," in name else 1)
            words = []


def _reading(name: str, latin: str, texts: list[str]) -> str:
    if not has_kanji(name):
        return ""
    for text in texts:
        for kana in _KANA_NAME.findall(text[:_LONGEST_LINE]):
            if (latin and match_names(kana, latin)) or match_names(name, kana) > (" " not in kana):
                return " ".join(re.split("[ ・,]+", kana))
    return ""
