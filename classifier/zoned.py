"""The default filter: a sum of log-odds over zoned tokens, each weight with its own uncertainty."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from classifier.page import PageText
from classifier.scoring import Evidence, Lesson, ProfileFilter, Score, Tokens, logistic
from classifier.zones import zoned_tokens

# How far one verdict may move a weight, per unit of surprise: the variance of the weight's prior.
VARIANCE = 0.03
SWEEPS = 10


@dataclass(frozen=True)
class ZonedFilter(ProfileFilter):
    name = "zoned"

    prior: float  # the log-odds of a page with no known token
    weights: dict[str, float] = field(repr=False)
    threshold: float = 0.5
    bias: float = 1  # multiplies the odds of a profile
    tokens_per_page: int = 50  # how many tokens `explain` gives; all count in the score

    def tokenize(self, page: PageText, url: str = "") -> Tokens:
        return zoned_tokens(page, url)

    def score(self, tokens: Tokens) -> Score:
        return Score.from_log_odds(self._log_odds(tokens) + math.log(self.bias))

    def explain(self, tokens: Tokens) -> list[Evidence]:
        evidence = [
            Evidence(token, word, token.partition(":")[0], weight)
            for token, word in tokens.items()
            if (weight := self.weights.get(token))
        ]
        return sorted(evidence, key=lambda item: -abs(item.weight))[: self.tokens_per_page]

    def taught(self, lessons: Sequence[Lesson]) -> Self:
        pages = sorted((list(self.tokenize(one.page, one.url)), one.is_profile) for one in lessons)
        weights = defaultdict(float, self.weights)
        pulls = [0.0] * len(pages)
        for _ in range(SWEEPS):
            for number, (tokens, is_profile) in enumerate(pages):
                p = logistic(self.prior + sum(map(weights.__getitem__, tokens)))
                step = (is_profile - p - pulls[number]) / (1 + VARIANCE * len(tokens) / 4)
                pulls[number] += step
                for token in tokens:
                    weights[token] += VARIANCE * step
        return replace(self, weights=dict(weights))

    def model(self) -> dict[str, Any]:
        return {"prior": self.prior, "weights": self.weights}

    def _log_odds(self, tokens: Tokens) -> float:
        return self.prior + sum(filter(None, map(self.weights.get, tokens)))
