"""What a person works on, from several papers."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from classifier.errors import InputError
from classifier.keywords.matsuyama import paper_keywords, tf_keywords
from classifier.keywords.phrases import Key, Keyword
from classifier.keywords.ranking import clean, weighted_phrases

METHODS = ("default", "paper", "tf")


def keyword_profile(
    documents: Sequence[tuple[str, str]], top: int = 20, method: str = "default"
) -> list[Keyword]:
    """Return the keywords of several papers, each given as (title, text), best first."""
    if method not in METHODS:
        raise InputError(f"No keyword method is called {method!r}; choose from {', '.join(METHODS)}")
    if method != "default":
        texts = [clean(f"{title}. {text}") for title, text in documents]
        return list(islice(paper_keywords(texts) if method == "paper" else tf_keywords(texts), top))
    scores: dict[Key, float] = defaultdict(float)
    spellings: dict[Key, str] = {}
    for title, text in documents:
        for key, keyword in weighted_phrases(title, text).items():
            scores[key] += keyword.weight
            spellings.setdefault(key, keyword.phrase)
    best = sorted(scores, key=lambda key: -scores[key])[:top]
    return [Keyword(spellings[key], scores[key] / scores[best[0]]) for key in best]
