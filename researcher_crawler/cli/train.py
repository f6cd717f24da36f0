"""`researcher-crawler train`"""

from pathlib import Path

import click

from classifier.anonymity import NameSieve
from classifier.errors import InputError
from classifier.filters import model_bytes
from classifier.training import train_filter
from researcher_crawler.cli.filter_options import labels_argument, name_option
from researcher_crawler.cli.options import echo_line
from researcher_crawler.exports.files import check_writable, replacing
from researcher_crawler.library.labelled import read_labelled


@click.command()
@labels_argument
@name_option
@click.option(
    "-o",
    "--output",
    "--model",
    "output",
    type=click.Path(path_type=Path),
    default="model.json",
    show_default=True,
    help="The model file to write.",
)
@click.option("--without-names", is_flag=True, help="Leave out all that may be a name, to share the model.")
def command(labels: tuple[Path, ...], name: str | None, output: Path, without_names: bool) -> None:
    """Train a profile filter on labelled pages.

    LABELS are JSON Lines files. A line has "file" (a saved page, relative to the list) and "label"
    ("profile" or "other"), and may have "url" and "site".

    Example: researcher-crawler train labels.jsonl -o ours.json
    """
    check_writable(output)
    examples = read_labelled(*labels)
    if output.exists() and any(map(output.samefile, labels)):
        raise InputError(f"{output}: the model would overwrite the labels")
    trained = train_filter(name, examples, NameSieve(examples) if without_names else None)
    with replacing(output) as file:
        file.write(model_bytes(trained))
    profiles = sum(example.is_profile for example in examples)
    others = len(examples) - profiles
    echo_line(f"Wrote {output}: {trained.version}, from {profiles} profiles and {others} other pages.")
