"""Compare phrases whatever their case, width and inflection, and measure a profile as Matsuyama et al. do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from classifier.keywords.english import GENERIC
from classifier.keywords.lexicon import stem
from classifier.keywords.matsuyama import smart_stop_list
from classifier.keywords.phrases import JAPANESE, clean

WORD = re.compile(rf"({JAPANESE.pattern}+)|((?:(?!{JAPANESE.pattern})[^\W_])+[+#]*)")


@dataclass(frozen=True, slots=True)
class Agreement:
    precision: float  # the share of the profile's keywords that the person gave too
    coverage: float  # the share of the profile's keywords that lie in the person's fields
    recall: float  # the share of the person's keywords that the profile has


@lru_cache(maxsize=100_000)
def searchable(phrase: str) -> str:
    """Fold a phrase so that `searchable(a) in searchable(b)` tells whether b holds a.

    Words in Latin letters match only whole, so that "art" is not found in "particle".
    """
    return "".join(
        re.sub("[ー・]", "", japanese) or f" {stem(latin)} "
        for japanese, latin in WORD.findall(clean(phrase))
    )


def _telling_words(phrase: str) -> list[str]:
    words = (word for word in re.split(r"[\s-]", phrase.lower()) if word not in smart_stop_list())
    return [found for found in map(searchable, words) if found and found.strip() not in GENERIC]


def _is_in_field(phrase: str, field: str) -> bool:
    pairs = ((phrase, field), (field, phrase))
    return searchable(phrase) == searchable(field) or any(
        word in searchable(whole) for part, whole in pairs for word in _telling_words(part)
    )


def agreement(profile: Sequence[str], own: Sequence[str], fields: Sequence[str] = ()) -> Agreement:
    """Measure a profile against a person's own keywords and the names of their fields.

    In the paper a person judged what lay in a field. Here a keyword does if it shares a telling word with a
    field's name or with one of the person's keywords.
    """
    found, wanted = list(map(searchable, profile)), set(map(searchable, own))
    in_field = sum(any(_is_in_field(phrase, field) for field in (*own, *fields)) for phrase in profile)
    return Agreement(
        precision=sum(phrase in wanted for phrase in found) / max(1, len(found)),
        coverage=in_field / max(1, len(found)),
        recall=len(wanted.intersection(found)) / max(1, len(wanted)),
    )
