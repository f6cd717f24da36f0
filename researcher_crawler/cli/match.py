from pathlib import Path

import click

from classifier.errors import InputError
from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.cli.reviewing import echo_match, members_option, papers_option, require_people
from researcher_crawler.exports.reviewers import credits, match_record
from researcher_crawler.library.manuscripts import Reading, read_all
from researcher_crawler.library.paper_lists import TABLE_SUFFIXES, read_paper_list, read_submissions
from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.roster import load_roster


def _read(path: Path) -> list[Reading]:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return list(read_all([path]))
    try:
        return [Reading(path, tuple(each.manuscript for each in read_submissions(path)))]
    except InputError as error:
        return [Reading(path, error=str(error))]


@click.command()
@click.argument("files", metavar="MANUSCRIPT...", nargs=-1, required=True, type=click.Path(path_type=Path))
@papers_option
@click.option(
    "--top", type=click.IntRange(1), default=10, show_default=True, help="People for each manuscript."
)
@members_option
@store_option
@json_option
def command(
    files: tuple[Path, ...],
    papers: Path | None,
    top: int,
    members_only: bool,
    store_uri: str | None,
    as_json: bool,
) -> None:
    """Rank people by their fit to each manuscript, with the reasons. Nothing leaves this machine.

    Conflicts play no part, so the authors themselves may come first; `panel` proposes reviewers.

    \b
        researcher-crawler match manuscript.pdf --papers proceedings.xlsx
    """
    readings = [reading for file in files for reading in _read(file)]
    for error in (errors := [reading.error for reading in readings if reading.error]):
        click.echo(f"Error: {error}", err=True)
    if manuscripts := [manuscript for reading in readings for manuscript in reading.manuscripts]:
        with open_store(store_uri) as store:
            pool = Pool(
                store,
                read_paper_list(papers) if papers else None,
                only=load_roster(store) if members_only else None,
            )
        require_people(pool, "run a crawl first")
    for manuscript in manuscripts:
        matches = pool.matcher.match(manuscript, top)
        if as_json:
            echo_json({"id": manuscript.id, "reviewers": list(map(match_record, matches))})
            continue
        echo_line(manuscript.id, manuscript.title)
        for rank, match in enumerate(matches, 1):
            echo_match(f"{rank:3}", match)
        for line in credits(matches) if matches else ["Nobody's papers have anything in common with it."]:
            echo_line(line)
    if errors:
        raise click.exceptions.Exit(1)
