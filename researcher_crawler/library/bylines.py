"""Read the authors and their affiliations from the lines under a paper's title."""

import re
from collections.abc import Iterator, Sequence

from classifier.keywords.lexicon import penn_tag
from classifier.tokens import tagger
from researcher_crawler.library.lines import WIDE
from researcher_crawler.people.records import Author

MAX_BYLINE = 400
INSTITUTION = re.compile(
    r"大学|研究所|研究科|研究機構|研究院|学部|センター|株式会社|\(株\)|高等専門学校|高専|病院|"
    r"\b(?:Universi\w+|Univ|Institute?|College|School of|Department|Dept|Faculty|Laborator\w+|Labs?|"
    r"Cent(?:er|re)|Hospital|Inc|Ltd|Corp|Corporation)\b"
)
BLINDED = re.compile(r"anonym|blind|匿名|著者|\b(?:authors?|submission)\b", re.IGNORECASE)
LABEL = re.compile(r"^(?:著者名?|氏名|所属|authors?|affiliations?) ?:|^by ", re.IGNORECASE)
MARK = re.compile(r"[†‡§¶*∗]+\d?|\d{1,2}")
MARKS = r"(?:[†‡§¶*∗\d]|[a-z]\)|,(?=[†‡§¶*∗\d]|[a-z]\))|(?<=\d)\))"
NAME_AND_MARKS = re.compile(rf"([^†‡§¶*∗\d,、;()]+?)(?: ?({MARKS}+)|[,、;]| and |$| ?\(([^()]+)\))")
JAPANESE_NAME = re.compile(f"[{WIDE}]{{2,12}}")
LATIN_NAME = re.compile(r"(?:[A-ZÀ-Þ][\w'-]*\.? ){1,3}[A-ZÀ-Þ][\w'-]+")


def _is_japanese_name(name: str) -> bool:
    joined = name.replace(" ", "")
    if not JAPANESE_NAME.fullmatch(joined):
        return False
    features = [node.feature_raw for node in tagger()(name)]
    return any(",人名," in feature for feature in features) and not any(f.startswith("助") for f in features)


def _is_latin_name(name: str) -> bool:
    # Title Case looks like a name, but is made of everyday words.
    return bool(LATIN_NAME.fullmatch(name)) and not all(penn_tag(word) for word in name.lower().split())


def _split_names(text: str) -> list[str]:
    """Part names that only spaces divide: 山田 太郎 鈴木 花子, or 山田太郎 鈴木花子."""
    text = text.strip().removeprefix("and ").lstrip("○◯〇")
    words = text.replace("・", " ").split()
    if text.isascii() and (len(words) < 4 or len(words) % 2 or "." in text):
        return [text]
    names: list[str] = []
    is_open = False
    for word in words:
        if is_open:
            names[-1] += f" {word}"
        else:
            names.append(word)
        is_whole = len(word) > 2 and not word.isascii() and len(tagger()(word)) > 1
        is_open = not is_open and not is_whole
    return names


def names_in(line: str) -> list[tuple[str, str, str]]:
    """Return each name with its footnote marks and bracketed affiliation; none unless the line is a byline."""
    line = LABEL.sub("", line)
    if len(line) > MAX_BYLINE or BLINDED.search(line) or "@" in line:
        return []
    found = [
        (name, match[2] or "", match[3] or "")
        for match in NAME_AND_MARKS.finditer(line)
        for name in _split_names(match[1])
        if name
    ]
    if any(INSTITUTION.search(name) for name, _, _ in found):
        return []
    likely = sum(_is_japanese_name(name) or _is_latin_name(name) for name, _, _ in found)
    # One name that the dictionary lacks must not cost the line.
    return found if likely > len(found) / 2 else []


def is_affiliation(line: str) -> bool:
    is_sentence = line.endswith("。") or re.search(r"[をはが]|\b(?:is|are|we)\b", line)
    return len(line) <= MAX_BYLINE and not is_sentence and bool(INSTITUTION.search(line))


def _affiliations(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    for line in filter(is_affiliation, lines):
        line = LABEL.sub("", line).strip()
        if names_in(line):
            continue
        if not MARK.match(line):
            yield "", line
            continue
        parts = re.split(rf"(?:^|(?<=[ ,;]))({MARK.pattern})\)? ?(?=[^\W\d])", line)
        yield from ((mark, name.strip(" ,;")) for mark, name in zip(parts[1::2], parts[2::2], strict=True))


def read_authors(lines: Sequence[str]) -> tuple[Author, ...]:
    """Return the authors that the lines name. Names printed again in Latin letters count once."""
    names = [name for line in lines for name in names_in(line)]
    japanese = [name for name in names if re.search(f"[{WIDE}]", name[0])]
    latin = [name for name in names if name not in japanese]
    romanised = latin if len(latin) == len(japanese) else []
    if japanese and len(latin) >= len(japanese):
        # A foreign author is in both lists, so the second list is the last half of all the names.
        half = len(names) // 2
        names, romanised = (names[:half], names[half:]) if not romanised else (japanese, latin)
    places: dict[str, str] = {}
    unmarked = []
    for mark, place in _affiliations(lines):
        places.setdefault(mark, place)
        unmarked += [place] if not mark else []
    # Without marks an affiliation is everybody's only if it is the only one in its language.
    rivals = {place for place in unmarked if place.isascii() == unmarked[0].isascii()}
    shared = unmarked[0] if len(rivals) == 1 else ""
    return tuple(
        Author(
            name,
            latin_name=romanised[place][0] if len(romanised) == len(names) else "",
            affiliation=bracketed or next((places[m] for m in MARK.findall(marks) if m in places), shared),
        )
        for place, (name, marks, bracketed) in enumerate(names)
    )
