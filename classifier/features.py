"""The default filter's tokens: what a page says, where it says it, and the page's shape.

A token is "zone:word", "zone:[group]" for a group of `cues`, or "page:a fact about the whole page".
Shipped and trained models hold tokens, so a change here calls for training them again.
"""

import re

from classifier.cues import GROUP_OF
from classifier.page import PageText
from classifier.persons import Mention, name_heading, people_in
from classifier.scoring import Tokens
from classifier.subject import SECTIONS, subject_tokens
from classifier.tokens import nouns
from classifier.zones import Zones, read_zones

# MeCab reads only the lead, which is the title and the start of the text. More is slower and no better.
LEAD_CHARACTERS = 80
PEOPLE_CHARACTERS = 800

# A run of katakana, of Latin letters, or of two or three kanji is nearly always one word already.
_WORD = re.compile("[ァ-ヺー]{2,}|[A-Za-z]{3,}|[一-鿿々]{2,}")
_COMPOUND = re.compile("[一-鿿々]{4,}")

# A table puts the event on the line after its date.
_YEAR = r"(?:19|20|１９|２０)\d\d|(?<=平成|昭和|令和)\d|(?<=\n[SHR])\d\d?[.年]"
_DATED_LINE = re.compile(rf"\n[^\n\d]{{0,12}}+(?:{_YEAR})(?=(.{{0,30}}+\n?.{{0,60}}))")
_CAREER_WORD = re.compile(
    r"卒|修了|現職|教授|助教|研究員|助手|講師|課程|入学|Professor|Ph\.?D|Fellow|Researcher|Master|Bachelor"
)
_URL_WORD = re.compile(r"[a-z]{2,}")
_URL_FILLER = {"index", "home", "html", "htm", "php", "aspx", "ja", "jp", "en", "japanese", "english"}

# Made once, so that a page's tokens cost no formatting or hashing.
_CUE_TOKENS = {
    zone: {group: f"{zone}:[{group}]" for group in set(GROUP_OF.values())}
    for zone in ("title", "heading", "label", "body")
}


def page_tokens(page: PageText) -> Tokens:
    zones = read_zones(page)
    tokens = {f"lead:{word.lower()}": word for word in _lead_words(zones)}
    for zone, token_of in _CUE_TOKENS.items():
        for group, word in zones.cues[zone].items():
            tokens[token_of[group]] = word
    names = list(filter(None, map(name_heading, zones.headings)))
    people = people_in(zones.body[:PEOPLE_CHARACTERS])
    tokens |= subject_tokens(zones, names, people)
    tokens |= _count_tokens(zones, names, people)
    return tokens


def url_tokens(url: str) -> Tokens:
    """Return the words of the last part of the path that has any, and the groups of the part before."""
    if not url:
        return {"url:[unknown]": ""}
    path = url.partition("//")[2].partition("/")[2].partition("?")[0][-200:].lower()
    folder: list[str] = []
    last: list[str] = []
    for part in path.split("/"):
        if words := [word for word in _URL_WORD.findall(part) if word not in _URL_FILLER]:
            folder, last = last, words
    tokens = [f"url:{word}" for word in last] or ["url:[top page]"]
    tokens += [f"url:[{GROUP_OF[word]}]" for word in last if word in GROUP_OF]
    tokens += [f"url:[under {GROUP_OF[word]}]" for word in folder if word in GROUP_OF]
    return dict.fromkeys(tokens, "")


def plain_word(token: str) -> str:
    """Return the word of a token that was copied from a page, or "" for a group or a fact."""
    zone, _, word = token.partition(":")
    return "" if zone == "page" or word.startswith("[") else word


def _lead_words(zones: Zones) -> list[str]:
    lead = zones.title + zones.body[:LEAD_CHARACTERS]
    compounds = _COMPOUND.findall(lead)
    words = _WORD.findall(_COMPOUND.sub(" ", lead))
    if compounds:
        words += [noun for noun in nouns(" ".join(dict.fromkeys(compounds))) if len(noun) > 1]
    return words


def _count_tokens(zones: Zones, names: list[re.Match[str]], people: list[Mention]) -> Tokens:
    """Give a token for each step that a count reaches, so that more weighs more."""
    cues, body = zones.cues, zones.body
    career_lines = list(filter(_CAREER_WORD.search, _DATED_LINE.findall(body)))
    counts = (
        (
            "sections of a profile",
            len(SECTIONS.intersection(cues["label"] | cues["heading"])),
            (1, 2, 3, 4, 5),
        ),
        ("people", len(people), (2, 3, 5)),
        ("dated career lines", len(career_lines), (1, 2, 4)),
        ("names for headings", len({name[1] for name in names}), (3,)),
    )
    return {
        f"page:has {step}+ {what}": "" for what, count, steps in counts for step in steps if count >= step
    }
