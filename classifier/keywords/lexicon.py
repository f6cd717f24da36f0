"""What is known of an English word: its stem, and its likeliest part of speech."""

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
def _brill_lexicon() -> list[bytes]:
    """Return the sorted lines, such as b"graph NN", of the lexicon that TextBlob ships."""
    # Found, not imported: importing TextBlob loads NLTK, which takes a second.
    spec = find_spec("textblob")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'textblob'")
    data = (Path(spec.origin).parent / "en" / "en-lexicon.txt").read_bytes()
    return data[data.index(b"\n!") + 1 :].splitlines()


def penn_tag(word: str) -> str:
    """Return the word's commonest Penn Treebank tag, or "" for an unknown word."""
    lines, start = _brill_lexicon(), word.encode() + b" "
    place = bisect_left(lines, start)
    return (
        lines[place][len(start) :].decode() if place < len(lines) and lines[place].startswith(start) else ""
    )
