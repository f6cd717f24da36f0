import click

from researcher_crawler.cli.options import store_option
from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store


@click.command()
@click.argument("target")
@store_option
def command(target: str, store_uri: str | None) -> None:
    """Copy the store, with verdicts, roster and invitations, to TARGET: a new file or an empty store's URI.

    A backup is itself a store. To restore it, copy it back.

    \b
        researcher-crawler backup 2027-01.db
        researcher-crawler backup mongodb://127.0.0.1/reviewers --store sqlite:///2027-01.db
    """
    with open_store(store_uri) as store:
        copied = copy_store(store, target if "://" in target else f"sqlite:///{target}")
    click.echo(f"Copied {copied} documents.")
