"""A manuscript's phrases: those it shares with other papers, and those that are fit to search with."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from classifier.keywords import extract_keywords
from classifier.keywords.lexicon import penn_tag
from classifier.keywords.words import ENGLISH_GENERIC, JAPANESE_GENERIC, JAPANESE_TAILS
from classifier.tokens import tagger
from researcher_crawler.people.names import in_japanese
from researcher_crawler.people.records import Manuscript
from researcher_crawler.reviewing.vectors import fold

KEYWORDS_READ = 25
CHARACTERS_READ = 10_000
PHRASES_SHOWN = 5
TERMS_PROPOSED = 5
LONGEST_PHRASE = 100
SHORTEST_TERM = 3  # characters; a word of two, such as 評価, belongs to every field
# How likely other papers are to use a phrase of so many words. One word says little, unless it is long.
LIKELIHOODS = {1: 0.3, 2: 1, 3: 0.15}
LONG_WORD = 6
USUAL_LENGTH = 4  # of an established Japanese compound, such as 機械翻訳; longer ones are more often new
# What a paper names before it turns to its own work was there before it.
OWN_WORK = re.compile(r"本研究|本稿|本論文|我々|提案|そこで|this (?:paper|study|work)|\bwe\b")
BACKGROUND_FACTOR = 2
# The dictionary cuts loanwords and Latin terms into scraps, such as リ|ランキング, so those stay whole.
RUN = re.compile("[ァ-ヺー・]+|[ -~]+|[^ァ-ヺー・ -~]+")


@dataclass(frozen=True, slots=True)
class Term:
    phrase: str
    known_papers: int  # how many of the papers that we already know use it


class _Word(NamedTuple):
    """A word with its affixes: 大規模, 最適化."""

    text: str
    may_end: bool  # a term, though the phrase goes on: 質問応答|タスク, but not 大規模言語|モデル
    is_ordinary: bool  # not a name that the authors may have coined


def _japanese_words(phrase: str) -> list[_Word]:
    words: list[_Word] = []
    is_open = False
    for run in RUN.findall(phrase):
        is_whole = run.isascii() or "ァ" <= run[0] <= "ー"
        for text, feature in (
            [(run, "")] if is_whole else [(node.surface, node.feature_raw) for node in tagger()(run)]
        ):
            may_end = "サ変" in feature or text.endswith(("化", "ング", "ション"))
            is_ordinary = not text.isascii() and text not in ("型", "式")
            is_prefix = feature.startswith("接頭辞") or (len(text) == 1 and not words)
            if words and (is_open or (not is_prefix and (len(text) == 1 or feature.startswith("接尾辞")))):
                last = words.pop()
                text, is_ordinary = last.text + text, is_ordinary and last.is_ordinary
            words.append(_Word(text, may_end, is_ordinary))
            is_open = is_prefix
    return words


def _english_words(phrase: str) -> list[_Word]:
    # ToMATO is in the dictionary too, but is somebody's system.
    return [
        _Word(word, False, word[1:].islower() and bool(penn_tag(word.lower()))) for word in phrase.split()
    ]


def _is_generic(word: _Word) -> bool:
    return word.text in JAPANESE_GENERIC or word.text.lower().removesuffix("s") in ENGLISH_GENERIC


def _likelihood(words: list[_Word], text: str) -> float:
    likelihood = LIKELIHOODS.get(len(words), 0)
    if in_japanese(text) and len(words) > 1:
        likelihood *= min(USUAL_LENGTH / len(text), 1)
    elif in_japanese(text) and len(text) >= LONG_WORD:
        likelihood = 1
    return likelihood * all(word.is_ordinary for word in words) / (1 + sum(map(_is_generic, words)))


@lru_cache(maxsize=4096)
def _parts(phrase: str) -> dict[str, float]:
    """Return the runs of a phrase's words that can stand alone, longest first, each with its likelihood.

    In both languages the last word is the head, so words can go from the left: 継続事前学習 is 事前学習.
    """
    gap = "" if in_japanese(phrase) else " "
    words = _english_words(phrase) if gap else _japanese_words(phrase)
    parts = {}
    for length in range(len(words), 0, -1):
        for end in range(len(words), length - 1, -1):
            run = words[end - length : end]
            text = gap.join(word.text for word in run).strip(" ・")
            is_cut = (end < len(words) and not run[-1].may_end) or run[0].text in JAPANESE_TAILS
            if len(text) > 1 and not is_cut and not all(map(_is_generic, run)):
                parts[text] = _likelihood(run, text)
    return parts


def _weighted_parts(manuscript: Manuscript) -> Iterator[tuple[str, float, float]]:
    """Yield each part of each keyword, with its likelihood and the keyword's weight."""
    text = "\n".join((*manuscript.keywords, manuscript.text or manuscript.abstract))[:CHARACTERS_READ]
    for keyword in extract_keywords(manuscript.title[:CHARACTERS_READ], text, KEYWORDS_READ):
        for part, likelihood in _parts(keyword.phrase[:LONGEST_PHRASE]).items():
            yield part, likelihood, keyword.weight


