from pathlib import Path

import click

from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.cli.reviewing import (
    FILE,
    check_outputs,
    echo_note,
    language_option,
    papers_option,
    write_bytes,
    years_option,
)
from researcher_crawler.exports.hotcrp import assignments_csv, users_csv
from researcher_crawler.exports.reviewers import assignment_sheets, candidate_record
from researcher_crawler.exports.sheets import csv_bytes, xlsx_bytes
from researcher_crawler.library.paper_lists import read_paper_list, read_submissions
from researcher_crawler.library.rosters import read_members
from researcher_crawler.reviewing.assignment import Assignment, Slate, assign
from researcher_crawler.reviewing.panels import PANEL_SIZE
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.roster import load_roster


def _echo_slate(slate: Slate, as_json: bool) -> None:
    number = slate.submission.manuscript.id
    if as_json:
        groups = {"reviewers": slate.reviewers, "alternates": slate.alternates}
        people = {name: list(map(candidate_record, group)) for name, group in groups.items()}
        echo_json({"id": number, **people, "unfilled": slate.unfilled, "cause": slate.cause})
    else:
        echo_line(number, *(f"{each.expert.name} {each.match.fit:.2f}" for each in slate.reviewers))


def _summary(assignment: Assignment) -> list[str]:
    reviews = [each for slate in assignment.slates for each in slate.reviewers]
    loads = [each.papers for each in assignment.workloads if each.cap] or [0]
    mean_fit = sum(each.match.fit for each in reviews) / max(len(reviews), 1)
    lines = [f"{len(reviews)} reviews, {min(loads)} to {max(loads)} a member; mean fit {mean_fit:.2f}."]
    # A column under a header that we do not know is passed over, which these counts would show.
    members = sum(bool(each.member.conflicts) for each in assignment.workloads)
    papers = sum(bool(each.submission.conflicts) for each in assignment.slates)
    lines.append(f"Declared conflicts were read for {members} members and {papers} submissions.")
    submitted = (slate.submission.manuscript for slate in assignment.slates)
    if anonymous := [each.id for each in submitted if not each.authors]:
        lines.append(f"No authors were read for {'、'.join(anonymous)}, so one may review their own paper.")
    for test in ("institution", "coauthorship"):
        if unchecked := sum(each.conflicts.checks[test].outcome == "not checked" for each in reviews):
            lines.append(f"Not checked for want of data: {test}, in {unchecked} reviews.")
    if unknown := [each.member.name for each in assignment.workloads if each.cap and not each.is_known]:
        lines.append(f"No papers or keywords are known of {'、'.join(unknown)}, so their fit is 0.")
    gaps = (slate for slate in assignment.slates if slate.unfilled)
    return lines + [
        f"Unfilled: {each.submission.manuscript.id} lacks {each.unfilled} ({each.cause})." for each in gaps
    ]


@click.command()
@click.argument("submissions", type=FILE)
@click.argument("committee", type=FILE, required=False)
@papers_option
@click.option(
    "-k", "--per-paper", type=click.IntRange(1, 20), default=PANEL_SIZE, show_default=True, help="Reviewers."
)
@click.option(
    "--max-load", type=click.IntRange(1, 9999), help="Papers a member. [default: as few as will do]"
)
@years_option
@click.option("-O", "--output", type=FILE, help="Write the assignment (.xlsx; a .csv has its first sheet).")
@language_option
@click.option("--hotcrp-users", type=FILE, help="Write the committee as HotCRP's user file.")
@click.option("--hotcrp-assignments", type=FILE, help="Write HotCRP's assignment file.")
@store_option
@json_option
def command(
    submissions: Path,
    committee: Path | None,
    papers: Path | None,
    per_paper: int,
    max_load: int | None,
    years: int,
    output: Path | None,
    language: str,
    hotcrp_users: Path | None,
    hotcrp_assignments: Path | None,
    store_uri: str | None,
    as_json: bool,
) -> None:
    """Assign SUBMISSIONS to a COMMITTEE (both .csv or .xlsx), or to the roster. Nothing leaves this machine.

    \b
        researcher-crawler assign submissions.xlsx committee.xlsx --papers proceedings.bib -O assignment.xlsx
    """
    check_outputs(output, [hotcrp_users, hotcrp_assignments], [submissions, committee, papers])
    with open_store(store_uri) as store:
        assignment = assign(
            store,
            read_submissions(submissions, numbered=True),
            read_members(committee) if committee else load_roster(store),
            read_paper_list(papers) if papers else None,
            per_paper=per_paper,
            max_load=max_load,
            coauthor_years=years,
        )
    for slate in assignment.slates if as_json or not output else ():
        _echo_slate(slate, as_json)
    for line in _summary(assignment):
        echo_note(line)
    if output:
        sheets = assignment_sheets(assignment, language)
        write_bytes(
            output,
            xlsx_bytes(sheets)
            if output.suffix.lower() == ".xlsx"
            else csv_bytes(next(iter(sheets.values()))),
        )
    if hotcrp_users:
        write_bytes(
            hotcrp_users,
            users_csv([each.member for each in assignment.workloads if each.cap], committee=True),
        )
    if hotcrp_assignments:
        write_bytes(hotcrp_assignments, assignments_csv(assignment))
