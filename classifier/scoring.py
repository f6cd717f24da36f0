"""What every profile filter takes and gives."""

import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import orjson

from classifier.page import PageText

# Each of a page's distinct tokens, with the word on the page that gave it ("" if no one word did).
Tokens = dict[str, str]


@dataclass(frozen=True, slots=True)
class Score:
    probability: float
    log_odds: float  # rank by this, since probabilities saturate at 1.0

    @classmethod
    def from_log_odds(cls, log_odds: float) -> Self:
        return cls(logistic(log_odds), log_odds)


class Evidence(NamedTuple):  # A page has dozens, and a frozen dataclass is slow to make.
    token: str  # as the model knows it; fit to show
    word: str  # to highlight on the page; "" for a fact about the whole page
    zone: str
    weight: float  # in log-odds: above 0 speaks for a profile

    @property
    def probability(self) -> float:
        """The probability of a profile on this token alone, as the paper's Figure 4 gives it."""
        return logistic(self.weight)


@dataclass(frozen=True, slots=True)
class Lesson:
    page: PageText
    url: str
    is_profile: bool


@dataclass(frozen=True, slots=True)
class Example(Lesson):
    """A labelled page."""

    site: str
    file: str = ""
    kind: str = ""
    names: tuple[str, ...] = ()  # of the people whom the label says that the page or its site is about


class ProfileFilter(ABC):
    """Says whether a page is a researcher's profile. A filter never changes; teaching gives a new one."""

    name: ClassVar[str]
    threshold: float

    @abstractmethod
    def tokenize(self, page: PageText, url: str = "") -> Tokens: ...

    @abstractmethod
    def score(self, tokens: Tokens) -> Score: ...

    @abstractmethod
    def explain(self, tokens: Tokens) -> list[Evidence]:
        """Return the deciding tokens, strongest first."""

    @abstractmethod
    def taught(self, lessons: Sequence[Lesson]) -> Self:
        """Return this filter with editors' verdicts learned, whatever their order."""

    @abstractmethod
    def model(self) -> dict[str, Any]:
        """Return what the filter has learned, as plain data."""

    @cached_property
    def version(self) -> str:
        """A mark that changes whenever the model does."""
        content = orjson.dumps(self.model(), option=orjson.OPT_SORT_KEYS)
        return f"{self.name}-{hashlib.sha256(content).hexdigest()[:12]}"

    def accepts(self, score: Score) -> bool:
        return score.probability > self.threshold


def logistic(log_odds: float) -> float:
    # Either way round, so that exp never overflows.
    if log_odds >= 0:
        return 1 / (1 + math.exp(-log_odds))
    odds = math.exp(log_odds)
    return odds / (1 + odds)
