"""Cut text into words with MeCab."""

import re
import threading
from collections.abc import Iterator

import fugashi

# MeCab kills the process on a long input, and is quadratic in a run of one script.
CHUNK_CHARACTERS = 2_000

# `Tagger.parse` then gives a line a word, "part of speech<TAB>word", which is six times faster to read
# than nodes. An unknown word is called a noun, since we want both.
_OUTPUT = r'-O "" -F "%f[0]\t%m\n" -U "名詞\t%m\n"'
_NOUN = re.compile(r"名詞\t(?<!代名詞\t)(.+)")
# MeCab drops all that follows a NUL, and a lone surrogate cannot be encoded for it.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")

_per_thread = threading.local()


def tagger() -> fugashi.Tagger:
    """Return this thread's tagger: a shared one mixes up the threads' results.

    Give it the pieces of `chunks`, and copy what you need from its nodes before the next call.
    """
    if not hasattr(_per_thread, "tagger"):
        _per_thread.tagger = fugashi.Tagger(_OUTPUT)
    return _per_thread.tagger


def chunks(text: str) -> Iterator[str]:
    """Yield the text in pieces that MeCab can take, cut between lines, sentences or words if it has any."""
    text = _UNREADABLE.sub(" ", text)
    start = 0
    while len(text) - start > CHUNK_CHARACTERS:
        limit = start + CHUNK_CHARACTERS
        ends = (text.rfind(mark, start, limit) + 1 for mark in "\n。 ")
        end = next(filter(None, ends), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def nouns(text: str) -> list[str]:
    """Return the nouns and unknown words of a text, in order, with repeats."""
    parse = tagger().parse
    return [word for chunk in chunks(text) for word in _NOUN.findall(parse(chunk))]
