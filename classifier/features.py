"""The default filter's tokens: what a page says, where it says it, and the page's shape.

A token is "zone:word", "zone:[group]" for a group of `cues`, or "page:a fact about the whole page".
Shipped and trained models hold tokens, so a change here calls for training them again.
"""

import re
from collections import Counter

from classifier.cues import GROUP_OF, find_cues
from classifier.page import PageText
from classifier.scoring import Tokens
from classifier.zones import HEADING_CHARACTERS, OPENING, Zones, read_zones

HEADING_WORD_CHARACTERS = 120

_SECTIONS = {"profile", "career", "interests", "degree", "societies", "birth", "name", "affiliation"}
_BACKGROUND = {"career", "interests", "degree", "societies", "career step"}
_INTRODUCTION = {"position", "student", "degree", "institution", "first person", "interests"}
# These make a page something else when they head it, whoever's name stands beside them.
_OTHER_TOPICS = {
    *("publications", "members", "research", "event", "course", "news"),
    *("access", "contact", "list", "business", "awards"),
}

_WORD = re.compile(r"[一-鿿々]{2,}|[ァ-ヺー]{2,}|[A-Za-z]{3,}")
# Names are told by their shape. MeCab misses the rare ones, and was no better in cross-validation.
_CAPITALISED_PAIR = re.compile(r"([A-Z][A-Za-z]++),? (?=([A-Z][A-Za-z]++))")
_ROMAJI = re.compile(r"(?:(?:sh|ch|ts|kk|tt|ss|pp|[kgsztdnhbpmr]y?|[fjwy])?[aiueo]|[nh]){2,12}+")
_SPACED_NAME = "[一-鿿々]{1,4} [一-鿿々ぁ-んァ-ヶ]{1,4}"
_JAPANESE_NAME = re.compile(rf"(?m)^(?:{_SPACED_NAME}(?![一-鿿ぁ-ん])|[一-鿿々]{{3,5}}(?=$|[ (（の]))")
_NAME_HEADING = re.compile(
    r"(?:[准助]?教授? |講師 |Prof\. |Dr\. )?"
    rf"({_SPACED_NAME}|[一-鿿々]{{3,5}}|[A-Z][A-Za-z]+,? [A-Z][A-Za-z]+)"
    r"(?:$| ?[(（/|｜,'-]| [A-Z]|の| .{0,3}教)"
)
_NAME_LINE = re.compile(rf"\n(?:[准助]?教授? |講師 )?({_SPACED_NAME})(?![一-鿿ぁ-ん])")
_SELF_INTRODUCTION = re.compile(
    r"と申します|です(?<=[\nの。、 ][一-鿿]{3}です)|です(?<=[\nの。、 ][一-鿿]{4}です)"
    r"|I(?:'m|’m| am)(?= an? | [A-Z])|My name is"
)
# A table puts the event on the line after its date.
_DATED_LINE = re.compile(r"\n[^\n0-9]{0,12}+(?:19\d\d|20\d\d|(?<=平成|昭和|令和)\d)(?=(.{0,30}+\n?.{0,60}))")
_CAREER_WORD = re.compile(
    r"卒業|修了|教授|助教|研究員|助手|講師|課程|入学|Professor|Ph\.?D|Fellow|Researcher|Master|Bachelor"
)
_PERIOD = re.compile(r"[-–—~〜～－] ?(?:20\d\d|19\d\d|現在|[Pp]resent)")
_URL_WORD = re.compile(r"[a-z]{2,}")
_URL_FILLER = {"index", "home", "html", "htm", "php", "aspx", "ja", "jp", "en", "japanese", "english"}

# Made once, so that a page's tokens cost no formatting or hashing.
_CUE_TOKENS = {
    zone: {group: f"{zone}:[{group}]" for group in set(GROUP_OF.values())}
    for zone in ("title", "top", "heading", "label", "start", "opening", "body")
}


def page_tokens(page: PageText) -> Tokens:
    zones = read_zones(page)
    tokens = {f"title:{word.lower()}": word for word in _WORD.findall(zones.title)}
    headings = " ".join(zones.headings or zones.top)[:HEADING_WORD_CHARACTERS]
    tokens |= {f"heading:{word.lower()}": word for word in _WORD.findall(headings)}
    for zone, token_of in _CUE_TOKENS.items():
        for group, word in zones.cues[zone].items():
            tokens[token_of[group]] = word
    names = [name for heading in zones.headings if (name := _name_heading(heading))]
    return tokens | _subject_tokens(zones, names) | _count_tokens(zones, names)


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


def _name_heading(heading: str) -> re.Match[str] | None:
    match = _NAME_HEADING.match(heading)
    return match if match and not find_cues(match[1]) else None


