"""Read a BibTeX file. `manuscripts.read_papers` gives its entries as Paper records."""

import logging
import re
from functools import cache
from pathlib import Path

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import default_parse_stack
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from classifier.errors import InputError
from researcher_crawler.files import read_text
from researcher_crawler.library.lines import WIDE, Line, join_lines, tidy
from researcher_crawler.library.sections import split_keywords
from researcher_crawler.people.records import Author, Manuscript

MAX_BIBTEX_MB = 50
# Where a comma is missing, the parser takes the next field for a part of this one.
NO_COMMA = re.compile(r'(?:[}"]|^\w+)[ \r]*\n[ \t]*[A-Za-z]+ *=')

# They log what they cannot parse, which we report ourselves.
for logger in ("bibtexparser", "pylatexenc"):
    logging.getLogger(logger).setLevel(logging.CRITICAL)


@cache
def _latex() -> LatexNodes2Text:
    return LatexNodes2Text()


def _plain(value: str) -> str:
    # Exports leave % and & bare, where LaTeX would take them for a comment and a table's cell.
    if re.search(r"\\|\$.*\$", value):
        try:
            value = _latex().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", value))
        except Exception:  # pylatexenc raises all kinds on a macro that lacks its arguments.
            value = re.sub(r"\\[A-Za-z]*", "", value)
    value = re.sub(r"[{}]", "", value).replace("~", " ")
    return join_lines([Line(row, wraps=True) for row in map(tidy, value.splitlines()) if row])


def _author(name: str) -> Author:
    family, *others = [part.strip() for part in _plain(name).split(",")]
    is_japanese = re.search(f"[{WIDE}]", family)
    # BibTeX's order is "von Last, Jr, First".
    parts = [family, *others] if is_japanese else [*others[-1:], family, *others[:-1]]
    return Author(" ".join(filter(None, parts)))


def _authors(field: str) -> tuple[Author, ...]:
    authors = map(_author, split_multiple_persons_names(field))
    return tuple(author for author in authors if author.name not in ("", "others"))


def _manuscript(key: str, entry: Entry) -> Manuscript:
    raw = {field.key.lower(): str(field.value) for field in entry.fields}

    def first(*keys: str) -> str:
        return next((_plain(raw[key]) for key in keys if raw.get(key)), "")

    year = re.search(r"\d{4}", first("year", "date"))
    abstract = first("abstract")
    return Manuscript(
        id=key,
        title=first("title"),
        abstract=abstract,
        text=abstract,
        keywords=split_keywords(first("keywords", "keyword")),
        authors=_authors(raw.get("author", "")),
        year=int(year[0]) if year else None,
        venue=first("journal", "journaltitle", "booktitle"),
        doi=raw.get("doi", "").replace("\\_", "_").strip(),
        url=raw.get("url", "").strip(),
    )


def read_bibtex(path: Path) -> list[Manuscript]:
    """Return the entries that have a title, in the file's order."""
    blocks, ids = [], []
    for block in parse_string(read_text(path, MAX_BIBTEX_MB), parse_stack=[]).blocks:
        # Files joined from several exports repeat keys, and some exports repeat a field.
        if isinstance(block, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock):
            block = block.ignore_error_block or block
        lacks_comma = isinstance(block, Entry) and any(NO_COMMA.search(f.value) for f in block.fields)
        if isinstance(block, ParsingFailedBlock) or lacks_comma:
            line = (block.start_line or 0) + 1
            raise InputError(f"{path}, line {line}: a broken BibTeX entry; check its braces and commas")
        if isinstance(block, Entry):
            ids.append(block.key)
            block.key = str(len(ids))
        blocks.append(block)
    library = Library()
    library.add(blocks, fail_on_duplicate_key=False)
    for step in default_parse_stack():  # Puts in the @strings, and takes off the quotes.
        library = step.transform(library)
    entries = map(_manuscript, ids, library.entries)
    return [entry for entry in entries if entry.title]
