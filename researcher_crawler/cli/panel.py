import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import click

from classifier.errors import InputError
from researcher_crawler.cli.options import echo_json, echo_line, json_option, parse_settings, store_option
from researcher_crawler.cli.reviewing import (
    FILE,
    check_outputs,
    echo_match,
    echo_note,
    language_option,
    members_option,
    papers_option,
    printable,
    require_people,
    write_bytes,
    years_option,
)
from researcher_crawler.crawling.launch import crawl_command
from researcher_crawler.exports.hotcrp import users_csv
from researcher_crawler.exports.reviewers import candidate_record, credits, describe, people_table, with_roles
from researcher_crawler.exports.sheets import write_table
from researcher_crawler.library.lists import split_keywords
from researcher_crawler.library.paper_lists import (
    Submission,
    read_paper_list,
    read_submissions,
    with_authors,
)
from researcher_crawler.reviewing.panels import (
    PANEL_SIZE,
    Candidate,
    Panel,
    Rules,
    are_close,
    choose_panel,
    shortlist,
)
from researcher_crawler.reviewing.pool import Pool, first_counted_year, known_texts
from researcher_crawler.reviewing.searches import Search, approved_searches
from researcher_crawler.reviewing.terms import propose_terms
from researcher_crawler.store.base import Store
from researcher_crawler.store.opening import open_store, resolve_uri
from researcher_crawler.store.roster import load_roster

NOTHING = "-"


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _ask(question: str, proposal: str) -> str:
    answer: str = click.prompt(f"{question} ({NOTHING} for none)", printable(proposal) or NOTHING, err=True)
    return "" if answer.strip() in (NOTHING, "－", "ー") else answer


def _byline(submission: Submission) -> str:
    return "、".join(f"{author.name} ({author.affiliation})" for author in submission.manuscript.authors)


def _with_authors(submission: Submission, *bylines: str) -> Submission:
    return replace(
        submission, manuscript=with_authors(submission.manuscript, bylines), authors_confirmed=True
    )


def _proposal(store: Store, submission: Submission) -> str:
    return "、".join(term.phrase for term in propose_terms(submission.manuscript, known_texts(store)))


def _interview(
    store: Store, submission: Submission, *, may_search: bool
) -> tuple[Submission, list[str], bool]:
    """Return the submission with its confirmed authors, the approved terms, and leave to send the names."""
    echo_note(submission.manuscript.title)
    submission = _with_authors(submission, _ask("Authors, as 氏名 (所属)、…", _byline(submission)))
    terms = split_keywords(_ask("Search terms", _proposal(store, submission))) if may_search else []
    if terms and not click.confirm(f"Send {'、'.join(terms)} to the search services?", err=True):
        terms = []
    question = "Send the authors' names too, to find their co-authors?"
    return submission, terms, bool(submission.manuscript.authors) and click.confirm(question, err=True)


def _crawl(searches: list[Search], given: dict[str, str], store_uri: str | None) -> bool:
    """Run each search in its own process, and tell whether all succeeded."""
    environment = os.environ | {"STORE_URI": resolve_uri(store_uri)}
    commands = [crawl_command(spider, arguments, own | given) for spider, arguments, own in searches]
    return not any([subprocess.call(each, env=environment, stdout=subprocess.DEVNULL) for each in commands])  # noqa: C419


def _warn_of_authors(submission: Submission) -> None:
    if not submission.manuscript.authors:
        echo_note(
            f"{submission.manuscript.id}: no authors are known, so one may be on the panel; give --author"
        )
    elif not submission.authors_confirmed:
        echo_note(f"Authors as read from the file: {_byline(submission)}. Confirm them with --author.")


def _echo_panel(panel: Panel, candidates: list[Candidate]) -> None:
    for role, candidate in with_roles(panel, candidates):
        is_chosen = role != "candidate"
        echo_match(f"{role:9}", candidate.match, reasons=is_chosen)
        standing = [
            f"seniority: {candidate.expert.seniority}",
            f"load: {candidate.load}",
            candidate.expert.email,
        ]
        lines = ["; ".join(filter(None, [*standing, candidate.status]))] if is_chosen else []
        if candidate.obstacles:
            reasons = ", ".join(candidate.obstacles).replace("student", candidate.expert.seniority)
            lines.append(f"held back: {reasons} {candidate.unavailable_until}")
        elif not is_chosen:
            close = [each.expert.name for each in panel.members if are_close(each.expert, candidate.expert)]
            lines += [f"of one group with {'、'.join(close)}"] * bool(close)
        checks = candidate.conflicts.checks.items()
        lines += [f"{name}: {describe(check)}" for name, check in checks if is_chosen or check.evidence]
        for line in lines:
            echo_line(" " * 15, line)
    for line in credits(candidate.match for candidate in candidates):
        echo_line(line)
    if to_ask := [each.expert.name for each in panel.members if each.status is None]:
        echo_line("Ask next:", "、".join(to_ask))


