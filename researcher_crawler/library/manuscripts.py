"""Read papers from PDF, DOCX, text, BibTeX and JSON Lines files, and from folders of them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.files import read_text
from researcher_crawler.library.docx import docx_lines
from researcher_crawler.library.jsonl import read_jsonl
from researcher_crawler.library.lines import MAX_CHARACTERS, Line, text_lines
from researcher_crawler.library.sections import parse_manuscript
from researcher_crawler.people.records import Manuscript, Paper

__all__ = [
    "LIST_SUFFIXES",
    "SUFFIXES",
    "Manuscript",
    "Reading",
    "read_all",
    "read_manuscripts",
    "read_papers",
]

LIST_SUFFIXES = (".bib", ".bibtex", ".jsonl", ".ndjson")
SUFFIXES = (".pdf", ".docx", ".txt", ".text", ".md", ".markdown", *LIST_SUFFIXES)
# Papers that we cannot read. In a folder they are reported, where other files are passed over.
UNREADABLE_SUFFIXES = (".doc", ".odt", ".rtf", ".pages")
MAX_TEXT_MB = 15


@dataclass(frozen=True, slots=True)
class Reading:
    """What one file gave: its papers, or else a line that names the file and what is wrong with it."""

    path: Path
    manuscripts: tuple[Manuscript, ...] = ()
    error: str = ""


def _lines(path: Path, suffix: str) -> list[Line]:
    if suffix == ".pdf":
        from researcher_crawler.library.pdf import pdf_lines  # PDFium is slow to load.

        return pdf_lines(path)
    return docx_lines(path) if suffix == ".docx" else text_lines(read_text(path, MAX_TEXT_MB))


def _list(path: Path, suffix: str) -> list[Manuscript]:
    if suffix.startswith(".bib"):
        from researcher_crawler.library.bibtex import read_bibtex  # So is the LaTeX decoder.

        return read_bibtex(path)
    return read_jsonl(path)


def read_manuscripts(path: Path) -> list[Manuscript]:
    """Return the papers in a file: at least one. An InputError names the file and the cause."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        cause = "not a PDF, DOCX, text (.txt, .md), BibTeX (.bib) or JSON Lines (.jsonl) file"
        raise InputError(f"{path}: {cause if os.path.lexists(path) else 'No such file or directory'}")
    if suffix in LIST_SUFFIXES:
        if manuscripts := _list(path, suffix):
            return manuscripts
        raise InputError(f"{path}: holds no paper with a title")
    lines = _lines(path, suffix)
    if all(line.is_running_head for line in lines):
        raise InputError(f"{path}: holds no text")
    if sum(len(line.text) for line in lines) > MAX_CHARACTERS:
        raise InputError(f"{path}: too large: more than the limit of {MAX_CHARACTERS:,} characters")
    return [parse_manuscript(path.stem, lines)]


def read_papers(path: Path) -> list[Paper]:
    """Return the papers in a file, such as a BibTeX or JSON Lines list, as Paper records."""
    return [manuscript.as_paper() for manuscript in read_manuscripts(path)]


def _read(path: Path) -> Reading:
    try:
        return Reading(path, tuple(read_manuscripts(path)))
    except InputError as error:
        return Reading(path, error=str(error))


def _is_hidden(name: str) -> bool:
    # Word keeps a lock file, ~$paper.docx, beside an open paper.
    return name.startswith((".", "~$", "__MACOSX"))


def _read_folder(folder: Path) -> Iterator[Reading]:
    errors: list[OSError] = []
    files = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        files += [Path(parent, name) for name in names if not _is_hidden(name)]
    papers = sorted(file for file in files if file.suffix.lower() in SUFFIXES + UNREADABLE_SUFFIXES)
    for error in errors:
        yield Reading(Path(error.filename), error=f"{error.filename}: {error.strerror}")
    if not papers and not errors:
        yield Reading(folder, error=f"{folder}: the folder holds no papers")
    yield from map(_read, papers)


def read_all(paths: Iterable[Path]) -> Iterator[Reading]:
    """Read files, and folders to any depth, one file at a time. A bad file does not stop the others."""
    for path in paths:
        yield from _read_folder(path) if path.is_dir() else [_read(path)]
