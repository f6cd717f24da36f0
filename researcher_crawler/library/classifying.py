"""Classify saved pages, on all cores when there are many."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from classifier.errors import InputError
from classifier.filters import Evidence, ProfileFilter, Score
from classifier.page import strip_html
from researcher_crawler.library.labelled import read_page
from researcher_crawler.people.facts import Facts, read_facts

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
# Fewer pages than this do not repay starting a process.
PAGES_PER_PROCESS = 250
MAX_PROCESSES = 60  # Windows allows no more.


@dataclass(frozen=True, slots=True)
class Classified:
    path: Path
    score: Score
    is_profile: bool
    facts: Facts
    evidence: list[Evidence]


def classify_file(profile_filter: ProfileFilter, path: Path) -> Classified:
    html = read_page(path)
    page = strip_html(html)
    tokens = profile_filter.tokenize(page)
    score = profile_filter.score(tokens)
    facts = read_facts(page, html, "")
    return Classified(path, score, profile_filter.accepts(score), facts, profile_filter.explain(tokens))


def classify_files(profile_filter: ProfileFilter, paths: Iterable[Path]) -> Iterator[Classified | InputError]:
    """Yield, in order, a result or an error for each file, and for each page in a folder at any depth."""
    files: list[Path] = []
    for path in paths:
        pages = _pages_in(path) if path.is_dir() else [path]
        if not pages:
            yield InputError(f"{path}: the folder holds no .html files")
        files += pages

    processes = min(os.cpu_count() or 1, len(files) // PAGES_PER_PROCESS, MAX_PROCESSES)
    if processes < 2:
        yield from (_attempt(profile_filter, file) for file in files)
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import, and one page does not need it.

    pool = ProcessPoolExecutor(processes)
    try:
        yield from pool.map(partial(_attempt, profile_filter), files, chunksize=PAGES_PER_PROCESS // 2)
    finally:
        pool.shutdown(cancel_futures=True)


def _pages_in(folder: Path) -> list[Path]:
    # macOS leaves a ._page.html beside each page on a shared drive.
    files = (path for path in folder.rglob("[!.]*") if path.suffix.lower() in PAGE_SUFFIXES)
    return sorted(filter(Path.is_file, files), key=str)


def _attempt(profile_filter: ProfileFilter, path: Path) -> Classified | InputError:
    try:
        return classify_file(profile_filter, path)
    except InputError as error:
        return error
