from dataclasses import asdict
from datetime import datetime

import click

from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.people.names import name_key
from researcher_crawler.store.invitations import (
    STATUSES,
    Status,
    load_invitations,
    record_invitation,
    remove_invitation,
)
from researcher_crawler.store.opening import open_store


@click.command()
@click.argument("number", required=False)
@click.argument("name", required=False)
@click.argument("status", type=click.Choice(STATUSES, case_sensitive=False), required=False)
@click.option(
    "--until", type=click.DateTime(["%Y-%m-%d", "%Y/%m/%d"]), help="The last day of being unavailable."
)
@click.option("--remove", is_flag=True, help="Take back what was recorded of NAME for NUMBER.")
@store_option
@json_option
def command(
    number: str | None,
    name: str | None,
    status: Status | None,
    until: datetime | None,
    remove: bool,
    store_uri: str | None,
    as_json: bool,
) -> None:
    """Record that NAME was invited to review the manuscript NUMBER, or their answer. No mail is sent.

    Without NAME, list what is recorded. `panel --number NUMBER` then says whom to ask next.

    \b
        researcher-crawler invite 2027-014 山田太郎
        researcher-crawler invite 2027-014 山田太郎 declined
        researcher-crawler invite 2027-014 鈴木花子 unavailable --until 2027-09-30
    """
    if ((until or remove) and not name) or (remove and (status or until)):
        raise click.UsageError("--until and --remove each need NUMBER and NAME, and --remove takes no more")
    with open_store(store_uri) as store:
        if number is not None and name is not None:
            if remove:
                remove_invitation(store, number, name)
            else:
                status = status or ("unavailable" if until else "invited")
                earlier = {name_key(each.name) for each in load_invitations(store, number)}
                record_invitation(store, number, name, status, until.date() if until else None)
                # A mistyped answer would leave the real person waiting, or proposed again.
                if status not in ("invited", "unavailable") and name_key(name) not in earlier:
                    click.echo(f"{name} was not recorded as invited; if mistyped, use --remove.", err=True)
        invitations = load_invitations(store, number)
    for each in invitations:
        if as_json:
            echo_json(asdict(each))
        else:
            echo_line(each.number, each.name, each.status + f" until {each.until}" * bool(each.until))
    if not invitations:
        click.echo("Nothing is recorded.", err=True)
