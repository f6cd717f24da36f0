from dataclasses import asdict
from pathlib import Path

import click

from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.exports.sheets import write_table
from researcher_crawler.library.verdict_lists import read_verdicts, verdict_kind
from researcher_crawler.store.base import Store
from researcher_crawler.store.labelling import draft_verdict, record_verdicts, undo_verdict
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import pages_worth_labelling
from researcher_crawler.store.researchers import load_researchers
from researcher_crawler.store.verdicts import load_verdicts


@click.command()
@click.argument("url", required=False)
@click.argument("verdict", required=False)
@click.option(
    "--name", default="", help="Whom the verdict is about (a name or an id), if the page does not say."
)
@click.option(
    "--file", type=click.Path(path_type=Path), help="A CSV or xlsx file with url, verdict and name."
)
@click.option("--undo", is_flag=True, help="Take back the last verdict on URL, or the last of all.")
@click.option("--list", "listing", is_flag=True, help="List the verdicts so far.")
@click.option("--top", type=click.IntRange(1), default=20, show_default=True, help="Length of the queue.")
@click.option(
    "-O", "--output", type=click.Path(path_type=Path), help="Write the queue, to fill in for --file."
)
@store_option
@json_option
def command(
    url: str | None,
    verdict: str | None,
    name: str,
    file: Path | None,
    undo: bool,
    listing: bool,
    top: int,
    output: Path | None,
    store_uri: str | None,
    as_json: bool,
) -> None:
    """Give a page a VERDICT: profile, not-profile or wrong-person.

    A verdict holds at once and through later crawls, and the filter learns from it. With no arguments, list
    the pages most worth labelling.

    \b
        researcher-crawler label https://example.ac.jp/~yamada/ wrong-person
    """
    if sum(map(bool, (verdict, file, undo, listing))) > 1 or (url and not (verdict or undo)):
        raise click.UsageError("Give URL and VERDICT, or one of --file, --undo and --list.")
    with open_store(store_uri) as store:
        if undo:
            verdicts = [undo_verdict(store, url)]
        elif file:
            verdicts = record_verdicts(store, read_verdicts(store, file))
        elif url and verdict:
            verdicts = record_verdicts(store, [draft_verdict(store, url, verdict_kind(verdict), name)])
        elif listing:
            verdicts = load_verdicts(store)
        else:
            return _show_queue(store, top, output, as_json)
    for each in verdicts:
        if as_json:
            echo_json(asdict(each))
        else:
            echo_line(*["Undone:"] * undo, each.kind.replace("_", "-"), each.url)
    return None


def _show_queue(store: Store, top: int, output: Path | None, as_json: bool) -> None:
    pages = pages_worth_labelling(store, top)
    names = {each.id: each.name for each in load_researchers(store, {page.researcher for page in pages})}
    header = ("verdict", "name", "probability", "identity", "url", "title", "researcher_id")
    queue = [
        (
            "",
            names.get(page.researcher, ""),
            round(page.probability, 2),
            round(page.identity, 2),
            page.url,
            page.title,
            page.researcher,
        )
        for page in pages
    ]
    if output:
        write_table(output, [header, *queue])
    elif as_json:
        for row in queue:
            echo_json(dict(zip(header[1:], row[1:], strict=True)))
    else:
        for _, name, probability, identity, url, title, _ in queue:
            echo_line(f"profile {probability:.2f}", f"theirs {identity:.2f}", name, url, title)
        if not queue:
            click.echo("No page is in doubt.")
