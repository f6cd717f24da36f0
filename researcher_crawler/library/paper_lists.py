"""Read a society's list of papers, or a conference's submissions: CSV, xlsx, JSON Lines or BibTeX."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.manuscripts import LIST_SUFFIXES, Manuscript, read_manuscripts
from researcher_crawler.library.sections import split_keywords
from researcher_crawler.library.tables import Row, read_table
from researcher_crawler.people.names import split_names
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.store.invitations import number_key

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
CONFLICT_HEADERS = (
    "利益相反",
    "conflict",
    "COI",
    "利害関係",
    "利害関係者",
    "pc conflicts",
    "conflicts of interest",
)
COLUMNS = {
    "id": ("番号", "論文番号", "受付番号", "投稿番号", "原稿番号", "論文ID", "投稿ID",
           "number", "paper", "paper id", "submission id", "No"),
    "title": ("題目", "タイトル", "論文名", "題名", "表題", "標題", "論文題目", "論文タイトル",
              "和文題目", "和文タイトル", "paper title"),
    "english_title": ("英文題目", "英文タイトル", "英語タイトル", "英題", "題目（英語）", "タイトル（英語）"),
    "authors": ("著者", "著者名", "発表者", "執筆者", "author", "author names"),
    "affiliations": ("所属", "著者所属", "所属機関", "affiliation"),
    "abstract": ("概要", "抄録", "要旨", "要約", "あらまし", "アブストラクト"),
    "keywords": ("キーワード", "keyword"),
    "year": ("年", "発行年", "出版年", "発表年", "年度", "発行日", "date"),
    "url": ("リンク", "link"),
    "conflicts": CONFLICT_HEADERS,
}  # fmt: skip
# Brackets with one more pair inside at most, as in 山田太郎（(株)架空）.
BRACKETED = re.compile(r"[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）]")
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}


@dataclass(frozen=True, slots=True)
class Submission:
    """A manuscript under review. Its `id` is its number, under which invitations are recorded."""

    manuscript: Manuscript
    authors_confirmed: bool = True  # not so where they were only read from a PDF's layout
    conflicts: tuple[str, ...] = ()  # people, e-mail addresses and institutions that must not review it


def split_entries(text: str) -> list[str]:
    """Part a cell that lists people, institutions or numbers."""
    return [entry for part in re.split(r"[,，、;；\r\n]", text) if (entry := part.strip())]


def parse_authors(byline: str, affiliations: str = "") -> tuple[Author, ...]:
    """Read 山田太郎、鈴木花子（架空大学）, where an affiliation is that of all the names since the last one.

    `affiliations` is a second cell: one for each author, or else all of them are everybody's.
    """
    pieces = [*BRACKETED.split(byline), ""]
    authors = [
        Author(name, affiliation=place.strip())
        for names, place in zip(pieces[::2], pieces[1::2], strict=True)
        for name in split_names(names)
    ]
    places = [place.strip() for place in re.split(r"[、;；\r\n]", affiliations) if place.strip()]
    if len(places) != len(authors):
        places = ["; ".join(places)] * len(authors)
    return tuple(
        replace(each, affiliation=each.affiliation or place)
        for each, place in zip(authors, places, strict=True)
    )


def _year(path: Path, row: Row) -> int | None:
    text = unicodedata.normalize("NFKC", row["year"])
    if found := re.search(r"(?<!\d)(?:1[89]|2[01])\d\d(?!\d)", text.replace(",", "")):
        return int(found[0])
    if found := re.match(rf"({'|'.join(ERAS)}) ?(\d\d?|元)", text):
        return ERAS[found[1]] + int(found[2].replace("元", "1"))
    if any(map(str.isdigit, text)):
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
        keywords=split_keywords(row["keywords"]),
        authors=parse_authors(row["authors"], row["affiliations"]),
        english_title=row["english_title"] if row["title"] else "",
        year=_year(path, row),
        url=row["url"],
    )
    return Submission(manuscript, conflicts=tuple(split_entries(row["conflicts"])))


def _read(path: Path, required: tuple[str, ...]) -> list[Submission]:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        is_list = path.suffix.lower() in LIST_SUFFIXES
        return [Submission(manuscript, authors_confirmed=is_list) for manuscript in read_manuscripts(path)]
    if not (rows := read_table(path, COLUMNS, required)):
        raise InputError(f"{path}: holds no papers")
    for row in rows if "id" in required else ():
        if not row["id"]:
            raise InputError(f"{path}, line {row.line}: no number")
    return [_submission(path, row) for row in rows]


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
    for submission in _read(path, ("title", "authors")):
        paper = submission.manuscript.as_paper()
        authors = (
            people.setdefault((one.name, one.latin_name, one.affiliation), one) for one in paper.authors
        )
        abstract = "\n".join((*submission.manuscript.keywords, paper.abstract))
        papers.append(replace(paper, authors=tuple(authors), abstract=abstract))
    if not any(paper.authors for paper in papers):
        raise InputError(f"{path}: none of the papers has an author")
    return papers
