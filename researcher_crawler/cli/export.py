from datetime import UTC, datetime
from pathlib import Path

import click

from classifier.errors import InputError
from researcher_crawler.cli.options import store_option
from researcher_crawler.exports.feed import COLUMNS, LANGUAGES, feed_bytes, format_of, record
from researcher_crawler.exports.files import replacing
from researcher_crawler.library.lists import read_keywords, split_keywords
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.rows import changed_rows, rows
from researcher_crawler.store.runs import changes_begin


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("-O", "-o", "--output", type=click.Path(path_type=Path), help="The same as FILE.")
@click.option("--keyword", "typed", multiple=True, help="Only this keyword; may be repeated.")
@click.option(
    "--keywords", "listed", type=click.Path(path_type=Path), help="Only those of a list, in its order."
)
@click.option("--changes", is_flag=True, help="Only what the last run found new or changed.")
@click.option("--since", type=click.DateTime(), help="Only what is new or changed since this date.")
@click.option(
    "--language", type=click.Choice(LANGUAGES), default="en", show_default=True, help="Of the headers."
)
@store_option
def command(
    file: Path | None,
    output: Path | None,
    typed: tuple[str, ...],
    listed: Path | None,
    changes: bool,
    since: datetime | None,
    language: str,
    store_uri: str | None,
) -> None:
    """Write the feed's rows from the store to FILE (.csv, .xlsx, .json or .jsonl), or as CSV to the screen.

    \b
        researcher-crawler export reviewers.xlsx --language ja
    """
    path = file or output
    file_format = format_of(path) if path else "csv"
    keywords = list(
        dict.fromkeys(split_keywords("\n".join(typed)) + (read_keywords(listed) if listed else []))
    )
    with open_store(store_uri) as store:
        listings = load_listings(store, keywords or None)
        if missing := sorted(set(keywords) - {listing.id for listing in listings}):
            raise InputError(f"No crawl has stored {'、'.join(missing[:5])}")
        if not listings:
            raise InputError("The store is empty: run a crawl first, or name another with --store")
        if changes or since:
            start = since.astimezone(UTC).isoformat() if since else changes_begin(store)
            changed = (record(row) | {"change": what} for row, what in changed_rows(store, listings, start))
            content = feed_bytes(changed, file_format, language, [*COLUMNS, "change"])
        else:
            content = feed_bytes(map(record, rows(store, listings)), file_format, language)
    if path:
        with replacing(path) as target:
            target.write(content)
    else:
        click.echo(content, nl=False)
