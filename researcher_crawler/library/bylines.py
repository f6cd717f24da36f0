"""Read the authors and their affiliations from the lines under a paper's title."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from classifier.keywords.lexicon import penn_tag
from classifier.tokens import tagger
from researcher_crawler.people.names import in_japanese, is_japanese_name, is_person, same_name, split_names
from researcher_crawler.people.records import Author

MAX_BYLINE = 400
INSTITUTION = re.compile(
    r"大学|研究所|研究科|研究機構|研究院|学部|センター|株式会社|\(株\)|高等専門学校|高専|病院|"
    r"\b(?:Universi\w+|Univ|Institute?|College|School of|Department|Dept|Faculty|Laborator\w+|Labs?|"
    r"Cent(?:er|re)|Hospital|Inc|Ltd|Corp|Corporation)\b"
)
BLINDED = re.compile(r"anonymous|anonymi[sz]ed|blind(?:ed)? (?:review|submission)|匿名", re.IGNORECASE)
ABOUT_AUTHORS = re.compile(r"著者|\b(?:authors?|submission|paper|manuscript)\b", re.IGNORECASE)
LABEL = re.compile(r"^(?:著者名?|氏名|所属|authors?|affiliations?) ?: ?|^by ", re.IGNORECASE)
MARK = re.compile(r"[†‡§¶*∗]+\d?|\d{1,2}")
# What follows a name: footnote marks such as 1,2,a) and an affiliation in brackets.
NOTES = re.compile(r" ?((?:[†‡§¶*∗\d],?(?: (?=\d))?|(?<=[,\d])[a-z]?\)|(?<=[,\d])[a-z](?=\)))+)|\(([^()]+)\)")
LATIN_NAME = re.compile(r"[A-ZÀ-Þ][\w'-]*\.?(?: (?:[A-ZÀ-Þ][\w'-]*\.?|van|von|de|der)){1,3}")


class Name(NamedTuple):
    name: str
    marks: str
    bracketed: str


def _looks_like_name(name: str) -> bool:
    if in_japanese(name):
        features = [node.feature_raw for node in tagger()(name)]
        return any(",人名," in f for f in features) and not any(f.startswith("助詞") for f in features)
    # Title Case looks like a name, but is made of everyday words.
    is_everyday = all(penn_tag(word) for word in re.split("[ -]", name.lower()))
    is_everyday |= penn_tag(name.rpartition(" ")[2]) in ("NN", "NNS", "VBG")  # Hidden Markov Models
    return bool(LATIN_NAME.fullmatch(name)) and (not is_everyday or is_japanese_name(name))


def _split(text: str) -> list[str]:
    names: list[str] = []
    for name in split_names(text):
        words = name.split()
        # A PDF keeps one space of the wide gap between Taro Yamada and Hanako Suzuki.
        in_pairs = name.isascii() and len(words) > 3 and len(words) % 2 == 0 and "." not in name
        names += map(" ".join, zip(words[::2], words[1::2], strict=True)) if in_pairs else [name]
    return names


def names_in(line: str) -> list[Name]:
    """Return the names in a line, or none if it is no byline."""
    line = LABEL.sub("", line)
    if len(line) > MAX_BYLINE or ABOUT_AUTHORS.search(line):
        return []
    found: list[Name] = []
    pieces = [*NOTES.split(line), "", ""]
    for text, marks, bracketed in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        found += [Name(name, "", "") for name in _split(text)]
        if found and marks:
            found[-1] = found[-1]._replace(marks=f"{found[-1].marks} {marks}")
        if bracketed and "@" not in bracketed:
            # 山田太郎, 鈴木花子(架空大): an affiliation holds for the names since the last one.
            found = [name._replace(bracketed=name.bracketed or bracketed) for name in found]
    if not all(is_person(found_name.name) and "@" not in found_name.name for found_name in found):
        return []
    # One name that the dictionary lacks must not cost the line.
    likely = sum(_looks_like_name(found_name.name) for found_name in found)
    return found if likely > len(found) / 2 or (likely and any(name.marks for name in found)) else []


def is_byline(line: str) -> bool:
    """Tell whether a line under the title is about the authors, and not about the subject."""
    is_note = len(line) < 80 and ("@" in line or BLINDED.search(line) or ABOUT_AUTHORS.match(line))
    return bool(is_note or names_in(line) or _is_affiliation(line))


def is_footnoted_affiliation(line: str) -> bool:
    return len(line) < 100 and bool(MARK.match(line)) and _is_affiliation(line)


def _is_affiliation(line: str) -> bool:
    is_sentence = line.endswith("。") or re.search(r"を|[^ぁ-ん][はが]|\b(?:is|are|[wW]e)\b", line)
    return len(line) <= MAX_BYLINE and not is_sentence and bool(INSTITUTION.search(line))


def _affiliations(lines: Sequence[str]) -> dict[str, str]:
    """Return the affiliations by their marks. Under "" stands the one that is everybody's, if any."""
    places: dict[str, str] = {}
    unmarked = []
    for line in (LABEL.sub("", line) for line in lines if _is_affiliation(line) and not names_in(line)):
        if MARK.match(line):
            parts = re.split(rf"(?:^|(?<=[ ,;]))({MARK.pattern})\)? ?(?=[^\W\d])", line)
            for mark, place in zip(parts[1::2], parts[2::2], strict=True):
                places.setdefault(mark, place.strip(" ,;"))
        else:
            unmarked.append(line)
    # The same one may be printed again in English.
    if len({place for place in unmarked if place.isascii() == unmarked[0].isascii()}) == 1:
        places[""] = unmarked[0]
    return places


def read_authors(lines: Sequence[str]) -> tuple[Author, ...]:
    """Return the authors that the lines name. Names printed again in Latin letters count once."""
    if any(map(BLINDED.search, lines)):
        return ()
    names = list({found.name: found for line in lines for found in names_in(line)}.values())
    japanese = [found for found in names if in_japanese(found.name)]
    latin = [found for found in names if not in_japanese(found.name)]
    if len(latin) == len(japanese) and names == japanese + latin:
        # The order tells who is who, also where the dictionary lacks a name's reading.
        pairs = list(zip(japanese, latin, strict=True))
        is_translation = any(is_japanese_name(b.name) or same_name(a.name, b.name) for a, b in pairs)
        pairs = pairs if is_translation else []
    else:
        pairs = [(a, b) for a in japanese for b in latin if same_name(a.name, b.name)]
    twins, places = dict(pairs), _affiliations(lines)
    return tuple(
        Author(
            found.name,
            latin_name=twins[found].name if found in twins else "",
            affiliation=found.bracketed
            or "; ".join(places[mark] for mark in MARK.findall(found.marks) if mark in places)
            or places.get("", ""),
        )
        for found in names
        if found not in twins.values()
    )
