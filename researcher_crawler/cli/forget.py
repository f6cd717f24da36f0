import click

from researcher_crawler.cli.options import echo_line, store_option
from researcher_crawler.store.erasing import forget
from researcher_crawler.store.opening import open_store


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--namesakes-too", is_flag=True, help="Go on although several researchers have this name.")
@store_option
def command(name: tuple[str, ...], namesakes_too: bool, store_uri: str | None) -> None:
    """Remove the person called NAME from the store, with what was learned from their pages.

    Later crawls leave the name out. This cannot be undone.

    \b
        researcher-crawler forget 山田太郎
    """
    with open_store(store_uri) as store:
        erased = forget(store, " ".join(name), namesakes_too=namesakes_too)
    echo_line(f"Forgot {erased.name}: {erased.researchers} researcher records and {erased.pages} pages.")
    if erased.manuscripts_kept:
        echo_line(f"They wrote manuscripts that you chose to keep: {', '.join(erased.manuscripts_kept)}.")
    click.echo("Feeds and backups made earlier are unchanged.")
