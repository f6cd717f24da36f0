"""Find the people whom a page names in headings and on short lines: its subject, or a list's members."""

import re
from typing import NamedTuple

from classifier.cues import GROUP_OF, has_cue
from classifier.tokens import tagger

LONGEST_LINE = 44
# Enough to tell a list from a profile, and each one costs a call to MeCab.
MOST_PEOPLE = 5

_ROMAJI = re.compile(r"(?:(?:sh|ch|ts|kk|tt|ss|pp|[kgsztdnhbpmr]y?|[fjwy])?[aiueo]|[nh]){2,12}+")
SPACED_NAME = "[一-鿿々]{1,4} [一-鿿々ぁ-んァ-ヶ]{1,4}"

_SHORT_LINE = rf"\n(?=[^\n]{{3,{LONGEST_LINE}}}+\n)"
_JAPANESE = re.compile(
    rf"{_SHORT_LINE}(?:[^\n]*?[ :：|｜/(（>の])??(?![准助]?教授? |講師 )"
    rf"({SPACED_NAME}|[一-鿿々]{{3,5}}+|[一-鿿]{{2}}[ぁ-ん]{{2,3}}(?=\n))(?=[\n (（の,，/|｜]|です|と申)"
)
_LATIN = re.compile(
    r"\n(?:Prof\. |Dr\. )?+(([A-Z][A-Za-z]++),? (?:[A-Z]\. )?([A-Z][A-Za-z]++))(?=\n| ?[(（/|,'-])"
)

# At the top of a page a name's shape is enough, and finds the rare names that MeCab misses.
_CAPITALISED_PAIR = re.compile(r"([A-Z][A-Za-z]++),? (?:[A-Z]\. )?(?=([A-Z][A-Za-z]++))")
_JAPANESE_NAME = re.compile(rf"(?m)^(?:{SPACED_NAME}(?![一-鿿ぁ-ん])|[一-鿿々]{{3,5}}(?=$|[ (（の]))")
_NAME_HEADING = re.compile(
    r"(?:[准助]?教授? |講師 |Prof\. |Dr\. )?"
    rf"({SPACED_NAME}|[一-鿿々]{{3,5}}|[A-Z][A-Za-z]+,? (?:[A-Z]\. )?[A-Z][A-Za-z]+)"
    r"(?:$| ?[(（/|｜,'-]| [A-Z]|の| .{0,3}教)"
)


class Mention(NamedTuple):
    start: int
    end: int
    name: str


def people_in(text: str) -> list[Mention]:
    """Return the first mention of each person, in a text whose every line is between line breaks.

    A page often gives one name in both scripts, so only the script with more names counts.
    """
    japanese: dict[str, Mention] = {}
    for match in () if text.isascii() else _JAPANESE.finditer(text):
        key = match[1].replace(" ", "")
        if key not in japanese and _is_japanese_name(match[1]):
            japanese[key] = Mention(*match.span(1), match[1])
            if len(japanese) == MOST_PEOPLE:
                break
    latin: dict[str, Mention] = {}
    for match in _LATIN.finditer(text):
        if _is_romanised_name(match[2], match[3]):
            latin.setdefault(match[1].lower(), Mention(*match.span(1), match[1]))
    return list(max(japanese, latin, key=len).values())


def name_heading(heading: str) -> re.Match[str] | None:
    match = _NAME_HEADING.match(heading)
    return match if match and not has_cue(match[1]) else None


def name_in(text: str) -> str:
    """Return a Japanese name that starts a line, or half of a romanised one anywhere, or ""."""
    names = [name for name in _JAPANESE_NAME.findall(text) if not has_cue(name)]
    names += [first for first, second in _CAPITALISED_PAIR.findall(text) if _is_romanised_name(first, second)]
    return names[0] if names else ""


def _is_romanised_name(first: str, second: str) -> bool:
    if first in GROUP_OF or second in GROUP_OF:
        return False
    return bool(_ROMAJI.fullmatch(first.lower()) or _ROMAJI.fullmatch(second.lower()))


def _is_japanese_name(words: str) -> bool:
    return not has_cue(words) and any(",人名," in node.feature_raw for node in tagger()(words))
