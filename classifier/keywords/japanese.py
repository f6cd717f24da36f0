"""Find the compound nouns of Japanese text.

MeCab cuts 自然言語処理 into 自然 / 言語 / 処理. Each piece becomes one letter, and regular expressions over
those put the compounds together again:

    N noun      A noun that can be an adjective (高速)    K adjective that is no noun (可能)
    P prefix    S suffix    L term in Latin letters       D number    U unit, such as 次元
    V verb in the form that can be a noun (埋め込み)      I stem of an i-adjective (難し)
    s する      a な or に after an adjective             o を, に, が or と
    p another particle      . anything else
"""

import re
from functools import lru_cache

from classifier.keywords.lexicon import stem
from classifier.keywords.phrases import Mention
from classifier.keywords.words import (
    JAPANESE_BREAKS,
    JAPANESE_GENERIC,
    JAPANESE_KINDS,
    JAPANESE_TAILS,
    JAPANESE_UNITS,
)
from classifier.tokens import chunks, tagger

MAX_PIECES = 8
MAX_LATIN_WORDS = 5

# MeCab would cut GPT-4o into four pieces, so it sees an X in the place of each such term.
LATIN = re.compile(
    r"(?<![0-9])[0-9]*[A-Za-z][A-Za-z0-9À-ž]*(?:(?:[-&]|\.(?=\d)| (?=[A-Za-z]))[A-Za-z0-9À-ž]+)*\+*"
)
# MeCab passes over spaces, which in a list of interests are all that parts the terms.
GAP = re.compile(r"\n|\t|(?<=[^ -~]) +(?=[^ -~])|(?<=[^ -~]) (?= )")

LETTERS = [
    (re.compile(pattern), letter)
    for pattern, letter in [
        ("名詞,数詞", "D"),
        ("名詞,普通名詞,(?:サ変)?形状詞可能", "A"),
        ("名詞,(?!助動詞)|記号,一般", "N"),
        ("形状詞,一般", "K"),
        ("接頭辞", "P"),
        ("接尾辞,(?:名詞|形状詞)的", "S"),
        ("動詞,.*,(?:為る|出来る),", "s"),
        ("動詞,一般,.*,連用形-一般", "V"),
        ("形容詞,一般,.*,語幹", "I"),
        ("助動詞,.*,助動詞-ダ,(?:連体形|連用形-ニ)", "a"),
        ("助詞,格助詞,.*,[をにがと],", "o"),
        ("助詞,[格係副]助詞", "p"),
    ]
]
# What a piece is by its neighbours. Each pattern matches the letters that change.
CONTEXT_RULES = [
    (re.compile(pattern), letter)
    for pattern, letter in [
        (r"V(?<![op].)(?=[NALSop])|V(?=[Sop])", "N"),  # 文埋め込みの, but not を用い評価する
        (r"I(?=S)", "N"),  # 難しさ
        (r"D(?=U)", "P"),  # 3次元, 第二言語
    ]
]
# What follows any other number is a counter (5ポイント), or would be a fragment without it (三つ組コーパス).
COMPOUND = re.compile(r"(?<![DNAKPLUS])S*([NAKPLU][NAKPLUS]*)")
LATIN_FACTOR = 0.6
# How much likelier a compound is to be a keyword, by the number of its characters.
LENGTH_FACTORS = (0, 0, 0.1, 0.3, 0.7, 0.8, 1)


@lru_cache(maxsize=50_000)
def _letter(surface: str, feature: str) -> str:
    if surface in JAPANESE_BREAKS or not (surface.isalnum() or "・" in surface[1:-1]):
        return "."
    if surface in JAPANESE_UNITS:
        return "U"
    return next((letter for pattern, letter in LETTERS if pattern.match(feature)), ".")


def _pieces(text: str) -> tuple[list[str], str]:
    """Return the pieces of a text, and their letters."""
    terms = iter(LATIN.findall(text))
    pieces: list[str] = []
    classes = []
    for chunk in chunks(LATIN.sub(" X ", GAP.sub("、", text))):
        for node in tagger()(chunk):
            if (surface := node.surface) == "X":
                if pieces and pieces[-1] in JAPANESE_KINDS:
                    pieces.append("、")
                    classes.append(".")
                pieces.append(term := next(terms))
                classes.append("L" if term.count(" ") < MAX_LATIN_WORDS else ".")
            else:
                pieces.append(surface)
                classes.append(_letter(surface, node.feature_raw))
    letters = "".join(classes)
    for rule, letter in CONTEXT_RULES:
        letters = rule.sub(letter, letters)
    return pieces, letters


def _mention(pieces: list[str], letters: str, following: str, place: int) -> Mention | None:
    """Return the term in a run of nouns, if there is one. `following` is the next piece's letter."""
    if following == "a" and letters[-1] in "AKS":
        return None  # 高精度な, 定量的に
    end = len(pieces)
    while end and (pieces[end - 1] in JAPANESE_TAILS or letters[end - 1] in "PK"):
        end -= 1
    pieces, letters = pieces[:end], letters[:end]
    if (
        end > MAX_PIECES
        or JAPANESE_GENERIC.issuperset(pieces)
        or (following == "s" and len(letters.strip("PS")) < 2)
    ):
        return None
    if end > 1 and pieces[-1] in ("文中", "文内", "文間"):  # MeCab reads 広告文中 as 広告 / 文中.
        pieces[-1] = "文"
    spelling = "".join(pieces)
    if letters == "L":
        key, factor = tuple(map(stem, spelling.split())), LATIN_FACTOR * (len(spelling) > 1)
    else:
        # サーバー and サーバ are one word.
        key = tuple(stem(piece) if piece.isascii() else piece.removesuffix("ー") for piece in pieces)
        factor = LENGTH_FACTORS[min(len(spelling), 6)] * (0.5 if end == 1 and len(spelling) > 2 else 1)
    # 自動分類する is a verb and 難しさ a quality, though they name a subject now and then.
    is_weak = following == "s" or pieces[-1] == "さ"
    return (key, spelling, place, factor * (0.3 if is_weak else 1)) if factor else None


def japanese_mentions(text: str, start: int) -> tuple[list[Mention], int]:
    """Return the compounds of a text that `start` words precede, and the number of words at its end."""
    pieces, letters = _pieces(text)
    mentions = []
    for run in COMPOUND.finditer(letters):
        first, end = run.span(1)
        if mention := _mention(pieces[first:end], run[1], letters[end : end + 1], start + first):
            mentions.append(mention)
    return mentions, start + len(pieces)
