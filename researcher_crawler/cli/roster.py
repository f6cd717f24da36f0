from dataclasses import asdict
from pathlib import Path

import click

from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.library.rosters import read_members
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.roster import load_roster, save_roster


@click.group()
def command() -> None:
    """Keep a roster of members or a committee, with e-mail addresses and exclusions. It is sent nowhere."""


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@store_option
def import_file(file: Path, store_uri: str | None) -> None:
    """Replace the roster by a spreadsheet (.csv or .xlsx) with a column headed name or 氏名.

    Its other columns may be affiliation (所属), email (メール), position (職名), keywords (専門分野),
    excluded (除外), conflicts (利益相反) and max_load (上限).
    """
    members = read_members(file)
    with open_store(store_uri) as store:
        save_roster(store, members)
    counts = {
        "with e-mail": sum(bool(each.email) for each in members),
        "with keywords": sum(bool(each.keywords) for each in members),
        "with conflicts": sum(bool(each.conflicts) for each in members),
        "excluded": sum(each.excluded for each in members),
    }
    click.echo(
        f"{len(members)} on the roster: {', '.join(f'{count} {what}' for what, count in counts.items())}."
    )


@command.command("list")
@store_option
@json_option
def list_members(store_uri: str | None, as_json: bool) -> None:
    """Show the roster."""
    with open_store(store_uri) as store:
        members = load_roster(store)
    for member in members:
        if as_json:
            echo_json(asdict(member))
        else:
            conflicts = f"conflicts: {'、'.join(member.conflicts)}" * bool(member.conflicts)
            echo_line(
                *filter(
                    None,
                    (member.name, member.affiliation, member.email, "excluded" * member.excluded, conflicts),
                )
            )
    if not members:
        click.echo("The roster is empty.", err=True)


@command.command()
@click.confirmation_option(prompt="Remove the whole roster?")
@store_option
def clear(store_uri: str | None) -> None:
    """Remove the roster."""
    with open_store(store_uri) as store:
        save_roster(store, [])
