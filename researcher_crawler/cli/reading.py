"""Read the papers named on a command line, going on past bad files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from researcher_crawler.library.manuscripts import Manuscript, read_all

files_argument = click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)


class Papers:
    """The papers in some files and folders, each with its file. A bad file is named on standard error."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = paths
        self._failed = False

    def __iter__(self) -> Iterator[tuple[Path, Manuscript]]:
        for reading in read_all(self._paths):
            if reading.error:
                self._failed = True
                click.echo(f"Error: {reading.error}", err=True)
            yield from ((reading.path, manuscript) for manuscript in reading.manuscripts)

    def exit_if_any_failed(self) -> None:
        if self._failed:
            raise click.exceptions.Exit(1)
