"""Measure a filter's scores against labels: the paper's Table 4, and the usual figures."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from classifier.scoring import Example, ProfileFilter, Score

# The recall of the paper's Table 4 (85 of 90), at which filters are compared whatever their thresholds.
PAPER_RECALL = 0.944


@dataclass(frozen=True, slots=True)
class Outcome:
    example: Example
    score: Score
    accepted: bool

    @property
    def wrong(self) -> bool:
        return self.accepted != self.example.is_profile


@dataclass(frozen=True, slots=True)
class Table:
    """The four counts of Table 4. A rate of no pages is None."""

    found: int  # T∧P
    false_alarms: int  # T∧N
    missed: int  # F∧P
    rejected: int  # F∧N

    @property
    def miss_rate(self) -> float | None:
        return _share(self.missed, self.found)

    @property
    def false_detection_rate(self) -> float | None:
        """Of the accepted pages, as the paper has it."""
        return _share(self.false_alarms, self.found)

    @property
    def false_positive_rate(self) -> float | None:
        """Of the pages that are not profiles."""
        return _share(self.false_alarms, self.rejected)

    @property
    def precision(self) -> float | None:
        return _share(self.found, self.false_alarms)

    @property
    def recall(self) -> float | None:
        return _share(self.found, self.missed)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.found, self.missed + self.false_alarms)


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None


def judge(profile_filter: ProfileFilter, example: Example) -> Outcome:
    score = profile_filter.score(profile_filter.tokenize(example.page, example.url))
    return Outcome(example, score, profile_filter.accepts(score))


def tabulate(outcomes: Iterable[Outcome]) -> Table:
    pairs = [(outcome.accepted, outcome.example.is_profile) for outcome in outcomes]
    return Table(*(pairs.count((accepted, truth)) for accepted in (True, False) for truth in (True, False)))


def false_positives_at_recall(outcomes: Sequence[Outcome], recall: float = PAPER_RECALL) -> float | None:
    """Return the share of other pages that pass the highest threshold that reaches the recall."""
    profiles = sorted((one.score.log_odds for one in outcomes if one.example.is_profile), reverse=True)
    others = [one.score.log_odds for one in outcomes if not one.example.is_profile]
    if not profiles or not others:
        return None
    threshold = profiles[math.ceil(recall * len(profiles)) - 1]
    return sum(log_odds >= threshold for log_odds in others) / len(others)


def brier_score(outcomes: Sequence[Outcome]) -> float:
    """Return the mean squared error of the probabilities: 0 is perfect, 0.25 is a coin."""
    return sum((one.score.probability - one.example.is_profile) ** 2 for one in outcomes) / len(outcomes)
