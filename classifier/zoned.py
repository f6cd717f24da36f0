"""The default filter: a sum of log-odds over a page's zoned tokens. `training` fits the weights."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from classifier.features import page_tokens, plain_word, url_tokens
from classifier.page import PageText
from classifier.scoring import Evidence, Lesson, ProfileFilter, Score, Tokens, logistic

# For learning verdicts, each weight has a normal prior around its present value. One verdict can move a
# weight by its variance at most. Groups and facts occur on all sites, so they are held more firmly than
# words, which are mostly one site's own.
VARIANCE = 0.05
WORD_VARIANCE = 0.1
SWEEPS = 20


@dataclass(frozen=True)
class ZonedFilter(ProfileFilter):
    name = "zoned"

    prior: float  # the log-odds of a page with no known token
    weights: dict[str, float] = field(repr=False)
    threshold: float = 0.5
    bias: float = 1  # multiplies the odds of a profile
    tokens_per_page: int = 50  # how many tokens `explain` gives; all count in the score

    def tokenize(self, page: PageText, url: str = "") -> Tokens:
        return page_tokens(page) | url_tokens(url)

    def score(self, tokens: Tokens) -> Score:
        evidence = sum(filter(None, map(self.weights.get, tokens)))
        return Score.from_log_odds(self.prior + math.log(self.bias) + evidence)

    def explain(self, tokens: Tokens) -> list[Evidence]:
        weights = self.weights
        strongest = sorted(filter(weights.get, tokens), key=lambda token: -abs(weights[token]))
        return [
            Evidence(token, tokens[token], token.partition(":")[0], weights[token])
            for token in strongest[: self.tokens_per_page]
        ]

    def taught(self, lessons: Sequence[Lesson]) -> Self:
        """Move the weights to the mode of their posterior, given the verdicts.

        There each verdict pulls its tokens' weights by their variance times its surprise, which is its label
        less its probability. The pulls depend on one another, so they are settled a verdict at a time.
        """
        pages = sorted((list(self.tokenize(one.page, one.url)), one.is_profile) for one in lessons)
        variances = [[WORD_VARIANCE if plain_word(t) else VARIANCE for t in tokens] for tokens, _ in pages]
        weights = defaultdict(float, self.weights)
        pulls = [0.0] * len(pages)
        for _ in range(SWEEPS):
            for number, (tokens, is_profile) in enumerate(pages):
                surprise = is_profile - logistic(self.prior + sum(map(weights.__getitem__, tokens)))
                # The logistic curve's slope is at most 1/4, so this step never overshoots.
                step = (surprise - pulls[number]) / (1 + sum(variances[number]) / 4)
                if abs(step) > 1e-4:
                    pulls[number] += step
                    for token, variance in zip(tokens, variances[number], strict=True):
                        weights[token] += variance * step
        rounded = {token: round(weight, 3) for token, weight in weights.items()}
        return replace(self, weights={token: weight for token, weight in rounded.items() if weight})

    def model(self) -> dict[str, Any]:
        return {"prior": self.prior, "weights": self.weights}
