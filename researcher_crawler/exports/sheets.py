"""Tables as CSV and xlsx files in which outside text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.exports.files import replacing

Cell = str | int | float | None
Table = Iterable[Sequence[Cell]]  # the header first

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


def csv_bytes(table: Table) -> bytes:
    """Return CSV in UTF-8 with a BOM, without which Japanese Excel reads Shift_JIS."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(_as_text, row) for row in table)
    return text.getvalue().encode("utf-8-sig", "replace")


def xlsx_bytes(sheets: Mapping[str, Table]) -> bytes:
    # Slow to import, and most exports are CSV.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for row in table:
            cells = [WriteOnlyCell(sheet) for _ in row]
            for cell, value in zip(cells, row, strict=True):
                if isinstance(value, str):
                    cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                    cell.data_type = "s"  # openpyxl takes "=…" for a formula.
                else:
                    cell.value = value
            sheet.append(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def write_table(path: Path, table: Table, sheet: str = "Sheet1") -> None:
    """Write CSV or xlsx, as the file's name says."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(f"Cannot write {path}: the name must end in .csv or .xlsx")
    with replacing(path) as file:
        file.write(csv_bytes(table) if suffix == ".csv" else xlsx_bytes({sheet: table}))
