"""What a person works on, from several papers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

from classifier.errors import InputError
from classifier.keywords.matsuyama import ALPHA, paper_keywords, tf_keywords
from classifier.keywords.phrases import Key, Keyword, clean
from classifier.keywords.ranking import NESTED_SHARE, best_keywords, candidates, extract_keywords, parts

METHODS = ("default", "paper", "tf")
PHRASES_A_PAPER = 60

# A phrase of one paper: its key, its spelling and its weight.
Term = tuple[Key, str, float]


def paper_terms(title: str, text: str) -> list[Term]:
    """Return what one paper adds to a profile. Its best phrase weighs 1, however long the paper is."""
    best = sorted(candidates(title, text).items(), key=lambda item: -item[1].score)[:PHRASES_A_PAPER]
    # A title of weak words, such as 俳句について, has a best phrase too, but not one worth 1.
    scale = min(1, 2 * best[0][1].termhood * best[0][1].count) / best[0][1].score if best else 0
    return [(key, found.spelling, found.score * scale) for key, found in best]


def merge_terms(papers: Sequence[Sequence[Term]], top: int) -> list[Keyword]:
    """Return the profile of several papers: a subject that returns outweighs the main subject of one."""
    totals: dict[Key, float] = defaultdict(float)
    spellings: dict[Key, str] = {}
    for terms in papers:
        for key, spelling, weight in terms:
            totals[key] += weight
            spellings.setdefault(key, spelling)
    # 画像認識 in one title gains from 医用画像認識 in another. Within a paper it has done so already.
    for terms in papers:
        own = {key for key, _, _ in terms}
        for key, _, weight in terms:
            for part in parts(key):
                if part in totals and part not in own:
                    totals[part] += NESTED_SHARE * weight
    # One paper's variation on a better keyword would only take a place from another subject.
    uses = Counter(key for terms in papers for key, _, _ in terms)
    kept = (key for key in totals if uses[key] > 1 or all(totals.get(p, 0) < totals[key] for p in parts(key)))
    return best_keywords(((spellings[key], totals[key]) for key in kept), top)


def keyword_profile(
    documents: Sequence[tuple[str, str]],
    top: int = 20,
    method: str = "default",
    *,
    alpha: float = ALPHA,
    phrases: bool = True,
) -> list[Keyword]:
    """Return the keywords of several papers, each given as (title, text), best first.

    `alpha` and `phrases` belong to the method "paper": its α, and whether it joins words by their bigrams.
    """
    if method not in METHODS:
        raise InputError(f"No keyword method is called {method!r}; choose from {', '.join(METHODS)}")
    if method != "default":
        texts = [clean(f"{title}. {text}") for title, text in documents]
        ranked = paper_keywords(texts, alpha, phrases) if method == "paper" else tf_keywords(texts)
        return list(islice(ranked, top))
    if len(documents) == 1:
        return extract_keywords(*documents[0], top)
    return merge_terms([paper_terms(title, text) for title, text in documents], top)
