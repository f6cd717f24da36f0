"""How alike papers are, by their keywords."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from classifier.keywords.profiles import Term

Vector = dict[str, float]


def unit(vector: Mapping[str, float]) -> Vector:
    length = math.hypot(*vector.values()) or 1
    return {word: weight / length for word, weight in vector.items()}


def total(vectors: Iterable[Vector]) -> Vector:
    summed: Vector = defaultdict(float)
    for vector in vectors:
        for word, weight in vector.items():
            summed[word] += weight
    return summed


def cosine(a: Vector, b: Vector) -> float:
    """Return the cosine of two unit vectors."""
    return sum(a[word] * b[word] for word in a.keys() & b.keys())


def word_vector(terms: Sequence[Term]) -> Vector:
    """Return a unit vector of the words in a paper's keywords, since few papers share a whole phrase."""
    weights: Vector = defaultdict(float)
    for key, _, weight in terms:
        for word in key:
            weights[word] += weight
    return unit({word: math.sqrt(weight) for word, weight in weights.items()})


def contrasted(vectors: Mapping[str, Vector]) -> dict[str, Vector]:
    """Weigh down the words that many of the papers have."""
    counts = Counter(word for vector in vectors.values() for word in vector)
    rarity = {word: math.log((len(vectors) + 1) / count) for word, count in counts.items()}
    return {
        name: unit({word: weight * rarity[word] for word, weight in vector.items()})
        for name, vector in vectors.items()
    }
