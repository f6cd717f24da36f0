"""The default filter: a sum of log-odds over a page's zoned tokens. `training` fits the weights."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from classifier.features import page_tokens, url_tokens
from classifier.page import PageText
from classifier.scoring import Evidence, Lesson, ProfileFilter, Score, Tokens, logistic

# For learning verdicts, each weight has a normal prior around its present value.
VARIANCE = 0.1
SWEEPS = 20


@dataclass(frozen=True)
class ZonedFilter(ProfileFilter):
    name = "zoned"

    prior: float  # the log-odds of a page with no known token
    weights: dict[str, float] = field(repr=False)
    # The typical profile near the threshold: the share of such training pages that have each token.
    anchor: dict[str, float] = field(default_factory=dict, repr=False)
    threshold: float = 0.5
    bias: float = 1  # multiplies the odds of a profile
    tokens_per_page: int = 50  # how many tokens `explain` gives; all count in the score

    def tokenize(self, page: PageText, url: str = "") -> Tokens:
        tokens = page_tokens(page)
        tokens |= url_tokens(url)
        return tokens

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

        There each verdict pulls its tokens' weights by the variance times its surprise, which is its label
        less its probability. The pulls depend on one another, so they are settled a verdict at a time.

        Verdicts come mostly from one kind of site and are mostly "no", which alone would make the filter
        stricter everywhere. So the weights may move only in ways that leave the anchor's score as it is.
        """
        pages = sorted((list(self.tokenize(one.page, one.url)), one.is_profile) for one in lessons)
        overlaps = [sum(filter(None, map(self.anchor.get, tokens))) for tokens, _ in pages]
        anchor_size = math.fsum(share * share for share in self.anchor.values()) or 1
        weights = defaultdict(float, self.weights)
        pulls = [0.0] * len(pages)
        drift = 0.0  # how far the weights have moved along the anchor, to be taken back
        for _ in range(SWEEPS):
            for number, (tokens, is_profile) in enumerate(pages):
                log_odds = self.prior + sum(map(weights.__getitem__, tokens)) - drift * overlaps[number]
                # The logistic curve's slope is at most 1/4, so this step never overshoots.
                step = (is_profile - logistic(log_odds) - pulls[number]) / (1 + VARIANCE * len(tokens) / 4)
                if abs(step) > 1e-4:
                    pulls[number] += step
                    drift += VARIANCE * step * overlaps[number] / anchor_size
                    for token in tokens:
                        weights[token] += VARIANCE * step
        for token, share in self.anchor.items():
            weights[token] -= drift * share
        rounded = {token: round(weight, 3) for token, weight in weights.items()}
        return replace(self, weights={token: weight for token, weight in rounded.items() if weight})

    def model(self) -> dict[str, Any]:
        return {"prior": self.prior, "weights": self.weights, "anchor": self.anchor}
