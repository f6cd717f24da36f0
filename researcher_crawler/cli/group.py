"""`researcher-crawler group`"""

from dataclasses import asdict
from pathlib import Path

import click

from researcher_crawler.cli.options import echo_json, json_option, store_option
from researcher_crawler.cli.reading import Papers, files_argument
from researcher_crawler.library import sharing
from researcher_crawler.library.collecting import add_papers
from researcher_crawler.store.group import SharedPaper
from researcher_crawler.store.opening import open_store

TITLES_SHOWN = 3

top_option = click.option(
    "--top", default=10, show_default=True, type=click.IntRange(1), help="How many to show."
)


def _facts(paper: SharedPaper) -> dict[str, object]:
    return {name: getattr(paper, name) for name in ("id", "title", "authors", "year", "doi", "url")}


def _cited(paper: SharedPaper) -> str:
    return f"{paper.title} ({paper.year})" if paper.year else paper.title


def _show(results: list[tuple[dict[str, object], str]], nothing: str, as_json: bool) -> None:
    """Print each result's record or its text, or say why there is none."""
    for record, text in results:
        if as_json:
            echo_json(record)
        else:
            click.echo(text)
    if not results:
        click.echo(nothing, err=True)


@click.group("group")
def command() -> None:
    """Share papers and keyword profiles in a group. Everybody who uses one store is one group.

    \b
    researcher-crawler group add 山田 papers/
    researcher-crawler group who 機械翻訳
    researcher-crawler group recommend 山田
    """


@command.command()
@click.argument("member")
@files_argument
@store_option
@json_option
def add(member: str, files: tuple[Path, ...], store_uri: str | None, as_json: bool) -> None:
    """Add papers, or folders of them, to a member's collection."""
    papers = Papers(files)
    with open_store(store_uri) as store:
        added = add_papers(store, member, (paper for _, paper in papers))
    _show(
        [(asdict(added), f"{added.member}: {added.new:,} added, {added.repeated:,} already there")],
        "",
        as_json,
    )
    papers.exit_if_any_failed()


@command.command()
@click.argument("member", required=False)
@top_option
@store_option
@json_option
def profiles(member: str | None, top: int, store_uri: str | None, as_json: bool) -> None:
    """Show every member's keywords, or one member's."""
    with open_store(store_uri) as store:
        found = sharing.profiles(store, member, top)
    results: list[tuple[dict[str, object], str]] = []
    for profile in found:
        phrases = [keyword.phrase for keyword in profile.keywords]
        weights = [round(keyword.weight, 4) for keyword in profile.keywords]
        record = {"member": profile.member, "papers": profile.papers, "keywords": phrases, "weights": weights}
        results.append((record, f"{profile.member} (papers: {profile.papers:,})\n  {', '.join(phrases)}"))
    _show(results, "The group has no members yet; start with `group add`.", as_json)


@command.command()
@click.argument("member")
@store_option
@json_option
def papers(member: str, store_uri: str | None, as_json: bool) -> None:
    """List a member's papers, with their ids."""
    with open_store(store_uri) as store:
        found = sharing.papers_of(store, member)
    _show([(_facts(paper), f"{paper.id}  {_cited(paper)}") for paper in found], "No papers.", as_json)


@command.command()
@click.argument("topic", nargs=-1, required=True)
@top_option
@store_option
@json_option
def who(topic: tuple[str, ...], top: int, store_uri: str | None, as_json: bool) -> None:
    """Find the members who care about a topic."""
    with open_store(store_uri) as store:
        found = sharing.who_cares(store, " ".join(topic), top)
    results: list[tuple[dict[str, object], str]] = []
    for interest in found:
        titles = [paper.title for paper in interest.papers]
        heading = f"{interest.member} (score {interest.score:.2f}, papers: {len(titles):,})"
        record = {"member": interest.member, "score": round(interest.score, 4), "papers": titles}
        results.append((record, "\n  ".join([heading, *titles[:TITLES_SHOWN]])))
    _show(results, "No member has a paper with that in its title or keywords.", as_json)


@command.command()
@click.argument("member")
@top_option
@store_option
@json_option
def recommend(member: str, top: int, store_uri: str | None, as_json: bool) -> None:
    """Recommend papers from the other members' collections."""
    with open_store(store_uri) as store:
        found = sharing.recommend(store, member, top)
    results = []
    for one in found:
        record = {"score": round(one.score, 4), "collected_by": one.collected_by, "because": one.because}
        why = f"from {', '.join(one.collected_by)}; on {', '.join(one.because)}"
        results.append((_facts(one.paper) | record, f"{one.score:.2f}  {_cited(one.paper)}\n      {why}"))
    _show(results, "The others have no paper that is close to this member's and new to them.", as_json)


@command.command()
@click.argument("member")
@click.argument("ids", nargs=-1, required=True)
@store_option
def remove(member: str, ids: tuple[str, ...], store_uri: str | None) -> None:
    """Take papers from a member's collection, by the ids that `group papers` shows."""
    with open_store(store_uri) as store:
        sharing.remove_papers(store, member, list(ids))
    click.echo(f"{member}: {len(set(ids)):,} removed")


@command.command()
@click.argument("member")
@click.confirmation_option(prompt="Remove this member and their collection?")
@store_option
def leave(member: str, store_uri: str | None) -> None:
    """Remove a member and their collection."""
    with open_store(store_uri) as store:
        count = sharing.remove_member(store, member)
    click.echo(f"{member} has left (papers: {count:,})")
