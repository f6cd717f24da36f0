"""Read a society's list of papers, or a conference's submissions: CSV, xlsx, JSON Lines or BibTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.cells import (
    COLUMN_NUMBERS,
    CONFLICT_HEADERS,
    DITTOS,
    joined_cells,
    numbered_columns,
    plain,
    without_dittos,
    without_honorific,
)
from researcher_crawler.library.manuscripts import LIST_SUFFIXES, Manuscript, read_manuscripts
from researcher_crawler.library.sections import split_keywords
from researcher_crawler.library.tables import Row, read_table
from researcher_crawler.people.institutions import institution_key
from researcher_crawler.people.names import in_japanese, is_person, name_key, split_names
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.store.invitations import number_key

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
COLUMNS = {
    "id": ("番号", "論文番号", "受付番号", "投稿番号", "原稿番号", "論文ID", "投稿ID", "講演番号",
           "number", "paper", "paper id", "submission id", "No"),
    "title": ("題目", "タイトル", "論文名", "題名", "表題", "標題", "論文題目", "論文タイトル",
              "和文題目", "和文タイトル", "講演題目", "発表題目", "演題名", "paper title"),
    "english_title": ("英文題目", "英文タイトル", "英語タイトル", "英題", "題目（英語）", "タイトル（英語）"),
    "authors": ("著者", "著者名", "発表者", "執筆者", "著者名（所属）",
                "author", "author names"),
    "first_author": ("筆頭著者", "代表著者", "氏名"),
    "first_affiliation": ("筆頭著者所属", "代表著者所属"),
    "coauthors": ("共著者", "共著者名", "連名者", "共同発表者"),
    "coauthor_affiliations": ("共著者所属", "連名者所属"),
    "affiliations": ("所属", "著者所属", "所属機関", "affiliation"),
    "abstract": ("概要", "抄録", "要旨", "要約", "あらまし", "アブストラクト", "和文概要", "和文抄録"),
    "keywords": ("キーワード", "keyword"),
    "year": ("年", "発行年", "出版年", "発表年", "年度", "発行日", "date"),
    "url": ("リンク", "link"),
    "conflicts": CONFLICT_HEADERS,
    **numbered_columns("authors", ("著者", "著者名", "第{}著者", "著者{}氏名", "author", "author {} name")),
    **numbered_columns("affiliations", ("所属", "第{}著者所属", "著者{}所属", "affiliation")),
    **numbered_columns("coauthors", ("共著者", "共著者{}氏名")),
    **numbered_columns("coauthor_affiliations", ("共著者{}所属", "共著者所属")),
    **numbered_columns("keywords", ("キーワード", "keyword")),
    **numbered_columns("conflicts", CONFLICT_HEADERS),
}  # fmt: skip
# The fields of names, in the order of a byline, each with that of their affiliations.
BYLINE_FIELDS = [
    (f"{names}{n}", f"{places}{n}")
    for names, places in (("authors", "affiliations"), ("coauthors", "coauthor_affiliations"))
    for n in ("", *COLUMN_NUMBERS)
]
ROUND = str.maketrans("（）[]［］【】", "()()()()")
# In a byline: an e-mail address, a kind of membership, or a footnote mark such as (1) or 2).
ASIDE = re.compile(r"<[^<>]*@[^<>]*>|\((?:正|学生|準|非)?会員\)|\([\d\s,，*†‡]+\)")
MARK = re.compile(r"[\d¹²³⁴-⁹]+\)?")
# Brackets with one more pair inside at most, as in 山田太郎((株)架空).
BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}


@dataclass(frozen=True, slots=True)
class Submission:
    """A manuscript under review. Its `id` is its number, under which invitations are recorded."""

    manuscript: Manuscript
    authors_confirmed: bool = True  # not so where they were only read from a PDF's layout
    conflicts: tuple[str, ...] = ()  # people, e-mail addresses and institutions that must not review it


def _entries(part: str) -> Iterator[str]:
    """Yield each entry as typed, and also the bare names in it: a conflict must not go unnoticed."""
    if re.fullmatch(r"[A-Z][a-z]+, ?[A-Z][a-z]*\.?", part):
        yield part  # Roe, Jane is one person, though Google, Microsoft are two firms.
    for entry in filter(None, map(str.strip, re.split("[,，]", part))):
        yield entry
        names = split_names(without_honorific(entry)) if in_japanese(entry) or "(" in entry else []
        if all(is_person(name) and not institution_key(name) for name in names):
            yield from (name for name in names if name_key(name) != name_key(entry))


def split_entries(text: str) -> list[str]:
    """Part a cell that lists people, institutions or numbers."""
    return [entry for part in re.split(r"[、;；\r\n]", text) for entry in _entries(part.strip())]


def _dittos_filled(places: list[str]) -> list[str]:
    filled: list[str] = []
    for place in places:
        filled.append(filled[-1] if filled and place in DITTOS else place)
    return filled


def parse_authors(byline: str, affiliations: str = "") -> tuple[Author, ...]:
    """Read 山田太郎、鈴木花子（架空大学）, where an affiliation is that of all the names since the last one.

    `affiliations` is a second cell: one for each author, or else all of them are everybody's.
    """
    byline = byline.translate(ROUND)
    is_marked = bool(MARK.search(BRACKETED.sub("", byline)) or re.search(r"\(\d\)", byline))
    byline = ASIDE.sub("", byline)
    pieces = [*BRACKETED.split(byline + ")" * (byline.count("(") - byline.count(")"))), ""]
    named = [
        (name, place.strip())
        for names, place in zip(pieces[::2], pieces[1::2], strict=True)
        for name in split_names(MARK.sub(" ", names))
    ]
    places = _dittos_filled([each.strip() for each in re.split(r"[、;；\r\n]", affiliations) if each.strip()])
    # Where marks tie names to affiliations, the two need not be in one order.
    if is_marked or len(places) != len(named):
        places = ["; ".join(places)] * len(named)
    own = _dittos_filled([place for _, place in named])
    return tuple(
        Author(name, affiliation=bracketed or place)
        for (name, _), bracketed, place in zip(named, own, places, strict=True)
    )


def _authors(row: Row) -> tuple[Author, ...]:
    """Join the columns that name authors. Somebody in two of them counts once."""
    first = row["first_author"], row["first_affiliation"] or ("" if row["authors"] else row["affiliations"])
    cells = [(row[names], row[places]) for names, places in BYLINE_FIELDS if names in row.cells]
    if not (cells or first[0]) and row["affiliations"].endswith((")", "）")):
        cells = [(row["affiliations"], "")]  # As a header, 著者（所属） is one with 著者所属.
    authors: dict[str, Author] = {}
    for byline, places in (first, *cells):
        for author in parse_authors(byline, places) if plain(byline) else ():
            key = name_key(author.name)
            if key not in authors or not authors[key].affiliation:
                authors[key] = author
            elif author.affiliation and author.affiliation not in authors[key].affiliation:
                authors[key] = replace(
                    author, affiliation=f"{authors[key].affiliation}; {author.affiliation}"
                )
    return tuple(authors.values())


def with_authors(manuscript: Manuscript, bylines: Sequence[str]) -> Manuscript:
    """Put in the authors whom the editor confirmed, keeping the Latin names that were read."""
    latin_names = {author.name: author.latin_name for author in manuscript.authors}
    authors = (each for byline in bylines for each in parse_authors(byline))
    return replace(
        manuscript,
        authors=tuple(replace(each, latin_name=latin_names.get(each.name, "")) for each in authors),
    )


def _year(path: Path, row: Row) -> int | None:
    text = unicodedata.normalize("NFKC", row["year"])
    if found := re.search(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)", text.replace(",", "")):
        return int(found[0])
    if found := re.match(rf"({'|'.join(ERAS)}) ?(\d\d?|元)", text):
        return ERAS[found[1]] + int(found[2].replace("元", "1"))
    if any(map(str.isnumeric, text)):
        raise InputError(f"{path}, line {row.line}: {text[:20]!r} is not a year such as 2024")
    return None


def _submission(path: Path, row: Row) -> Submission:
    if not (title := row["title"] or row["english_title"]):
        raise InputError(f"{path}, line {row.line}: no title")
    manuscript = Manuscript(
        id=row["id"] or f"{path.stem}:{row.line}",
        title=title,
        abstract=row["abstract"],
        text=row["abstract"],
        keywords=split_keywords(joined_cells(row, "keywords")),
        authors=_authors(row),
        english_title=row["english_title"] if row["title"] else "",
        year=_year(path, row),
        url=row["url"],
    )
    return Submission(manuscript, conflicts=tuple(split_entries(joined_cells(row, "conflicts"))))


def _read(path: Path, required: tuple[str, ...]) -> list[Submission]:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        is_list = path.suffix.lower() in LIST_SUFFIXES
        return [Submission(manuscript, authors_confirmed=is_list) for manuscript in read_manuscripts(path)]
    if not (rows := read_table(path, COLUMNS, required)):
        raise InputError(f"{path}: holds no papers")
    for row in rows if "id" in required else ():
        if not row["id"]:
            raise InputError(f"{path}, line {row.line}: no number")
    return [_submission(path, row) for row in without_dittos(rows)]


def read_submissions(path: Path, *, numbered: bool = False) -> list[Submission]:
    """Return the manuscripts in a table or other file; if `numbered`, each must have its own number."""
    submissions = _read(path, ("title", "id") if numbered else ("title",))
    seen = set()
    for submission in submissions if numbered else ():
        if (key := number_key(submission.manuscript.id)) in seen:
            raise InputError(f"{path}: two submissions have the number {submission.manuscript.id}")
        seen.add(key)
    return submissions


def read_paper_list(path: Path) -> list[Paper]:
    """Return the papers in a list, with their keywords at the head of their abstracts."""
    # People recur, and one record for all their papers saves a long list much memory.
    people: dict[tuple[str, ...], Author] = {}
    papers = []
    for submission in _read(path, ("title",)):
        paper = submission.manuscript.as_paper()
        authors = (
            people.setdefault((one.name, one.latin_name, one.affiliation), one) for one in paper.authors
        )
        abstract = "\n".join((*submission.manuscript.keywords, paper.abstract))
        papers.append(replace(paper, authors=tuple(authors), abstract=abstract))
    if not any(paper.authors for paper in papers):
        raise InputError(f"{path}: none of the papers has an author under authors or 著者")
    return papers
