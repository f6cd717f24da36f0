"""The filter of Nakamura, Shindo, Watanabe and Zhao (2007), exactly. Equations have the paper's numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from classifier.page import PageText
from classifier.scoring import Evidence, Lesson, ProfileFilter, Score, Tokens
from classifier.tokens import nouns

EQUATIONS = (3, 4, 5)
LOWEST, HIGHEST = 0.01, 0.99


@dataclass(frozen=True)
class PaperFilter(ProfileFilter):
    name = "paper"

    profiles: int = 0  # pn
    others: int = 0  # nn
    # p_i and n_i: the pages of each kind that have the word, however often it occurs in them.
    counts: dict[str, tuple[int, int]] = field(default_factory=dict, repr=False)
    threshold: float = 0.9
    bias: float = 1
    tokens_per_page: int = 50
    equation: int = 4
    _ranks: dict[str, tuple[float, float, str]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def tokenize(self, page: PageText, url: str = "") -> Tokens:
        words = nouns(f"{page.title}\n{page.text}")
        return dict(zip(words, words, strict=True))

    def word_probability(self, word: str) -> float:
        """Equation 1."""
        in_profiles, in_others = self.counts[word]
        profile_rate = self.bias * in_profiles / self.profiles
        other_rate = in_others / self.others
        return min(HIGHEST, max(LOWEST, profile_rate / (profile_rate + other_rate)))

    def feature_value(self, word: str) -> float:
        """How characteristic a word is: equation 3, 4 or 5."""
        p = self.word_probability(word)
        if self.equation == 3:
            return abs(0.5 - p)
        if self.equation == 5:
            return max(p, 1 - p)
        in_profiles, in_others = self.counts[word]
        return max(p * in_profiles, (1 - p) * in_others)

    def score(self, tokens: Tokens) -> Score:
        """Equation 2, as a sum of log-odds, since its products underflow."""
        return Score.from_log_odds(sum(_log_odds(p) for _, p, _ in self._deciding(tokens)))

    def explain(self, tokens: Tokens) -> list[Evidence]:
        return [Evidence(word, word, "text", _log_odds(p)) for _, p, word in self._deciding(tokens)]

    def taught(self, lessons: Sequence[Lesson]) -> Self:
        counts = dict(self.counts)
        for lesson in lessons:
            for word in self.tokenize(lesson.page):
                in_profiles, in_others = counts.get(word, (0, 0))
                counts[word] = (in_profiles + lesson.is_profile, in_others + (not lesson.is_profile))
        profiles = sum(lesson.is_profile for lesson in lessons)
        others = len(lessons) - profiles
        return replace(self, profiles=self.profiles + profiles, others=self.others + others, counts=counts)

    def model(self) -> dict[str, Any]:
        return {"profiles": self.profiles, "others": self.others, "counts": self.counts}

    def _deciding(self, tokens: Tokens) -> list[tuple[float, float, str]]:
        """Return the most characteristic known words. A tie goes to the word more like a profile."""
        known = tokens.keys() & self.counts.keys()
        for word in known.difference(self._ranks):
            # Rounded, so that 0.01 and 0.99 tie under equation 3 as they do on paper.
            self._ranks[word] = (round(self.feature_value(word), 12), self.word_probability(word), word)
        return sorted(map(self._ranks.__getitem__, known), reverse=True)[: self.tokens_per_page]


def _log_odds(p: float) -> float:
    return math.log(p / (1 - p))
