"""Options and output that `match`, `panel` and `assign` share."""

from collections.abc import Iterable
from pathlib import Path

import click

from classifier.errors import InputError
from researcher_crawler.cli.options import echo_line
from researcher_crawler.exports.feed import LANGUAGES
from researcher_crawler.exports.files import check_writable, replacing
from researcher_crawler.reviewing.conflicts import cite
from researcher_crawler.reviewing.matching import Match
from researcher_crawler.reviewing.pool import COAUTHOR_YEARS, Pool

FILE = click.Path(path_type=Path, dir_okay=False)

papers_option = click.option(
    "--papers",
    type=FILE,
    help="Know people by this list of papers (.jsonl, .csv, .xlsx, .bib), not by the store.",
)
members_option = click.option("--members-only", is_flag=True, help="Only people on the roster.")
years_option = click.option(
    "--years",
    type=click.IntRange(0, 100),
    default=COAUTHOR_YEARS,
    show_default=True,
    help="For how many years a joint paper is a conflict.",
)
language_option = click.option(
    "--language", type=click.Choice(LANGUAGES), default="en", show_default=True, help="Of the file written."
)


def require_people(pool: Pool, advice: str) -> None:
    if not pool.experts:
        raise InputError(f"The store has no researchers: {advice}, or give a list with --papers")


def check_outputs(table: Path | None, others: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Fail before the work, and not after it, if a file cannot be written or would replace another."""
    if table and table.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"Cannot write {table}: the name must end in .csv or .xlsx")
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (table, *others)):
        if path.resolve() in taken:
            raise InputError(f"Cannot write {path}: the same command reads or writes it already")
        taken.add(path.resolve())
        check_writable(path)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def echo_note(text: str) -> None:
    click.echo(printable(text), err=True)


def echo_match(label: str, match: Match, *, reasons: bool = True) -> None:
    expert = match.expert
    echo_line(
        label,
        f"{match.fit:.2f}",
        *filter(None, (expert.name, expert.affiliation, expert.position, expert.profile_url)),
    )
    if reasons:
        for line in ("、".join(match.phrases) or "(no phrase in common)", *map(cite, match.papers)):
            echo_line(" " * len(label), "    ", line)
