"""Classify saved pages, on all cores when there are many."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from classifier.errors import InputError
from classifier.filters import Evidence, ProfileFilter, Score
from classifier.page import strip_html
from researcher_crawler.library.labelled import read_page
from researcher_crawler.people.facts import Facts, read_facts

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
# A page this unlikely to be a profile has no subject, so any name read from it would mislead.
RULED_OUT = 0.02
# Fewer pages than this do not repay starting a process.
PAGES_PER_PROCESS = 250
MAX_PROCESSES = 60  # Windows allows no more.

Shown = TypeVar("Shown")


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
    is_profile = profile_filter.accepts(score)
    facts = read_facts(page, html) if is_profile or score.probability > RULED_OUT else Facts()
    return Classified(path, score, is_profile, facts, profile_filter.explain(tokens))


def classify_files(
    profile_filter: ProfileFilter, paths: Iterable[Path], shown: Callable[[Classified], Shown]
) -> Iterator[Shown | InputError]:
    """Yield, in order, `shown(result)` or an error for each file, and each page in a folder at any depth.

    `shown` runs where the page was classified: its text is cheaper to send between processes than a result.
    """
    files: list[Path] = []
    for path in paths:
        pages = _pages_in(path) if path.is_dir() else [path]
        if not pages:
            yield InputError(f"{path}: the folder holds no .html files")
        files += pages

    attempt = partial(_attempt, profile_filter, shown)
    processes = min(os.cpu_count() or 1, len(files) // PAGES_PER_PROCESS, MAX_PROCESSES)
    if processes < 2:
        yield from map(attempt, files)
        return
    from concurrent.futures import ProcessPoolExecutor  # Slow to import, and one page does not need it.

    pool = ProcessPoolExecutor(processes)
    try:
        yield from pool.map(attempt, files, chunksize=PAGES_PER_PROCESS // 2)
    finally:
        pool.shutdown(cancel_futures=True)


def _pages_in(folder: Path) -> list[Path]:
    # macOS leaves a ._page.html beside each page on a shared drive.
    files = (path for path in folder.rglob("[!.]*") if path.suffix.lower() in PAGE_SUFFIXES)
    return sorted(filter(Path.is_file, files), key=str)


def _attempt(
    profile_filter: ProfileFilter, shown: Callable[[Classified], Shown], path: Path
) -> Shown | InputError:
    try:
        return shown(classify_file(profile_filter, path))
    except InputError as error:
        return error
