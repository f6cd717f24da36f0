"""Tell the words that may be part of a person's name, so that a model can be shared without them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from classifier.scoring import Example
from classifier.tokens import chunks, tagger

# A word of fewer sites describes those sites, or their people.
MIN_SITES = 3

_LOWER_CASE_WORD = re.compile(r"(?<= )[a-z]+(?=[ ,])")
_LATIN = re.compile(r"[A-Za-zÀ-ɏ]+")
_LONG_NUMBER = re.compile(r"\d{5}")
_KANA_OR_KANJI = re.compile("[ぁ-ヿ㐀-鿿豈-﫿]")


class NameSieve:
    """Errs towards calling a word a name: a lost word costs a model little."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._labelled = {
            part for example in examples for name in example.names for part in re.split(r"\W+", name.lower())
        }
        sites: defaultdict[str, set[str]] = defaultdict(set)
        self._as_name: Counter[str] = Counter()
        self._as_word: Counter[str] = Counter()
        for example in examples:
            text = f"{example.page.title}\n{example.page.text}"
            for word in set(_LOWER_CASE_WORD.findall(text)):
                sites[word].add(example.site)
            for chunk in chunks(text):
                for node in tagger()(chunk):
                    is_name = node.is_unk or ",人名," in node.feature_raw
                    (self._as_name if is_name else self._as_word)[node.surface] += 1
        # MeCab knows no Latin names, but names are not written in lower case in the middle of a sentence.
        self._ordinary_latin = {word for word, seen in sites.items() if len(seen) >= MIN_SITES}

    def may_be_name(self, text: str) -> bool:
        """Say whether a word, or any word of a phrase, may be a name."""
        if any(w in self._labelled or w not in self._ordinary_latin for w in _LATIN.findall(text.lower())):
            return True
        nodes = tagger()(text)
        # A long number may be somebody's postcode or researcher number.
        if _LONG_NUMBER.search(text) or any(",人名," in node.feature_raw for node in nodes):
            return True
        words = {text, *(node.surface for node in nodes)}
        return any(
            word in self._labelled or self._as_name[word] * 4 > self._as_word[word]
            for word in words
            if _KANA_OR_KANJI.search(word)
        )
