"""The default method: rank the noun phrases of one paper."""

import math
import re
import unicodedata
from collections import defaultdict

from classifier.keywords.english import english_mentions
from classifier.keywords.japanese import japanese_mentions
from classifier.keywords.phrases import Key, Keyword, Mention

JAPANESE = re.compile(r"[ぁ-ヿ㐀-鿿]")
UNREADABLE = re.compile(r"[\x00\ud800-\udfff]")


def clean(text: str) -> str:
    return unicodedata.normalize("NFKC", UNREADABLE.sub(" ", text))


def _mentions(text: str, start: int) -> tuple[list[Mention], int]:
    text = clean(text)
    return (japanese_mentions if JAPANESE.search(text) else english_mentions)(text, start)


def weighted_phrases(title: str, text: str) -> dict[Key, Keyword]:
    """Return all of a paper's phrases, best first. The best weighs 1."""
    in_title, length = _mentions(title, 0)
    scores: dict[Key, float] = defaultdict(float)
    spellings: dict[Key, str] = {}
    for key, spelling, place in in_title + _mentions(text, length)[0]:
        scores[key] += min(len(key), 3) / math.sqrt(place + 50)
        spellings.setdefault(key, spelling)
    best = max(scores.values(), default=1)
    return {
        key: Keyword(spellings[key], scores[key] / best) for key in sorted(scores, key=lambda k: -scores[k])
    }


def extract_keywords(title: str, text: str = "", top: int = 20) -> list[Keyword]:
    """Return the keywords of one paper, best first. The best weighs 1."""
    return list(weighted_phrases(title, text).values())[:top]
