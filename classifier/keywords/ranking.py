"""The default method: rank a paper's noun phrases by how often, how early and how much like a term."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from classifier.keywords.english import english_mentions
from classifier.keywords.japanese import japanese_mentions
from classifier.keywords.phrases import JAPANESE, Key, Keyword, Mention, clean

# A phrase first seen after n words counts (n + 50) ** -0.7: the title and the abstract name the subject.
PLACE_OFFSET = 50
PLACE_EXPONENT = 0.7
# What "grid service" gains from each "grid service discovery".
NESTED_SHARE = 0.5
# Beside 対照学習, a bare 学習 is mostly short for it, and tells nothing more.
PIECE_FACTOR = 0.3


@dataclass(slots=True)
class Candidate:
    spelling: str
    first_place: int
    termhood: float
    count: float = 0

    @property
    def score(self) -> float:
        return self.count * self.termhood * float((self.first_place + PLACE_OFFSET) ** -PLACE_EXPONENT)


def _is_japanese(line: str) -> bool:
    # An English paragraph may quote a word or two.
    return not line.isascii() and len(JAPANESE.findall(line, 0, 1000)) > min(len(line), 1000) / 20


def _mentions(text: str) -> Iterator[Mention]:
    """Yield the phrases in order. Japanese papers have English abstracts, so each line has its language."""
    place = 0
    for is_japanese, lines in groupby(clean(text).splitlines(), _is_japanese):
        found, place = (japanese_mentions if is_japanese else english_mentions)("\n".join(lines), place)
        yield from found


def parts(key: Key) -> Iterator[Key]:
    """Yield the shorter phrases inside a phrase, but for single words, which stand in too many."""
    for length in range(2, len(key)):
        for start in range(len(key) - length + 1):
            yield key[start : start + length]


def candidates(title: str, text: str) -> dict[Key, Candidate]:
    """Return the phrases that stand whole at least once, so that none is a fragment."""
    found: dict[Key, Candidate] = {}
    for key, spelling, place, termhood in _mentions(f"{title}\n{text}"):
        if (candidate := found.get(key)) is None:
            candidate = found[key] = Candidate(spelling, place, termhood)
        elif spelling != candidate.spelling and spelling.lower() == candidate.spelling.lower():
            # The body's "neural network" is truer than a heading's "Neural Network".
            candidate.spelling = max(spelling, candidate.spelling)
        candidate.termhood = max(candidate.termhood, termhood)
        candidate.count += 1
    for key, count in [(key, outer.count) for key, outer in found.items() if len(key) > 2]:
        for inner in filter(None, map(found.get, parts(key))):
            inner.count += NESTED_SHARE * count
            inner.first_place = min(inner.first_place, found[key].first_place)
    in_compounds = {word for key in found if len(key) > 1 for word in key}
    for key, candidate in found.items():
        if len(key) == 1 and key[0] in in_compounds and JAPANESE.match(key[0]):
            candidate.termhood *= PIECE_FACTOR
    return found


def best_keywords(scored: Iterable[tuple[str, float]], top: int) -> list[Keyword]:
    """Return the best phrases, scaled so that the first weighs 1. Of equals, the earlier comes first."""
    best = sorted(scored, key=lambda pair: -pair[1])[:top]
    return [Keyword(phrase, score / best[0][1]) for phrase, score in best]


def extract_keywords(title: str, text: str = "", top: int = 20) -> list[Keyword]:
    """Return the keywords of one paper, best first. A line break in `text` ends a phrase."""
    return best_keywords(((found.spelling, found.score) for found in candidates(title, text).values()), top)
