"""Find the title, byline, abstract, keywords and reference list among a paper's lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from researcher_crawler.library.bylines import is_byline, is_footnoted_affiliation, names_in, read_authors
from researcher_crawler.library.lines import WIDE, Line, join_lines
from researcher_crawler.people.records import Manuscript

MAX_TITLE = 250
MAX_ABSTRACT = 3000
TITLE_LINES = 15  # a title is among so many first lines
FRONT_LINES = 80  # and so are the abstract's heading and the keywords

NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})\.? ?)?"


def _label(english: str, japanese: str) -> re.Pattern[str]:
    """Match a heading alone on its line, or run in before its text. Japanese ones may be spaced: 概 要."""
    spaced = "|".join(" ?".join(word) for word in japanese.split())
    end = r"[\]】>]? ?(?:$|[:.—–-]+ ?)|[\]】>] ?"
    # With only a space after it, the word may begin a title: Abstract Interpretation of Loops.
    run_in = r"(?<=[A-Z]) | (?=[A-Z].{75}|[A-Z][a-z]* [a-z]+ [a-z]+ )|(?<=s) (?=.{0,60}[,;·])"
    return re.compile(rf"[\[【<■]? ?(?:(?i:{english})(?:{end}|{run_in})|(?:{spaced})(?:{end}| ))")


TITLE = _label("title(?= ?:)", "題目 題名 表題 タイトル")
ABSTRACT = _label("abstract|summary", "概要 要旨 あらまし 抄録 要約 アブストラクト 和文要旨 和文抄録 梗概")
KEYWORDS = _label("key ?-?words?(?: and phrases)?|index terms", "キーワード 索引用語")
FIRST_SECTION = re.compile(
    rf"{NUMBER}(?i:introduction|はじめに|まえがき|序論|緒言|緒論|序)$|"
    rf"(?:1|I)(?:\. ?| )[A-Z{WIDE}][^,.。]{{1,30}}$"
)
REFERENCES = re.compile(
    rf"[\[【<■]?{NUMBER}(?:references?(?:andnotes|cited)?|bibliography|(?:literature|works)cited|"
    r"(?:参考|引用|参照|引用・参考|参考・引用)?文献(?:一覧|リスト)?)[\]】>:]?",
    re.IGNORECASE,
)
AFTER_REFERENCES = re.compile(
    r"(?:[A-Z]\.? )?(?:Appendi(?:x|ces)|APPENDI(?:X|CES)|付 ?録|Chapter \d|第 ?\d+ ?章)"
)
CITATION = re.compile(r"^\[\w+\]|^\(?1[.)]|\b(?:19|20)\d\d(?!\d)")
BANNER = re.compile(
    r"\b(?:Vol|No)\. ?\d|arXiv:|ISSN|©|Copyright|^Proceedings of|"
    r"論文誌|研究報告|学会誌|発表論文集|年次大会|全国大会|"
    r"^[\[【<(]?(?:原著|研究|技術)?(?:論文|ノート|報告|総説|解説|資料)[\]】>)]?$|"
    r"^(?:Regular|Original|Research) (?:Paper|Article)$"
)
YEAR = re.compile(
    r"(?:©|\(c\)|Copyright|Vol\.|Received|Accepted|受付|受理|採録|大会).{0,40}?\b((?:19|20)\d\d)(?!\d)"
)
JAPANESE = re.compile(f"[{WIDE}]")


def split_keywords(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;、，；·•\n]| / ", text)
    if len(parts) == 1 and JAPANESE.search(text):
        parts = re.split(f"[・/]|(?<=[{WIDE}]) | (?=[{WIDE}])", text)
    return tuple(dict.fromkeys(filter(None, (part.strip(" .。") for part in parts))))


def _is_heading(line: Line) -> bool:
    return bool(ABSTRACT.match(line.text) or KEYWORDS.match(line.text) or FIRST_SECTION.match(line.text))


def _starts_references(lines: Sequence[Line], place: int) -> bool:
    text = lines[place].text
    if len(text) < 40 and REFERENCES.fullmatch(text.replace(" ", "")):
        # In a table of contents no citation follows.
        return place > len(lines) / 2 or any(CITATION.search(n.text) for n in lines[place + 1 : place + 4])
    # Some journals print the list without a heading.
    return (
        text.startswith("[1] ")
        and place > len(lines) / 2
        and any(line.text.startswith("[2] ") for line in lines[place + 1 : place + 5])
    )


def _without_references(lines: Sequence[Line]) -> Iterator[Line]:
    in_references = False
    for place, line in enumerate(lines):
        if in_references:
            in_references = not AFTER_REFERENCES.match(line.text)
        else:
            in_references = place > 0 and _starts_references(lines, place)
        if not in_references:
            yield line


def _run_of_type(lines: Sequence[Line], start: int) -> int:
    """Return the end of the title that begins at `start`: the lines in its type and its language."""
    end, first = start + 1, lines[start]
    for line in lines[end : start + 4]:
        is_translation = JAPANESE.search(first.text) and line.text.isascii() and line.text.count(" ") > 2
        if abs(line.size - first.size) > 0.3 or is_translation or _is_heading(line) or names_in(line.text):
            break
        end += 1
    return end


def _title_span(lines: Sequence[Line], body_size: float) -> tuple[int, int]:
    opening = lines[:TITLE_LINES]
    end = next((place for place, line in enumerate(opening) if _is_heading(line)), len(opening))
    places = [
        place for place in range(end) if len(lines[place].text) > 1 and not BANNER.search(lines[place].text)
    ]
    if not places:
        return 0, 0
    if labelled := [place for place in places if TITLE.match(lines[place].text)]:
        return labelled[0], labelled[0] + 1 + (not TITLE.sub("", lines[labelled[0]].text, 1))
    start = max(places, key=lambda place: lines[place].size)
    if lines[start].size > body_size + 0.5:
        return start, _run_of_type(lines, start)
    first = lines[places[0]].text
    return (0, 0) if len(first) > MAX_TITLE or "。" in first else (places[0], places[0] + 1)


def _one_line(lines: Sequence[Line]) -> str:
    return join_lines([replace(line, wraps=True) for line in lines])


def _english_title(lines: Sequence[Line], under_title: int, body_size: float) -> str:
    """Return the English line under a Japanese title, or the one in large type after the abstract."""
    for place, line in enumerate(lines):
        is_large = line.size > body_size + 0.5
        is_english = not JAPANESE.search(line.text) and line.text.count(" ") > 1 and line.text[0].isupper()
        fits = is_english and len(line.text) <= MAX_TITLE and (is_large or place < under_title)
        if fits and not is_byline(line.text) and not _is_heading(line):
            return _one_line(lines[place : _run_of_type(lines, place) if is_large else place + 1])
    return ""


def _first(lines: Sequence[Line], test: Callable[[Line], object]) -> int | None:
    return next((place for place, line in enumerate(lines[:FRONT_LINES]) if test(line)), None)


def _labelled(lines: Sequence[Line], label: re.Pattern[str]) -> Iterator[tuple[int, list[Line]]]:
    """Yield where each part under `label` starts, and its lines up to the next heading, less the label."""
    for start, line in enumerate(lines[:FRONT_LINES]):
        if found := label.match(line.text):
            part = [replace(line, text=line.text[found.end() :])]
            for following in lines[start + 1 : start + FRONT_LINES]:
                if _is_heading(following):
                    break
                part.append(following)
            yield start, part


def _take_keywords(lines: list[Line]) -> tuple[str, ...]:
    """Remove the authors' keywords from `lines`, and return them."""
    keywords: list[str] = []
    for start, part in reversed(list(_labelled(lines, KEYWORDS))):
        last = next(
            (
                place
                for place, line in enumerate(part[:4])
                if line.text
                and (line.text.endswith((".", "。")) or not (line.wraps or line.text[-1] in ",、;"))
            ),
            min(len(part), 4) - 1,
        )
        keywords[:0] = split_keywords(_one_line(part[: last + 1]))
        del lines[start : start + last + 1]
    return tuple(dict.fromkeys(keywords))


