"""Find the noun phrases of English text.

Each word becomes one letter, so that the grammar can be regular expressions over a string of them:

    N noun       n noun or verb       V verb, at times a noun    J adjective    G -ing form    D participle
    S plural     s plural or verb     Z verb, at times a plural  T determiner   P preposition  t "to"
    M subject or modal, which a verb follows     W relative pronoun     B "be" or "have"     R adverb
    C conjunction     F filler, which is no part of a term     x a verb for certain     . anything else
"""

import re
from functools import lru_cache

from classifier.keywords.lexicon import penn_tag, stem
from classifier.keywords.phrases import Mention

MAX_WORDS = 6
TOKEN = re.compile(r"\w+(?:[-'’]\w+)*\+*|\S")


def _classes(**words_by_letter: str) -> dict[str, str]:
    return {word: letter for letter, words in words_by_letter.items() for word in words.split()}


FIXED = _classes(
    M="we they i you can cannot could may might must shall should will would do does did not",
    W="which that who it",
    B="am is are was were be been being has have had having",
    P="using based via given including according regarding concerning versus vs due towards toward",
    F="""new novel other such same several various different many much more most few own certain particular
    previous recent proposed presented described following above main good better best important possible
    paper article author authors et al etc fig figure section first second third""",
)
LETTERS = _classes(
    N="NN NNP FW",
    S="NNS NNPS",
    V="VB VBP",
    Z="VBZ",
    J="JJ JJR JJS",
    G="VBG",
    D="VBN VBD",
    T="DT PRP$ PDT",
    P="IN",
    t="TO",
    R="RB RBR RBS",
    C="CC",
)
ENDINGS = [
    (re.compile(f"(?:{endings})$"), letter)
    for endings, letter in [
        ("ly", "R"),
        ("ing", "G"),
        ("ed", "D"),
        ("al|ic|ive|ous|[ai]ble|less|ar", "J"),
        ("[^siu]s", "S"),
    ]
]
# In each rule the first group is what stays, and the one letter after it changes.
CONTEXT_RULES = [
    (re.compile(pattern), letter)
    for pattern, letter in [
        (r"(MR?)[nVJ]", "x"),  # we model
        (r"(WR?)[sZ]", "x"),  # which models
        (r"(tR?)[nV]", "x"),  # to model
        (r"(BR?)[GD]", "x"),  # is modelled
        (r"([Ss]R?)[nV]", "x"),  # the filters model
        (r"()[nsGDVZ](?=T)", "x"),  # models the
        (r"([TJ])V", "N"),  # the transform
        (r"([TJ])Z", "S"),
        (r"([NnSs])D", "x"),  # a filter applied
        (r"([PSs])G(?=[JNnSsFD])", "x"),  # by applying filters
    ]
]
NOUN_PHRASE = re.compile(r"[JDGNn]*[NnSs]G?|[JD]+G")


def _is_verb(base: str) -> bool:
    return penn_tag(base.removesuffix("e") + "ed") in ("VBN", "VBD")


def _letter(token: str) -> str:
    word = token.lower()
    if len(word) > 40 or not any(map(str.isalpha, word)):
        return "."
    if len(token) > 1 and token.removesuffix("s").isupper() and len(token) < 6 and not penn_tag(word):
        return "S" if token.endswith("s") else "N"
    if word in FIXED:
        return FIXED[word]
    if len(word) == 1:
        return "T" if word == "a" else "."
    if "-" in word:
        last = _letter(word.rpartition("-")[2])
        return "S" if last in "SsZ" else "N" if last in "NnVG." else "J"
    if tag := penn_tag(word):
        letter = LETTERS.get(tag.partition("|")[0], ".")
    else:
        letter = next((letter for ending, letter in ENDINGS if ending.search(word)), "N")
    return letter.lower() if letter in "NS" and _is_verb(word.removesuffix("s")) else letter


@lru_cache(maxsize=100_000)
def _word(token: str) -> tuple[str, str]:
    return _letter(token), stem(token)


def english_mentions(text: str, start: int = 0) -> tuple[list[Mention], int]:
    """Return the noun phrases of a text that `start` words precede, and the number of words at its end."""
    tokens = TOKEN.findall(text)
    if not tokens:
        return [], start
    classes, stems = zip(*map(_word, tokens), strict=True)
    letters = "".join(classes)
    for rule, letter in CONTEXT_RULES:
        letters = rule.sub(rf"\1{letter}", letters)
    spans = (match.span() for match in NOUN_PHRASE.finditer(letters))
    mentions = [(stems[a:b], " ".join(tokens[a:b]), start + a) for a, b in spans if b - a <= MAX_WORDS]
    return mentions, start + len(tokens)
