"""Read a table as people save it: CSV with any separator or xlsx, title rows, gaps, Japanese headers."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.files import read_bytes, read_text

MAX_TABLE_MB = 200
MAX_UNPACKED_MB = 1000
MAX_ROWS = 500_000
MAX_LINES = 2_000_000  # Empty ones too, of which Excel may save a million.
MAX_LINE_CHARACTERS = 1_000_000
MAX_COLUMNS = 200
MAX_TITLE_ROWS = 20
SEPARATORS = ",\t;，|"
# Pasted from a web page or left by an export. Unseen, they would make one name two.
INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")

# A field's name to the other headers that people give it.
Columns = Mapping[str, Sequence[str]]
# The rows that are not empty, each with its number as the user sees it.
Grid = list[tuple[int, list[str]]]


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, field: str) -> str:
        """Return a cell's trimmed text; "" where the table lacks the column."""
        return self.cells.get(field, "")


def header_key(header: str) -> str:
    """Fold case, width, spacing and marks, so that 氏　名* and 氏名（必須） are 氏名."""
    folded = unicodedata.normalize("NFKC", header).casefold()
    return re.sub(r"\((?:必須|任意|required|optional)\)|[\W_]", "", folded)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else INVISIBLE.sub("", str(value)).strip()
    # Our own CSV files put an apostrophe before what Excel would take for a formula.
    return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text


def _add_row(grid: Grid, line: int, values: Sequence[object], path: Path) -> None:
    if line > MAX_LINES:
        raise InputError(f"{path}: more than the limit of {MAX_LINES:,} lines")
    if values.count("") < len(values) and any(cells := [_cell_text(value) for value in values]):
        if len(grid) >= MAX_ROWS:
            raise InputError(f"{path}: more than the limit of {MAX_ROWS:,} rows")
        grid.append((line, cells))


def _without_empty_end(values: Sequence[object]) -> Sequence[object]:
    if values.count(None) == len(values):
        return ()
    return values[: max(n for n, value in enumerate(values, 1) if value is not None)]


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def _workbook_grids(path: Path) -> list[Grid]:
    import openpyxl  # Slow to import, and most lists are text.

    data = io.BytesIO(read_bytes(path, MAX_TABLE_MB))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > MAX_UNPACKED_MB * 1_000_000:
            raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
        grids: list[Grid] = []
        for sheet in openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                # Other programs than Excel often state a wrong size, which would cut the sheet short.
                sheet.reset_dimensions()
                grids.append([])
                for line, values in enumerate(sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS), 1):
                    _add_row(grids[-1], line, _without_empty_end(values), path)
        return grids
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML and ZIP readers do.
        raise InputError(f"{path}: not a readable xlsx workbook (broken, or locked by a password)") from error


def _lines(text: str, path: Path) -> Iterator[str]:
    for line in io.StringIO(text, newline=""):
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{path}: a line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
        yield line


def _text_grid(text: str, separator: str, path: Path) -> Grid:
    grid: Grid = []
    reader = csv.reader(_lines(text, path), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for values in reader:
            _add_row(grid, line, values, path)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}") from error
    # A quotation mark that is never closed makes one cell of the rest of the file.
    if grid and text.count('"') % 2 and "\n" in grid[-1][1][-1].replace("\r", "\n"):
        raise InputError(f"{path}, line {grid[-1][0]}: a quotation mark is never closed")
    return grid


def _fields(cells: Sequence[str], columns: Columns) -> list[str | None]:
    known = {header_key(header): field for field, headers in columns.items() for header in (field, *headers)}
    return [known.get(header_key(cell)) for cell in cells]


def _header(grid: Grid, columns: Columns) -> tuple[int, int]:
    """Return how many columns the likeliest header names, and its place in the grid."""
    named = [len(set(_fields(cells, columns)) - {None}) for _, cells in grid[: MAX_TITLE_ROWS + 1]]
    most = max(named, default=0)
    return most, named.index(most) if named else 0


def read_grid(path: Path, columns: Columns) -> Grid:
    """Return a file's cells, by the separator, or from the sheet, whose header names most of `columns`."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: save it as .xlsx or .csv")
    if _is_workbook(path):
        return max(
            filter(None, _workbook_grids(path)), key=lambda grid: _header(grid, columns)[0], default=[]
        )
    text = read_text(path, MAX_TABLE_MB)
    # Excel's hint, as in "sep=;". The line break stays, to keep the line numbers.
    text = re.sub(r'\A"?sep=."?(?=[\r\n])', "", text)
    opening = "".join(text[:100_000].splitlines(keepends=True)[: 3 * MAX_TITLE_ROWS])

    def fit(separator: str) -> tuple[int, bool]:
        rows = csv.reader(io.StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True)
        grid = [(0, cells) for cells in rows if any(cells)]
        return _header(grid, columns)[0], separator in opening

    return _text_grid(text, max(SEPARATORS, key=fit), path)


def header_place(grid: Grid, columns: Columns) -> int | None:
    """Return the header's place in the grid, or None if no row names any of `columns`."""
    named, place = _header(grid, columns)
    return place if named else None


def rows_under_header(grid: Grid, columns: Columns, path: Path) -> list[Row] | None:
    """Return the rows below the header, or None if no row names any of `columns`."""
    if (place := header_place(grid, columns)) is None:
        return None
    line, header = grid[place]
    fields = _fields(header, columns)
    for field in columns:
        if len(rivals := [cell for cell, found in zip(header, fields, strict=True) if found == field]) > 1:
            raise InputError(f"{path}, line {line}: {' and '.join(rivals)} both mean {field}; rename one")
    rows = []
    for line, cells in grid[place + 1 :]:
        if cells == header:
            continue  # The header again, where two files were joined.
        if any(cells[len(header) :]) and not _is_workbook(path):
            raise InputError(
                f"{path}, line {line}: more cells than the header has; put quotes around a cell with a comma"
            )
        found = {field: cell for field, cell in zip(fields, cells, strict=False) if field}
        if any(found.values()):
            rows.append(Row(line, found))
    return rows


def read_table(path: Path, columns: Columns, required: Sequence[str]) -> list[Row]:
    """Return a table's rows, with the cells of `columns`. Other columns are passed over."""
    grid = read_grid(path, columns)
    if not grid:
        raise InputError(f"{path}: the file is empty")
    present = _fields(grid[_header(grid, columns)[1]][1], columns)
    for field in required:
        if field not in present:
            raise InputError(f"{path}: no column is headed {' or '.join([field, *columns[field][:3]])}")
    return rows_under_header(grid, columns, path) or []
