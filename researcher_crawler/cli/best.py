from dataclasses import asdict

import click

from classifier.errors import InputError
from researcher_crawler.cli.options import echo_json, echo_line, json_option, store_option
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import pages_of
from researcher_crawler.store.researchers import load_researchers, researchers_named
from researcher_crawler.store.rows import placed


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option(
    "--top", type=click.IntRange(1), default=5, show_default=True, help="Pages for each researcher."
)
@store_option
@json_option
def command(name: tuple[str, ...], top: int, store_uri: str | None, as_json: bool) -> None:
    """Show the best pages of the researcher called NAME, or of each researcher of a keyword.

    \b
        researcher-crawler best 山田太郎
    """
    wanted = " ".join(name)
    with open_store(store_uri) as store:
        researchers = researchers_named(store, wanted) or load_researchers(store, [wanted])
        researchers = researchers or [each for *_, each in placed(store, load_listings(store, [wanted]))]
        if not researchers:
            raise InputError(f"The store has no researcher or keyword called {wanted}")
        for researcher in researchers:
            if not as_json:
                echo_line(researcher.name, researcher.affiliation, f"({researcher.status.replace('_', ' ')})")
            for page in pages_of(store, researcher.id, top):
                if as_json:
                    echo_json({"name": researcher.name, "status": researcher.status, **asdict(page)})
                else:
                    scores = f"profile {page.probability:.2f}  theirs {page.identity:.2f}"
                    echo_line(
                        f"{page.rank:3}",
                        scores,
                        page.url,
                        f"[{page.verdict}]" * bool(page.verdict),
                        page.title,
                    )
