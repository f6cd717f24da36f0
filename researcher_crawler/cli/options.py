"""Options and output that several commands share."""

import json
from collections.abc import Mapping, Sequence

import click

from classifier.errors import InputError

store_option = click.option(
    "--store",
    "store_uri",
    envvar="STORE_URI",
    metavar="URI",
    help="sqlite:////absolute/path.db or mongodb://… [default: $STORE_URI, or a file in your data folder]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines and nothing else.")


def parse_settings(settings: Sequence[str]) -> dict[str, str]:
    if any("=" not in setting or setting.startswith("STORE_URI=") for setting in settings):
        raise InputError("Give a setting as -s NAME=VALUE, and the store with --store")
    return dict(setting.partition("=")[::2] for setting in settings)


def echo_json(record: Mapping[str, object]) -> None:
    # Bytes, so that JSON is UTF-8 whatever the console's code page.
    click.echo(json.dumps(record, ensure_ascii=False).encode("utf-8", "replace"))


def echo_line(*parts: object) -> None:
    """Print text that came from outside, without the control codes that a terminal would obey."""
    click.echo("".join(each if each.isprintable() else " " for each in "  ".join(map(str, parts))).rstrip())
