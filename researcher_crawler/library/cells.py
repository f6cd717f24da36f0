"""What people type into the tables of papers and of members alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from researcher_crawler.library.tables import Row

DITTOS = ("同上", "〃")
NOTHING = (
    "", "no", "n", "false", "0", "いいえ", "無", "なし", "無し", "特になし",
    "-", "ー", "—", "–", "n/a", "na", "none", "null",
)  # fmt: skip
CONFLICT_HEADERS = (
    "利益相反", "conflict", "COI", "利害関係", "利害関係者", "pc conflicts", "conflicts of interest",
)  # fmt: skip
# A form with a box for each author or keyword gives a column for each.
COLUMN_NUMBERS = range(1, 21)


def numbered_columns(field: str, headers: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Return the fields for 著者1, 著者2 and so on. A header's number goes at its {}, or else last."""
    forms = [header if "{}" in header else f"{header}{{}}" for header in headers]
    return {f"{field}{n}": tuple(form.format(n) for form in forms) for n in COLUMN_NUMBERS}


def plain(cell: str) -> str:
    """Return a cell in narrow characters, or "" if it only says that there is nothing."""
    text = unicodedata.normalize("NFKC", cell).strip()
    return "" if text.lower() in NOTHING and text != "0" else text


def joined_cells(row: Row, field: str) -> str:
    """Return a field's plain cell and those of its numbered columns, a line each."""
    return "\n".join(plain(cell) for name, cell in row.cells.items() if name.rstrip("0123456789") == field)


def without_dittos(rows: Iterable[Row]) -> Iterator[Row]:
    """Yield the rows, with the cell above in place of each 同上."""
    above = Row(0, {})
    for row in rows:
        cells = {
            field: above[field] if cell in DITTOS and above[field] else cell
            for field, cell in row.cells.items()
        }
        yield (above := Row(row.line, cells))


def without_honorific(name: str) -> str:
    return re.sub(r"\s*(?:先生|様)$", "", name)
