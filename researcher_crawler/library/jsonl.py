"""Read papers from JSON Lines: title, and if known id, authors, year, venue, abstract, keywords and text."""

import re
from pathlib import Path
from typing import Any

import orjson

from classifier.errors import InputError
from researcher_crawler.files import read_text
from researcher_crawler.library.sections import split_keywords
from researcher_crawler.people.names import split_names
from researcher_crawler.people.records import Author, Manuscript

# Not splitlines(), which also parts at U+2028 inside a string, and would hold a long file twice.
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")


def _text(record: dict[str, Any], field: str) -> str:
    value = record.get(field)
    if isinstance(value, list | dict | bool):
        raise ValueError(f'"{field}" must be text')
    return "" if value is None else str(value).strip()


def _author_records(entry: object) -> list[dict[str, Any]]:
    if isinstance(entry, str) and re.search("[(（、]", entry):
        return [{"name": name} for name in split_names(entry)]
    return [entry if isinstance(entry, dict) else {"name": entry}]


def _authors(value: object) -> tuple[Author, ...]:
    if isinstance(value, str):
        if re.search("[,，]", value):
            raise ValueError(
                '"authors" must be a list, since a comma may part two names or the halves of one'
            )
        value = split_names(value)
    if not isinstance(value, list):
        raise ValueError('"authors" must be a list')
    records = [record for author in value for record in _author_records(author)]
    if not all("name" in record for record in records):
        raise ValueError('an author has no "name"')
    authors = (Author(_text(record, "name"), affiliation=_text(record, "affiliation")) for record in records)
    return tuple(author for author in authors if author.name)


def _keywords(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        return split_keywords(value)
    if not isinstance(value, list) or not all(isinstance(keyword, str) for keyword in value):
        raise ValueError('"keywords" must be a list of texts')
    return tuple(filter(None, map(str.strip, value)))


def _year(text: str) -> int | None:
    found = re.match(r"\d{4}(?!\d)", text)
    if text and not found:
        raise ValueError(f'"year" must be a year such as 2024, not {text[:20]!r}')
    return int(found[0]) if found else None


def _manuscript(record: object, default_id: str) -> Manuscript:
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    if not (title := _text(record, "title")):
        raise ValueError('no "title"')
    abstract = _text(record, "abstract")
    return Manuscript(
        id=_text(record, "id") or default_id,
        title=title,
        abstract=abstract,
        text=f"{abstract}\n{_text(record, 'text')}".strip(),
        keywords=_keywords(record.get("keywords") or []),
        authors=_authors(record.get("authors") or []),
        english_title=_text(record, "english_title"),
        year=_year(_text(record, "year")),
        venue=_text(record, "venue"),
        doi=_text(record, "doi"),
        url=_text(record, "url"),
    )


def read_jsonl(path: Path) -> list[Manuscript]:
    """Return the file's records. One without an id goes by the file's name and its line: papers:3."""
    manuscripts = []
    for number, found in enumerate(LINE.finditer(read_text(path)), 1):
        # Files that were joined keep each one's byte order mark.
        if line := found[0].lstrip("\ufeff").strip():
            try:
                manuscripts.append(_manuscript(orjson.loads(line), f"{path.stem}:{number}"))
            except orjson.JSONDecodeError as error:
                raise InputError(f"{path}, line {number}: not one whole JSON object ({error.msg})") from error
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
    return manuscripts
