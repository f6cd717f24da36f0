"""`researcher-crawler keywords`"""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from classifier.errors import InputError
from classifier.keywords import METHODS, Keyword, keyword_profile
from classifier.keywords.matching import agreement
from classifier.keywords.matsuyama import ALPHA
from researcher_crawler.cli.options import echo_json, json_option
from researcher_crawler.cli.reading import Papers, files_argument
from researcher_crawler.files import read_text
from researcher_crawler.library.lines import tidy
from researcher_crawler.library.sections import split_keywords

FILE = click.Path(path_type=Path)


def _read_list(path: Path | None) -> list[str]:
    if path is None:
        return []
    phrases = [phrase for line in read_text(path, 1).splitlines() for phrase in split_keywords(line)]
    if not phrases:
        raise InputError(f"{path}: holds no keywords")
    return phrases


def _show(
    heading: str,
    about: dict[str, object],
    keywords: Sequence[Keyword],
    *,
    own: Sequence[str],
    fields: Sequence[str],
    as_json: bool,
) -> None:
    phrases = [keyword.phrase for keyword in keywords]
    measures = asdict(agreement(phrases, own, fields)) if own else {}
    if as_json:
        weights = [round(keyword.weight, 6) for keyword in keywords]
        echo_json({**about, "keywords": phrases, "weights": weights, **measures})
        return
    lines = [f"{rank:>3}  {found.weight:>7.4g}  {found.phrase}" for rank, found in enumerate(keywords, 1)]
    summary = [", ".join(f"{name} {value:.2f}" for name, value in measures.items())] if measures else []
    click.echo("\n".join([tidy(heading), *(lines or ["  No keywords found."]), *summary]))


@click.command("keywords")
@files_argument
@click.option("--each", is_flag=True, help="List each paper's keywords, not one profile of them all.")
@click.option(
    "--top", default=20, show_default=True, type=click.IntRange(1, 10_000), help="How many keywords."
)
@click.option(
    "--method",
    default="default",
    type=click.Choice(METHODS),
    help="paper is the method of Matsuyama et al.; tf counts single words.",
)
@click.option("--alpha", type=click.FloatRange(0, 1), help=f"The α of --method paper. [default: {ALPHA}]")
@click.option("--single-words", is_flag=True, help="With --method paper, join no words into phrases.")
@click.option(
    "--against", type=FILE, help="A person's own keywords, a line each: print precision and coverage."
)
@click.option("--fields", type=FILE, help="The names of that person's fields, which count for coverage.")
@json_option
def command(
    files: tuple[Path, ...],
    each: bool,
    top: int,
    method: str,
    alpha: float | None,
    single_words: bool,
    against: Path | None,
    fields: Path | None,
    as_json: bool,
) -> None:
    """Extract the keywords of papers: PDF, DOCX, text, BibTeX or JSON Lines files, or folders of them.

    \b
    researcher-crawler keywords my-papers/
    researcher-crawler keywords --each --top 10 manuscript.pdf
    """
    if method != "paper" and (alpha is not None or single_words):
        raise click.UsageError("--alpha and --single-words belong to --method paper")
    if fields and not against:
        raise click.UsageError("--fields needs --against")
    alpha = ALPHA if alpha is None else alpha
    extract = partial(keyword_profile, top=top, method=method, alpha=alpha, phrases=not single_words)
    show = partial(_show, own=_read_list(against), fields=_read_list(fields), as_json=as_json)
    papers = Papers(files)
    if each:
        for path, paper in papers:
            about: dict[str, object] = {"file": str(path), "id": paper.id, "title": paper.title}
            show(f"{path}: {paper.title}", about, extract([paper.document]))
    # A copy of a file is not a second paper.
    elif documents := list(dict.fromkeys(paper.document for _, paper in papers)):
        show(f"Papers: {len(documents):,}", {"papers": len(documents)}, extract(documents))
    papers.exit_if_any_failed()
