"""Find the compound nouns of Japanese text."""

import re

from classifier.keywords.phrases import Mention
from classifier.tokens import chunks, tagger

COMPOUND = re.compile(r"[NP][NPS]*(?<!P)")
LETTERS = {"名詞": "N", "接頭辞": "P", "接尾辞": "S"}


def japanese_mentions(text: str, start: int = 0) -> tuple[list[Mention], int]:
    """Return the compounds of a text that `start` words precede, and the number of words at its end."""
    words = [
        (node.surface, LETTERS.get(node.feature_raw.partition(",")[0], "."))
        for chunk in chunks(text)
        for node in tagger()(chunk)
    ]
    mentions = []
    for match in COMPOUND.finditer("".join(letter for _, letter in words)):
        parts = [surface for surface, _ in words[match.start() : match.end()]]
        if len(phrase := "".join(parts)) > 1 and not phrase.startswith("本"):
            mentions.append((tuple(map(str.lower, parts)), phrase, start + match.start()))
    return mentions, start + len(words)