def _distinct(phrases: Iterable[str], count: int) -> list[str]:
    """Return the first phrases of which none lies inside another."""
    kept: list[str] = []
    for phrase in phrases:
        if not any(fold(phrase) in fold(other) or fold(other) in fold(phrase) for other in kept):
            kept.append(phrase)
        if len(kept) == count:
            break
    return kept


def _holds(text: str, phrase: str) -> bool:
    """Tell whether a folded text has a phrase; "art" is not in "particle"."""
    if phrase not in text:
        return False
    return not phrase.isascii() or bool(re.search(f"(?<![a-z]){re.escape(phrase)}s?(?![a-z])", text))


class Phrases:
    def __init__(self, manuscript: Manuscript) -> None:
        parts = (part for part, _, _ in _weighted_parts(manuscript))
        # The shortest say least, so they come last: 手話 is still a reason where nothing longer is shared.
        self._parts = {part: fold(part) for part in sorted(parts, key=lambda part: len(part) < SHORTEST_TERM)}

    def used_in(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Return the manuscript's weightiest phrases, or their longest parts, that the texts use too."""
        text = fold("\n".join(texts))
        shared = (part for part, folded in self._parts.items() if _holds(text, folded))
        return tuple(_distinct(shared, PHRASES_SHOWN))


def _background(manuscript: Manuscript) -> str:
    text = fold((manuscript.text or manuscript.abstract)[:CHARACTERS_READ])
    turn = OWN_WORK.search(text)
    return text[: turn.start()] if turn else ""


def propose_terms(
    manuscript: Manuscript, known: Iterable[str] = (), count: int = TERMS_PROPOSED
) -> list[Term]:
    """Return established terms for the manuscript's subject, for the editor to approve. Nothing is sent.

    A phrase that the authors coined finds nobody, and tells the search service what is under review.
    `known` holds the texts of papers that we have, if any: a term that two of them use is surely established.
    """
    texts = [fold(text) for text in known]
    is_japanese = in_japanese(manuscript.title)
    uses: dict[str, int] = {}
    compounds: Counter[str] = Counter()
    scores: dict[str, float] = defaultdict(float)
    for part, likelihood, weight in _weighted_parts(manuscript):
        if len(part) < SHORTEST_TERM:
            continue
        if part not in uses:
            folded = fold(part)
            uses[part] = sum(_holds(text, folded) for text in texts if folded in text)
        if is_japanese and not in_japanese(part):
            likelihood = 0  # An established term would have its Japanese name.
        if uses[part] >= 2:
            likelihood = max(likelihood, 0.5) * (1 + math.log(len(texts) / uses[part]))
        scores[part] += weight * likelihood
        compounds[part] += 1
    background = _background(manuscript)
    for part, found_in in compounds.items():
        # Authors build their own phrases on established ones, so those recur inside several.
        scores[part] *= found_in * (BACKGROUND_FACTOR if _holds(background, fold(part)) else 1)
    best = sorted(filter(scores.get, scores), key=lambda phrase: -scores[phrase])
    return [Term(phrase, uses[phrase]) for phrase in _distinct(best, count)]
