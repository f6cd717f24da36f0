"""Read the two lists that start a crawl: keywords, and names."""

import re
import unicodedata
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.tables import INVISIBLE, Row, header_place, read_grid, rows_under_header
from researcher_crawler.people.institutions import institution_key
from researcher_crawler.people.names import name_key
from researcher_crawler.people.records import Person

MAX_ENTRIES = 50_000
MAX_LENGTH = 200

KEYWORD_COLUMNS = {
    "keyword": ("キーワード", "検索語", "検索キーワード", "keywords", "search term", "キーワード一覧")
}
PEOPLE_COLUMNS = {
    "name": (
        "氏名",
        "名前",
        "お名前",
        "研究者名",
        "研究者",
        "著者",
        "著者名",
        "姓名",
        "full name",
        "names",
        "author",
        "researcher",
    ),
    "family_name": ("姓", "名字", "苗字", "last name", "surname"),
    "given_name": ("名", "first name"),
    "latin_name": ("英語名", "英字氏名", "ローマ字", "氏名（英語）", "氏名（ローマ字）", "english name"),
    "affiliation": (
        "所属",
        "所属機関",
        "所属先",
        "勤務先",
        "機関",
        "institution",
        "organization",
        "organisation",
    ),
    "researchmap": (),
    "orcid": ("orcid id",),
    "kaken": ("研究者番号",),
}


def split_keywords(text: str) -> list[str]:
    """Split at commas of any kind and at line ends. Spaces stay: they join the words of one keyword."""
    parts = re.split(r"[,、;\t\r\n]", unicodedata.normalize("NFKC", INVISIBLE.sub("", text)))
    keywords = [" ".join(part.split()) for part in parts if any(map(str.isalnum, part))]
    for keyword in keywords:
        if len(keyword) > MAX_LENGTH or not keyword.isprintable():
            raise InputError(
                f"Not a keyword (over {MAX_LENGTH} characters, or unprintable): {keyword[:30]!r}"
            )
    return list(dict.fromkeys(keywords))


def _check_size(path: Path, count: int, what: str) -> None:
    if not count:
        raise InputError(f"{path}: the list holds no {what}")
    if count > MAX_ENTRIES:
        raise InputError(f"{path}: more than the limit of {MAX_ENTRIES:,} {what}")


def read_keywords(path: Path) -> list[str]:
    """Return the column headed キーワード or keyword; without one, every cell. A line may be a # comment."""
    grid = [(line, cells) for line, cells in read_grid(path, KEYWORD_COLUMNS) if not cells[0].startswith("#")]
    place = header_place(grid, KEYWORD_COLUMNS)
    if place is None:
        cells = [cell for _, row in grid for cell in row]
    elif sum(map(bool, header := grid[place][1])) == 1:
        # Under a lone header, a comma parts keywords and not columns.
        cells = [cell for _, row in grid[place:] if row != header for cell in row]
    else:
        cells = [row["keyword"] for row in rows_under_header(grid, KEYWORD_COLUMNS, path) or []]
    try:
        keywords = split_keywords("\n".join(cell for cell in cells if not cell.rstrip(".．").isdecimal()))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    _check_size(path, len(keywords), "keywords")
    return keywords


def _headless_row(path: Path, line: int, cells: list[str]) -> Row:
    name, *rest = [part.strip() for cell in cells for part in cell.split("、") if part.strip()] or [""]
    if len(rest) > 1 or (rest and not institution_key(rest[0])):
        raise InputError(
            f"{path}, line {line}: cannot tell what {rest[-1]!r} is; add a header row (氏名, 所属)"
        )
    return Row(line, {"name": name, "affiliation": "".join(rest)})


def _person(path: Path, row: Row) -> Person:
    name = " ".join((row["name"] or f"{row['family_name']} {row['given_name']}").split())
    if not any(map(str.isalpha, name)) or len(name) > MAX_LENGTH or not name.isprintable():
        raise InputError(
            f"{path}, line {row.line}: " + (f"{name[:30]!r} is not a name" if name else "no name")
        )
    ids = {
        key: row[key].rstrip("/").rpartition("/")[2] for key in ("researchmap", "orcid", "kaken") if row[key]
    }
    if "kaken" in ids:
        ids["kaken"] = unicodedata.normalize("NFKC", ids["kaken"]).zfill(8)  # Excel drops leading zeros.
    affiliations = (" ".join(row["affiliation"].split()),) if row["affiliation"] else ()
    return Person(name, row["latin_name"], affiliations, ids)


def read_people(path: Path) -> list[Person]:
    """Return the people under a header; without one, each line is a name and perhaps an institution."""
    grid = read_grid(path, PEOPLE_COLUMNS)
    rows = rows_under_header(grid, PEOPLE_COLUMNS, path)
    if rows is None:
        rows = [_headless_row(path, line, cells) for line, cells in grid if not cells[0].startswith("#")]
    _check_size(path, len(rows), "names")
    people: dict[object, Person] = {}
    for person in (_person(path, row) for row in rows):
        people.setdefault((name_key(person.name), person.affiliations), person)
    return list(people.values())
