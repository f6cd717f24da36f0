"""Texts as TF-IDF vectors of Japanese characters and Latin words, singly and in pairs."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from classifier.keywords.matsuyama import smart_stop_list

# Features are hashed, so that no vocabulary has to be built or held.
COLUMNS = 1 << 20
STEM_LETTERS = 5
TEXTS_AT_ONCE = 1000
SATURATION = 1.5  # BM25's k1: the count at which a feature has half of the weight that it can reach
LEAST_RARITY = 2  # of a feature that every text has
LATIN_WORD = re.compile(r"[a-z][a-z0-9]+")

Numbers = NDArray[np.int64]
Scores = NDArray[np.float32]


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _pair_columns(codes: Numbers, paired: NDArray[np.bool_]) -> Numbers:
    """Hash each code with the next, where `paired` says so."""
    return (codes[:-1][paired] << 21 ^ codes[1:][paired]) * 0x9E3779B97F4A7C1 >> 43


def _character_features(texts: Sequence[str]) -> tuple[Numbers, Numbers]:
    """Return the row and column of each character, and each pair of them, that is not plain ASCII.

    Characters beat MeCab's words here: 翻訳 and 対訳 share one, and no new compound is cut wrongly.
    """
    joined = "".join(f"{text}\n" for text in texts).encode("utf-32-le", "replace")
    codes = np.frombuffer(joined, np.uint32).astype(np.int64)
    codes[(codes >= ord("a")) & (codes <= ord("z"))] = ord("a")
    codes[codes < ord(" ")] = 0
    rows = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])
    wide = codes > 127
    paired = (wide[:-1] | wide[1:]) & (codes[:-1] > 0) & (codes[1:] > 0)
    pairs = _pair_columns(codes, paired)
    return np.concatenate([rows[wide], rows[:-1][paired]]), np.concatenate([codes[wide], pairs])


@lru_cache(maxsize=100_000)
def _word_columns(word: str) -> tuple[int, int]:
    """A word counts whole and by its start, so that "parser" half matches "parsers". A stop word is 0."""
    if word in smart_stop_list():
        return 0, 0
    return zlib.crc32(word.encode()), zlib.crc32(f"{word[:STEM_LETTERS]}*".encode())


def _word_features(texts: Sequence[str]) -> tuple[Numbers, Numbers]:
    """Return the row and column of each Latin word, of its start, and of each two starts in a row."""
    words = [LATIN_WORD.findall(text) for text in texts]
    rows = np.repeat(np.arange(len(texts)), list(map(len, words)))
    columns = chain.from_iterable(map(_word_columns, chain.from_iterable(words)))
    wholes, starts = np.fromiter(columns, np.int64).reshape(-1, 2).T
    kept = wholes > 0
    paired = kept[:-1] & kept[1:] & (rows[:-1] == rows[1:])
    return (
        np.concatenate([rows[kept], rows[kept], rows[:-1][paired]]),
        np.concatenate([wholes[kept], starts[kept], _pair_columns(starts, paired)]),
    )


def _counts(texts: Sequence[str]) -> sparse.csr_array:
    """Return a row for each text, holding the saturated count of each of its features in one byte."""
    folded = [fold(text) for text in texts]
    rows, columns = np.concatenate([_character_features(folded), _word_features(folded)], axis=1)
    cells, counts = np.unique(rows * COLUMNS + columns % COLUMNS, return_counts=True)
    starts = np.searchsorted(cells, np.arange(len(texts) + 1) * COLUMNS)
    weights = np.rint(255 * counts / (counts + SATURATION)).astype(np.uint8)
    return sparse.csr_array(
        (weights, (cells % COLUMNS).astype(np.int32), starts.astype(np.int32)),
        shape=(len(texts), COLUMNS),
    )


def _joined(parts: Iterable[Scores]) -> Scores:
    return np.concatenate([np.zeros(0, np.float32), *parts])


class Vectors:
    """The unit vectors of some texts. Only their counts are kept, which take far less memory than weights."""

    def __init__(self, texts: Iterable[str]) -> None:
        remaining = iter(texts)
        # The blocks stay apart: joining them would need the memory twice.
        self._blocks = []
        holding = np.zeros(COLUMNS, np.float32)
        while batch := list(islice(remaining, TEXTS_AT_ONCE)):
            self._blocks.append(_counts(batch))
            np.add.at(holding, self._blocks[-1].indices, np.float32(1))
        total = sum(block.shape[0] for block in self._blocks)
        self._rarity = LEAST_RARITY + np.log((1 + total) / (1 + holding))
        self._lengths = _joined(map(self._length, self._blocks))
        # Products are quicker without the empty columns. Features that no text has share column 0.
        self._columns = np.cumsum(holding > 0, dtype=np.int32) * (holding > 0)
        self._kept_rarity = np.concatenate([np.zeros(1, np.float32), self._rarity[holding > 0]])
        for place, block in enumerate(self._blocks):
            self._blocks[place] = self._narrowed(block)

    def _narrowed(self, counts: sparse.csr_array) -> sparse.csr_array:
        shape = counts.shape[0], len(self._kept_rarity)
        return sparse.csr_array((counts.data, self._columns[counts.indices], counts.indptr), shape)

    def _length(self, counts: sparse.csr_array) -> Scores:
        weights = counts.data * self._rarity[counts.indices]
        squares = sparse.csr_array((weights**2, counts.indices, counts.indptr), counts.shape)
        lengths: Scores = np.sqrt(squares.sum(axis=1))
        return np.maximum(lengths, 1)  # A text may have no features.

    def cosines(self, text: str) -> Scores:
        counts = _counts([text])
        vector = self._narrowed(counts).toarray()[0] * self._kept_rarity**2 / self._length(counts)
        return _joined(block @ vector for block in self._blocks) / self._lengths

    def rows(self, places: Numbers) -> sparse.csr_array:
        """Return the vectors at some places, which are given in rising order."""
        blocks, rows = np.divmod(places, TEXTS_AT_ONCE)
        counts = sparse.vstack(
            [self._blocks[block][rows[blocks == block]] for block in np.unique(blocks)], "csr"
        )
        lengths = np.repeat(self._lengths[places], np.diff(counts.indptr))
        weights = counts.data * self._kept_rarity[counts.indices] / lengths
        return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)
