"""Find the noun phrases of English text.

Each word becomes one letter, so that the grammar can be regular expressions over a string of them:

    N noun         n noun or verb       V verb           J adjective      j adjective or noun
    S plural       s plural or verb     Z verb in -s     G -ing form      D participle
    T determiner   P preposition        t "to"           R adverb         B "be" or "have"
    M a subject or modal, which a verb follows           W relative pronoun
    F a modifier that is no part of a term               x a verb for certain      . anything else
"""

import re
from functools import lru_cache

from classifier.keywords.lexicon import penn_tag, stem, uses_per_million
from classifier.keywords.phrases import JAPANESE, Mention
from classifier.keywords.words import ENGLISH_FILLERS, ENGLISH_GENERIC

MAX_WORDS = 6
MAX_LETTERS = 40
TOKEN = re.compile(r"\w+(?:-\w+)*\+*|['’]s\b|[^ \t\r]")
# A number, a formula's variable such as x1, or an ordinal.
NO_WORD = re.compile(r"^[\d+-]+(?:st|nd|rd|th)?$|^\w\d+$|_")


def _by_word(**words_by_letter: str) -> dict[str, str]:
    return {word: letter for letter, words in words_by_letter.items() for word in words.split()}


# Where the lexicon, which was made from newspapers, misleads in a paper.
FIXED = _by_word(
    T="a 's ’s",
    M="we they i you can cannot could may might must shall should will would do does did not",
    W="which that who it",
    B="am is are was were be been being has have had having",
    P="using based via given including according regarding concerning versus vs due towards toward et al etc",
    F=" ".join(ENGLISH_FILLERS),
    x="show shows",
    N="data multimedia multi set",
    J="fast deep",
    j="objective",
)
LETTERS = _by_word(
    N="NN NNP FW",
    S="NNS NNPS",
    V="VB VBP",
    Z="VBZ",
    J="JJ",
    F="JJR JJS",
    G="VBG",
    D="VBN VBD",
    T="DT PRP$ PDT",
    P="IN",
    t="TO",
    R="RB RBR RBS",
)
ENDINGS = [
    (re.compile(f"(?:{endings})$"), letter)
    for endings, letter in [
        ("ly", "R"),
        ("ing", "G"),
        ("ed", "D"),
        ("al|ic|ive|ous|[ai]ble|less|ar", "j"),
        ("[^siu]s", "S"),
    ]
]
# What a word is by its neighbours. Each pattern matches the one letter that changes.
CONTEXT_RULES = [
    (re.compile(pattern), letter)
    for pattern, letter in [
        (r"[nVJj](?:(?<=M.)|(?<=MR.))", "x"),  # we model
        (r"[sZ](?:(?<=W.)|(?<=WR.))", "x"),  # which models
        (r"[nV](?:(?<=[tSs].)|(?<=[tSs]R.))", "x"),  # to model; the filters model
        (r"[GD](?:(?<=[BSs].)|(?<=BR.))", "x"),  # is modelled; filters modelling
        (r"[nsGDVZ](?=T)", "x"),  # models the
        (r"V(?<=[TJjFNn].)", "N"),  # the wavelet transform
        (r"Z(?<=[TJjF].)", "S"),  # the transforms
        (r"D(?:(?<=[Nn].)|(?<=[Nn]R.))", "x"),  # a filter applied
        (r"G(?<=P.)(?=[JjFDNnSs])", "x"),  # by applying filters
        (r"G(?<![^.].)(?=[JjFD]|[NnSs]{3})", "x"),  # Applying linear filters
        (r"[Gs](?<=[Nn].)(?=[JjFD])", "x"),  # a filter models linear motion
        (r"j(?<=[TJjNn].)(?![JjNnSsGD])", "N"),  # an electrostatic potential
    ]
]
# Bounded, since a long list of adjectives would otherwise be scanned again from each of them.
NOUN_PHRASE = re.compile(r"(?:[JjDGNn]|S(?=N)){0,12}[NnSs]G?|[JjD]{1,3}G")

GENERIC = frozenset(map(stem, ENGLISH_GENERIC))
# How much likelier a phrase is to be a keyword, by its number of words.
LENGTH_FACTORS = (0, 0.22, 1, 1.5)
RARITY_EXPONENT = 0.25


def _is_verb(base: str) -> bool:
    pasts = (re.sub("e$", "", base) + "ed", re.sub("(?:y|ie)$", "ied", base), f"{base}{base[-1:]}ed")
    return any(past.endswith("ed") and penn_tag(past) in ("VBN", "VBD") for past in pasts)


def _letter(token: str) -> str:
    word = token.lower()
    if word in FIXED:
        return FIXED[word]
    if not 1 < len(word) <= MAX_LETTERS or NO_WORD.search(word) or JAPANESE.search(word):
        return "."
    if "-" in word:
        last = _letter(word.rpartition("-")[2])
        return "S" if last in "SsZ" else "N" if last in "NnVG." else "J"
    if tag := penn_tag(word):
        letter = LETTERS.get(tag.partition("|")[0], ".")
    elif token[1:] != word[1:]:  # An acronym or a name, such as GPUs or PageRank.
        return "S" if token.endswith("s") else "N"
    else:
        letter = next((letter for ending, letter in ENDINGS if ending.search(word)), "N")
    if letter == "J" and penn_tag(word + "s") == "NNS":
        return "j"
    return letter.lower() if letter in "NS" and _is_verb(word.removesuffix("s")) else letter


@lru_cache(maxsize=100_000)
def _word(token: str) -> tuple[str, str, float]:
    """Return a word's letter, stem and rarity, which runs up to 1 for a word that everyday English lacks."""
    return _letter(token), stem(token), (1 + uses_per_million(token.lower())) ** -RARITY_EXPONENT


def english_mentions(text: str, start: int) -> tuple[list[Mention], int]:
    """Return the noun phrases of a text that `start` words precede, and the number of words at its end."""
    tokens = TOKEN.findall(text)
    words = list(map(_word, tokens))
    letters = "".join([word[0] for word in words])
    stems = tuple([word[1] for word in words])
    rarities = [word[2] for word in words]
    for rule, letter in CONTEXT_RULES:
        letters = rule.sub(letter, letters)
    mentions = []
    for match in NOUN_PHRASE.finditer(letters):
        first, end = match.span()
        key, spelling = stems[first:end], " ".join(tokens[first:end])
        if len(key) <= MAX_WORDS and not GENERIC.issuperset(key):
            # A lone word with a hyphen, such as self-organization, is as telling as two.
            length = 2 if len(key) == 1 and "-" in spelling else min(len(key), 3)
            mentions.append((key, spelling, start + first, LENGTH_FACTORS[length] * max(rarities[first:end])))
    return mentions, start + len(tokens)