def _name_in(text: str) -> str:
    """Return a Japanese name that starts a line, or half of a romanised one anywhere, or ""."""
    names = [name for name in _JAPANESE_NAME.findall(text) if not find_cues(name)]
    names += [
        first
        for first, second in _CAPITALISED_PAIR.findall(text)
        if first not in GROUP_OF and second not in GROUP_OF
        if _ROMAJI.fullmatch(first.lower()) or _ROMAJI.fullmatch(second.lower())
    ]
    return names[0] if names else ""


def _post(found: dict[str, str]) -> str:
    """Return the position that a zone gives, if it also gives an institution."""
    return (found.get("position") or found.get("student", "")) if "institution" in found else ""


def _introduction(zones: Zones, heading: str) -> int:
    """Count the things that a page says of a person between their name and the next heading."""
    later = zones.headings[zones.headings.index(heading) :]
    following = next((other for other in later if other != heading), "\n")
    between = zones.body.partition(heading)[2][:200].partition(f"\n{following}")[0]
    return len(_INTRODUCTION.intersection(find_cues(between)))


def _subject_tokens(zones: Zones, names: list[re.Match[str]]) -> Tokens:
    """Test the parts of a profile's definition together, which a sum over single words cannot."""
    cues = zones.cues
    topics = cues["title"] | cues["top"]
    other_topic = not _OTHER_TOPICS.isdisjoint(topics)
    heading = names[0] if names and names[0].string in zones.headings[:3] else None
    title = _name_heading(zones.title)
    name = _name_in("\n".join([*zones.top, zones.title[:HEADING_CHARACTERS]]))
    if not name and heading and title and heading[1] == title[1]:  # a foreign name
        name = title[1]
    named_alone = name and not other_topic and "laboratory" not in topics
    introduction = _introduction(zones, heading.string) if heading else 0
    post = _post(cues["opening"])
    writer = _SELF_INTRODUCTION.search(zones.body, 0, OPENING)
    one_person = len({name[1] for name in names}) == 1
    anywhere = cues["body"] | cues["margin"]
    # Each value is false, true, or the word that makes the fact true.
    facts = {
        "page:names a person at the top": name,
        "page:names a person and no other topic": named_alone and name,
        "page:names a person, then gives a post": named_alone and post,
        "page:has a name for a title": title and title[1],
        "page:has a name for a heading": heading and heading[1],
        "page:introduces the person named": introduction >= 1,
        "page:introduces the person named in detail": introduction >= 2,
        "page:names another topic at the top": other_topic,
        "page:has another topic for a title": not _OTHER_TOPICS.isdisjoint(
            cues["title"] | cues["first heading"]
        ),
        "page:introduces its writer": writer and writer[0],
        "page:gives one person's career": one_person and "career" in cues["label"] and _post(cues["body"]),
        "page:starts with a post": _post(cues["start"]),
        "page:opens with a post": post,
        "page:gives a post": _post(cues["body"]),
        "page:gives a post in its margin": _post(cues["margin"]),
        "page:gives a post in its margin, and no other topic": not other_topic and _post(cues["margin"]),
        "page:gives a post and a background": not _BACKGROUND.isdisjoint(cues["body"]) and post,
        "page:gives a post in the first person": "first person" in cues["opening"] and post,
        "page:names no position or degree": anywhere.keys().isdisjoint(("position", "student", "degree")),
        "page:names no institution": "institution" not in anywhere,
    }
    return {fact: word if isinstance(word, str) else "" for fact, word in facts.items() if word}


def _count_tokens(zones: Zones, names: list[re.Match[str]]) -> Tokens:
    """Give a token for each step that a count reaches, so that more weighs more."""
    cues, body = zones.cues, zones.body
    career_lines = list(filter(_CAREER_WORD.search, _DATED_LINE.findall(body)))
    labels = list(filter(GROUP_OF.__contains__, zones.labels))
    repeats = max(Counter(labels).values()) if len(set(labels)) < len(labels) else 1
    counts = (
        (
            "sections of a profile",
            len(_SECTIONS.intersection(cues["label"] | cues["heading"])),
            (1, 2, 3, 4, 5),
        ),
        ("personal details early on", len(_SECTIONS.intersection(cues["opening"])), (1, 2, 3, 4)),
        ("dated career lines", len(career_lines), (1, 2, 4)),
        ("periods of years", len(_PERIOD.findall(body)), (1, 3, 6)),
        ("names on lines of their own", len(set(_NAME_LINE.findall(body)).difference(labels)), (2, 3, 6)),
        ("names for headings", len({name[1] for name in names}), (3,)),
        ("uses of one label", repeats, (2, 3)),
    )
    return {
        f"page:has {step}+ {what}": "" for what, count, steps in counts for step in steps if count >= step
    }
