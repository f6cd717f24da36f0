"""Researchers' rows as CSV, xlsx, JSON or JSON Lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import orjson

from classifier.errors import InputError
from researcher_crawler.exports.sheets import Cell, csv_bytes, xlsx_bytes
from researcher_crawler.store.rows import Row

FORMATS = ("csv", "xlsx", "json", "jsonl")
LANGUAGES = ("en", "ja")
COLUMNS = tuple(field.name for field in fields(Row))
JAPANESE_HEADERS = {
    "keyword": "キーワード",
    "rank": "順位",
    "name": "氏名",
    "affiliation": "所属",
    "position": "職位",
    "profile_url": "プロフィールURL",
    "probability": "プロフィール確率",
    "status": "状態",
    "papers": "論文数",
    "last_year": "最新年",
    "doubtful_url": "要確認URL",
    "other_profile_urls": "その他のプロフィール",
    "identity": "本人確率",
    "reading": "よみ",
    "flags": "注意",
    "interests": "研究分野",
    "keywords": "研究キーワード",
    "researchmap": "researchmap",
    "orcid": "ORCID",
    "kaken": "研究者番号",
    "paper_links": "論文リンク",
    "checked": "確認日",
    "note": "備考",
    "credit": "出典",
    "researcher_id": "研究者ID",
    "change": "変更",
}

Record = Mapping[str, Any]


def record(row: Row) -> dict[str, Any]:
    return {column: getattr(row, column) for column in COLUMNS}


def format_of(path: Path, stated: str = "") -> str:
    name = (stated or path.suffix.removeprefix(".")).lower()
    name = {"jl": "jsonl", "jsonlines": "jsonl"}.get(name, name)
    if name not in FORMATS:
        raise InputError(f"Cannot write {path}: the name must end in .{', .'.join(FORMATS)}")
    return name


def _table(records: Iterable[Record], columns: Sequence[str], language: str) -> Iterator[list[Cell]]:
    yield [JAPANESE_HEADERS[column] if language == "ja" else column for column in columns]
    for each in records:
        yield ["; ".join(value) if isinstance(value := each[column], list) else value for column in columns]


def feed_bytes(
    records: Iterable[Record], file_format: str, language: str = "en", columns: Sequence[str] = COLUMNS
) -> bytes:
    if file_format == "csv":
        return csv_bytes(_table(records, columns, language))
    if file_format == "xlsx":
        return xlsx_bytes({"researchers": _table(records, columns, language)})
    if file_format == "json":
        return orjson.dumps(list(records), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    return b"".join(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in records)
