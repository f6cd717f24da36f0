"""The `researcher-crawler` command."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from classifier.errors import InputError

# A command is `command` in the module of its name. The summaries stand here, so that --help imports none.
SUMMARIES = {
    "demo": "Run the crawl on a fictional web, offline.",
    "crawl": "Find researchers and their pages; the arguments of `scrapy crawl`.",
    "best": "Show a researcher's best pages.",
    "export": "Write the stored researchers to a file.",
    "classify": "Say whether saved pages are profiles, and why.",
    "train": "Train a profile filter on labelled pages.",
    "evaluate": "Measure a profile filter on labelled pages.",
    "label": "Record, undo or list verdicts on pages.",
    "doctor": "Check the sources, the store and the browser.",
    "keywords": "Extract the keywords of papers.",
    "group": "Share papers and keyword profiles in a group.",
    "match": "Rank people by their fit to a manuscript.",
    "panel": "Propose independent reviewers for a manuscript.",
    "roster": "Keep the society's members or committee.",
    "invite": "Record invitations and their answers.",
    "assign": "Assign a conference's submissions to its committee.",
    "serve": "Open the editor's desk in a browser.",
    "backup": "Copy the store whole, or move it between SQLite and MongoDB.",
    "forget": "Remove a person from the store for good.",
}


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__package__}.{cmd_name}").command if cmd_name in SUMMARIES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="researcher-crawler")
def main() -> None:
    """Find the researchers who know a subject best, their profile pages, and independent reviewers."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Piped output on Japanese Windows is cp932, which lacks letters such as é and 𠮷.
        sys.stdout.reconfigure(errors="replace")
