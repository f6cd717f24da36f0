"""The method of Matsuyama, Hiraoka, Watanabe, Ito and Shintani, and the plain tf that they compare it with.

収集論文を利用したキーワード抽出に基づくユーザプロファイルの生成について.
It is made for English; in Japanese we take nouns for its words.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from classifier.keywords.lexicon import stem
from classifier.keywords.phrases import JAPANESE, Key, Keyword
from classifier.tokens import chunks, tagger

ALPHA = 0.5
CANDIDATE_SHARE = 0.1
MIN_PAIR_COUNT = 3
MIN_PAIR_FREQUENCY = 0.1
MAX_PHRASE_WORDS = 4

TOKEN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]+(?:'[a-z]+)?|[々ぁ-ヿ㐀-鿿]+|[^\s-]")


@cache
def smart_stop_list() -> frozenset[str]:
    from RAKE import SmartStopList  # Only these two methods need it.

    return frozenset(SmartStopList())


def _words(text: str) -> Iterator[str]:
    for token in TOKEN.findall(text.lower().replace("’", "'")):
        if token.isascii() or not JAPANESE.match(token):
            yield token
            continue
        for chunk in chunks(token):
            # Nouns in hiragana, such as こと and ため, are what a stop list would hold.
            yield from [
                node.surface if node.feature_raw.startswith("名詞") and max(node.surface) > "ゟ" else "."
                for node in tagger()(chunk)
            ]


class Collection:
    """Some papers as stems. A stop word or a mark is "", which keeps its neighbours from forming a pair."""

    def __init__(self, texts: Sequence[str]) -> None:
        stop_list = smart_stop_list()
        self.papers: list[Counter[str]] = []
        self.words: list[str] = []
        self.stems: list[str] = []
        for text in texts:
            words = [*_words(text), "."]
            stems = [stem(word) if len(word) > 1 and word not in stop_list else "" for word in words]
            self.papers.append(Counter(filter(None, stems)))
            self.words += words
            self.stems += stems
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.stems):
            if word:
                self.places[word].append(place)

    def spelling(self, starts: Sequence[int], length: int) -> str:
        """Return the commonest wording of the phrases at `starts`."""
        wording = Counter(" ".join(self.words[at : at + length]) for at in starts).most_common(1)[0][0]
        return wording.replace(" ", "") if JAPANESE.search(wording) else wording


def word_weights(papers: Sequence[Counter[str]], alpha: float = ALPHA) -> dict[str, float]:
    """Return the candidate words with their weights by equations 1 and 2, best first."""
    gfp: dict[str, float] = defaultdict(float)
    df: Counter[str] = Counter()
    for counts in papers:
        df.update(counts.keys())
        length = counts.total()
        for word, count in counts.items():
            # Equation 1 is printed with tf/N, but its stated purpose is to allow for a paper's length.
            gfp[word] += count / length / len(papers)
    running_words = sum(counts.total() for counts in papers)
    candidates = sorted(gfp, key=lambda word: -gfp[word])[: math.ceil(running_words * CANDIDATE_SHARE)]
    shares = {word: df[word] / len(papers) for word in candidates}
    weights = {word: gfp[word] * (1 - share if share > alpha else 1) for word, share in shares.items()}
    # The sort is stable, so words that equation 2 brings to 0 stay in the order of equation 1.
    return dict(sorted(weights.items(), key=lambda item: -item[1]))


def _grow(collection: Collection, word: str, candidates: dict[str, float]) -> tuple[Key, list[int]]:
    """Join a word to its neighbours, right first and then left. Return the phrase and where it starts."""
    phrase: Key = (word,)
    starts = collection.places[word]
    for rightwards in (True, False):
        while len(phrase) < MAX_PHRASE_WORDS:
            step = len(phrase) if rightwards else -1
            neighbours = Counter(collection.stems[at + step] for at in starts)
            joinable = (pair for pair in neighbours.most_common() if pair[0] in candidates)
            other, count = next(joinable, ("", 0))
            if count < MIN_PAIR_COUNT or count / len(starts) < MIN_PAIR_FREQUENCY:
                break
            phrase = (*phrase, other) if rightwards else (other, *phrase)
            starts = [at + min(step, 0) for at in starts if collection.stems[at + step] == other]
    return phrase, starts


def paper_keywords(texts: Sequence[str], alpha: float = ALPHA, join: bool = True) -> Iterator[Keyword]:
    """Yield the keywords, best first. A phrase has the weight of the word from which it grew."""
    collection = Collection(texts)
    candidates = word_weights(collection.papers, alpha)
    seen = set()
    for word, weight in candidates.items():
        phrase, starts = _grow(collection, word, candidates if join else {})
        if phrase not in seen:
            seen.add(phrase)
            yield Keyword(collection.spelling(starts, len(phrase)), weight)


def tf_keywords(texts: Sequence[str]) -> Iterator[Keyword]:
    """Yield single words, the most frequent first, each weighted by its count."""
    collection = Collection(texts)
    for places in sorted(collection.places.values(), key=len, reverse=True):
        yield Keyword(collection.spelling(places, 1), len(places))
