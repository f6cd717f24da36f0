"""What the keyword methods share."""

import re
import unicodedata
from dataclasses import dataclass

JAPANESE = re.compile("[々ぁ-ヿ㐀-鿿]")
# A web or e-mail address, and the characters that no library takes. An address starts where a word does.
NOT_PROSE = re.compile(r"https?://[!-~]+|(?<![\w.+-])[\w.+-]+@[\w.-]+|[\x00\ud800-\udfff]", re.ASCII)
# Publishers' records keep their typesetting: <i>E. coli</i>, CO<sub>2</sub>, R&amp;D.
MARKUP = re.compile(r"</?(?:jats:)?(?:[ibp]|em|italic|strong|su[bp]|scp|span)>|(?<=&)amp;")

# A phrase's words with case and inflection folded away, so that its spellings count together.
Key = tuple[str, ...]
# One appearance of a phrase: its key, its spelling there, the number of words before it, and how much it
# looks like a term, where two rare words score 1. A plain tuple, since a paper has thousands.
Mention = tuple[Key, str, int, float]


@dataclass(frozen=True, slots=True)
class Keyword:
    phrase: str  # as the text spells it, never a stem
    weight: float  # comparable only within one list


def clean(text: str) -> str:
    return unicodedata.normalize("NFKC", NOT_PROSE.sub(" ; ", MARKUP.sub("", text)))