def _echo_record(submission: Submission, panel: Panel, candidates: list[Candidate]) -> None:
    groups = {"panel": panel.members, "alternates": panel.alternates, "candidates": candidates}
    echo_json(
        {"id": submission.manuscript.id}
        | {name: list(map(candidate_record, each)) for name, each in groups.items()}
    )


@click.command()
@click.argument("file", metavar="MANUSCRIPT", type=FILE)
@click.option("--number", help="Its number, as given to `invite`. [default: its id, or the file's name]")
@click.option(
    "--author", "authors", multiple=True, metavar="'NAME (AFFILIATION)'", help="Each of its authors."
)
@click.option("--search", multiple=True, metavar="TERM", help="Approve sending this term, and crawl for it.")
@click.option("--look-up-authors", "look_up", is_flag=True, help="Approve sending the authors' names.")
@click.option("--no-input", is_flag=True, help="Ask nothing, even on a terminal.")
@papers_option
@members_option
@click.option(
    "--size", type=click.IntRange(1, 10), default=PANEL_SIZE, show_default=True, help="Of the panel."
)
@years_option
@click.option(
    "--max-load",
    type=click.IntRange(1),
    default=Rules().max_load,
    show_default=True,
    help="Open reviews a person.",
)
@click.option("--students", is_flag=True, help="Allow students and likely students.")
@click.option("-O", "--output", type=FILE, help="Write the panel and its alternates (.csv or .xlsx).")
@language_option
@click.option("--hotcrp-users", type=FILE, help="Write the panel as HotCRP's user file.")
@click.option("-s", "--set", "settings", multiple=True, metavar="NAME=VALUE", help="A setting for the crawl.")
@store_option
@json_option
def command(
    file: Path,
    number: str | None,
    authors: tuple[str, ...],
    search: tuple[str, ...],
    look_up: bool,
    no_input: bool,
    papers: Path | None,
    members_only: bool,
    size: int,
    years: int,
    max_load: int,
    students: bool,
    output: Path | None,
    language: str,
    hotcrp_users: Path | None,
    settings: tuple[str, ...],
    store_uri: str | None,
    as_json: bool,
) -> None:
    """Propose independent reviewers for a manuscript, with alternates.

    On a terminal it asks you to confirm the authors and to approve what is sent. Otherwise, or when you give
    --author, --search or --look-up-authors, it asks nothing, and sends only what those options approve.

    \b
        researcher-crawler panel manuscript.pdf --number 2027-014
        researcher-crawler panel manuscript.pdf --author '山田太郎 (架空大学)' --search リランキング
    """
    submissions, terms = read_submissions(file), split_keywords("\n".join(search))
    if len(submissions) > 1 and (number or authors or terms or look_up or output or hotcrp_users):
        raise InputError(
            f"{file} holds {len(submissions)} manuscripts, and those options are for one; see `assign`"
        )
    if papers and terms:
        raise InputError("--search fills the store, and --papers takes the store's place; give one of them")
    given = parse_settings(settings)
    check_outputs(output, [hotcrp_users], [file, papers])
    listed = read_paper_list(papers) if papers else None
    first = _with_authors(submissions[0], *authors) if authors else submissions[0]
    first = replace(first, manuscript=replace(first.manuscript, id=number or first.manuscript.id))
    if look_up and not (first.authors_confirmed and first.manuscript.authors):
        raise InputError(
            "Name the authors with --author: names read from a page's layout are not sent unseen"
        )

    with open_store(store_uri) as store:
        if len(submissions) == 1 and _can_ask() and not (no_input or authors or terms or look_up):
            first, terms, look_up = _interview(store, first, may_search=not papers)
        elif len(submissions) == 1 and not (papers or terms):
            echo_note(
                f"No terms were sent. To find more people, approve some: --search '{_proposal(store, first)}'"
            )
        names = [author.name for author in first.manuscript.authors if look_up]
        searches = approved_searches(terms, names, first_counted_year(first.manuscript, years))
        is_complete = _crawl(searches, given, store_uri)
        pool = Pool(store, listed, only=load_roster(store) if members_only else None)
        require_people(pool, "search for some with --search")
        for submission in [first, *submissions[1:]]:
            _warn_of_authors(submission)
            candidates = shortlist(
                pool, submission, Rules(size, coauthor_years=years, max_load=max_load, students=students)
            )
            panel = choose_panel(candidates, size)
            if as_json:
                _echo_record(submission, panel, candidates)
            else:
                echo_line(submission.manuscript.id, submission.manuscript.title)
                _echo_panel(panel, candidates)
            if len(panel.members) < size:
                echo_note(f"{submission.manuscript.id}: only {len(panel.members)} of {size} reviewers found")
    if output:
        write_table(
            output, people_table(first.manuscript.id, first.manuscript.title, with_roles(panel), language)
        )
    if hotcrp_users:
        write_bytes(hotcrp_users, users_csv([each.expert for each in panel.members]))
    if not is_complete:
        raise InputError("A search failed, as told above, so the panel rests on what the store has")
