"""Texts as TF-IDF vectors of Japanese characters, their pairs, and Latin words."""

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
LATIN_WORD = re.compile(r"[a-z][a-z0-9]+")

Numbers = NDArray[np.int64]
Scores = NDArray[np.float32]


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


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
    pairs = (codes[:-1][paired] << 21 | codes[1:][paired]) * 0x9E3779B97F4A7C1 >> 43
    return np.concatenate([rows[wide], rows[:-1][paired]]), np.concatenate([codes[wide], pairs])


@lru_cache(maxsize=100_000)
def _word_columns(word: str) -> tuple[int, ...]:
    """A word counts whole and by its start, so that "parser" half matches "parsers"."""
    forms = () if word in smart_stop_list() else (word, f"{word[:STEM_LETTERS]}*")
    return tuple(zlib.crc32(form.encode()) for form in forms)


def _word_features(texts: Sequence[str]) -> tuple[Numbers, Numbers]:
    columns = [list(chain.from_iterable(map(_word_columns, LATIN_WORD.findall(text)))) for text in texts]
    rows = np.repeat(np.arange(len(texts)), [len(found) for found in columns])
    return rows, np.fromiter(chain.from_iterable(columns), np.int64)


def _counts(texts: Sequence[str]) -> sparse.csr_array:
    """Return a row for each text, holding 1 + ln(count) for each of its features."""
    folded = [fold(text) for text in texts]
    rows, columns = np.concatenate([_character_features(folded), _word_features(folded)], axis=1)
    cells, counts = np.unique(rows * COLUMNS + columns % COLUMNS, return_counts=True)
    starts = np.searchsorted(cells, np.arange(len(texts) + 1) * COLUMNS)
    return sparse.csr_array(
        (1 + np.log(counts, dtype=np.float32), (cells % COLUMNS).astype(np.int32), starts.astype(np.int32)),
        shape=(len(texts), COLUMNS),
    )


class Vectors:
    """The unit vectors of some texts, and the way to weigh another text like them."""

    def __init__(self, texts: Iterable[str]) -> None:
        remaining = iter(texts)
        blocks = []
        holding = np.zeros(COLUMNS, np.float32)
        while batch := list(islice(remaining, TEXTS_AT_ONCE)):
            blocks.append(_counts(batch))
            np.add.at(holding, blocks[-1].indices, np.float32(1))
        total = sum(block.shape[0] for block in blocks)
        self._rarity = 1 + np.log((1 + total) / (1 + holding))
        # Products are quicker without the empty columns. Features that no text has share column 0.
        self._columns = np.cumsum(holding > 0, dtype=np.int32) * (holding > 0)
        self._width = int(self._columns.max()) + 1
        # The blocks stay apart, and each replaces its counts: joining them would need the memory twice.
        self._blocks = blocks
        for place, block in enumerate(blocks):
            blocks[place] = self._weighed(block)

    def _weighed(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = counts.data * self._rarity[counts.indices]
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return sparse.csr_array(
            (weights, self._columns[counts.indices], counts.indptr), (counts.shape[0], self._width)
        )

    def cosines(self, text: str) -> Scores:
        vector = self._weighed(_counts([text])).toarray()[0]
        return np.concatenate([np.zeros(0, np.float32), *(block @ vector for block in self._blocks)])

    def rows(self, places: Numbers) -> sparse.csr_array:
        """Return the vectors at some places, which are given in rising order."""
        blocks, rows = np.divmod(places, TEXTS_AT_ONCE)
        return sparse.vstack(
            [self._blocks[block][rows[blocks == block]] for block in np.unique(blocks)], "csr"
        )
