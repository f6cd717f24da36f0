"""The options that choose and tune a profile filter."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from classifier.filters import DEFAULT_FILTER, FILTER_NAMES

labels_argument = click.argument("labels", nargs=-1, required=True, type=click.Path(path_type=Path))
name_option = click.option(
    "--filter", "name", type=click.Choice(FILTER_NAMES), help=f"[default: {DEFAULT_FILTER}]"
)
_OPTIONS = (
    name_option,
    click.option(
        "--model", type=click.Path(path_type=Path), help="A file from `train`. [default: the shipped model]"
    ),
    click.option("--threshold", type=float, help="A profile scores above it. [default: 0.5; paper: 0.9]"),
    click.option("--bias", type=float, default=1, show_default=True, help="Above 1 favours profiles."),
    click.option(
        "--tokens",
        "tokens_per_page",
        default=50,
        show_default=True,
        help="Tokens shown a page; the paper's filter also scores only these.",
    ),
    click.option(
        "--equation", type=int, metavar="[3|4|5]", help="How the paper's filter picks tokens. [default: 4]"
    ),
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the keyword arguments of `load_filter`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