def _take_byline(lines: list[Line], under_title: int, front: int) -> list[str]:
    """Remove the lines about the authors from `lines`, and return them."""
    # Further down, a journal may repeat the names in English. A sentence's last line is not one of those.
    repeated = [
        place
        for place in range(max(1, under_title), front)
        if not lines[place].text.endswith((".", "。")) and len(lines[place].text) < 150
        if names_in(lines[place].text) and not KEYWORDS.match(lines[place - 1].text)
    ]
    places = [place for place in range(under_title) if is_byline(lines[place].text)] + repeated
    byline = [lines[place].text for place in places]
    footnotes = [line.text for line in lines[under_title:FRONT_LINES] if is_footnoted_affiliation(line.text)]
    for place in sorted(set(places), reverse=True):
        del lines[place]
    return byline + footnotes


def _first_sentence(text: str) -> str:
    opening = text[label.end() :] if (label := ABSTRACT.match(text)) else text
    return re.split(r"(?<=。)|(?<=\.) |\n", opening[:MAX_TITLE].strip())[0]


def parse_manuscript(name: str, lines: Sequence[Line]) -> Manuscript:
    """Return the paper that the lines make up. There must be at least one."""
    imprint = [line.text[:200] for line in lines if line.is_running_head]
    lines = list(_without_references([line for line in lines if not line.is_running_head]))
    imprint += [
        line.text for line in lines[:FRONT_LINES] if len(line.text) < 200 and BANNER.search(line.text)
    ]
    body_size = median(line.size for line in lines for _ in range(1 + len(line.text) // 20))
    start, end = _title_span(lines, body_size)
    title = _one_line(lines[start:end])
    title = title[label.end() :].strip("\"'") if (label := TITLE.match(title)) else title

    body = lines[end:]
    heading = _first(body, _is_heading)
    under_title = min(4, len(body)) if heading is None else heading
    front = _first(body, lambda line: FIRST_SECTION.match(line.text)) or under_title
    english_title = _english_title(body[:front], under_title, body_size) if JAPANESE.search(title) else ""
    byline = _take_byline(body, under_title, front) if title else []
    abstract = next((join_lines(part) for _, part in _labelled(body, ABSTRACT)), "")
    keywords = _take_keywords(body)
    for place, line in enumerate(body[1:FRONT_LINES]):
        if _is_heading(line):
            body[place] = replace(body[place], wraps=False)
    text = join_lines(body)
    return Manuscript(
        id=name,
        # A file with no title, such as a pasted abstract, goes by its first sentence.
        title=title or _first_sentence(text) or name,
        abstract=abstract[:MAX_ABSTRACT],
        text=text,
        keywords=keywords,
        authors=read_authors(byline),
        english_title=english_title,
        year=int(year[1]) if (year := YEAR.search("\n".join(imprint))) else None,
    )
