"""`researcher-crawler classify`"""

import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from classifier.errors import InputError
from classifier.filters import Evidence, ProfileFilter, load_filter
from researcher_crawler.cli.filter_options import filter_options
from researcher_crawler.cli.options import echo_json, echo_line, json_option
from researcher_crawler.library.classifying import Classified, classify_files

LINE_CHARACTERS = 70


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@filter_options
@click.option(
    "--store",
    "store_uri",
    envvar="STORE_URI",
    metavar="URI",
    help="Learn this store's verdicts first. [default: $STORE_URI, or no verdicts]",
)
@json_option
def command(files: tuple[Path, ...], store_uri: str | None, as_json: bool, **choice: Any) -> None:
    """Say whether saved pages are researchers' profiles, and why.

    FILES are HTML files, or folders of them. Each deciding token is shown with the probability of a profile
    on that token alone.

    Example: researcher-crawler classify saved-pages/ --json
    """
    profile_filter = load_filter(**choice)
    if store_uri:
        profile_filter = _with_verdicts(profile_filter, store_uri)
    failed = False
    shown: Callable[[Classified], dict[str, object] | list[str]] = _record if as_json else _lines
    for result in classify_files(profile_filter, files, shown):
        if isinstance(result, InputError):
            failed = True
            click.echo(f"Error: {result}", err=True)
        elif isinstance(result, dict):
            echo_json(result)
        else:
            for line in result:
                echo_line(line)
    if failed:
        raise click.exceptions.Exit(1)


def _with_verdicts(profile_filter: ProfileFilter, store_uri: str) -> ProfileFilter:
    # Most runs have no store, and need not wait for its modules.
    from researcher_crawler.store.opening import open_store
    from researcher_crawler.store.verdicts import lessons

    with open_store(store_uri) as store:
        return profile_filter.taught(lessons(store))


def _record(result: Classified) -> dict[str, object]:
    return {
        "file": str(result.path),
        "probability": result.score.probability,
        "is_profile": result.is_profile,
        "name": result.facts.name,
        "affiliation": result.facts.affiliation,
        "position": result.facts.position,
        "evidence": [
            {"token": item.token, "word": item.word, "zone": item.zone, "weight": round(item.weight, 3)}
            for item in result.evidence
        ],
        "log_odds": result.score.log_odds,
    }


def _token(item: Evidence) -> str:
    found = "" if item.token.lower().endswith(item.word.lower()) else f"={item.word}"
    return f"{item.token}{found}({item.probability:.2f})"


def _lines(result: Classified) -> list[str]:
    verdict = "profile" if result.is_profile else "not a profile"
    lines = [f"{result.path}: {verdict} ({result.score.probability:.3f})"]
    facts = "  ".join(filter(None, (result.facts.name, result.facts.affiliation, result.facts.position)))
    if result.is_profile and facts:
        lines.append(f"  {facts}")
    # NULs keep each token in one piece; echo_line turns them back into spaces.
    tokens = "  ".join(_token(item).replace(" ", "\0") for item in result.evidence)
    wrapped = textwrap.wrap(tokens, LINE_CHARACTERS, break_long_words=False, break_on_hyphens=False)
    return lines + [f"  {line}" for line in wrapped]
