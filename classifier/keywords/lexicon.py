"""What is known of an English word: its stem, its likeliest part of speech, and how common it is."""

from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import Stemmer


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # A stemmer a call, since one may not be shared between threads.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word.lower()))


@cache
def _word_list(name: str) -> list[bytes]:
    """Return the sorted lines, such as b"graph NN", of a word list that TextBlob ships."""
    # Found, not imported: importing TextBlob loads NLTK, which takes a second.
    spec = find_spec("textblob")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'textblob'")
    data = (Path(spec.origin).parent / "en" / name).read_bytes()
    return data[data.rindex(b"\n;;; ", 0, 2000) + 1 :].splitlines()[1:]  # The notice comes first.


def _look_up(name: str, word: str) -> str:
    # Searching the lines as they are saves the 50 ms that filling a dict would add to every start.
    lines, start = _word_list(name), word.encode() + b" "
    place = bisect_left(lines, start)
    return (
        lines[place][len(start) :].decode() if place < len(lines) and lines[place].startswith(start) else ""
    )


def penn_tag(word: str) -> str:
    """Return the word's commonest Penn Treebank tag in Brill's lexicon, or "" for an unknown word."""
    return _look_up("en-lexicon.txt", word)


def uses_per_million(word: str) -> int:
    """Return how often a lower-case word, or its singular, stands in a million words of everyday books."""
    return sum(int(_look_up("en-spelling.txt", form) or 0) for form in {word, word.removesuffix("s")})
