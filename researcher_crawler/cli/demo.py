import subprocess
import sys
import tempfile
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from researcher_crawler.crawling.launch import crawl_command
from researcher_crawler.demo.server import serving_demo
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.rows import rows


@click.command()
@click.option("-O", "--output", type=click.Path(path_type=Path), help="Also write the feed to this file.")
@click.option(
    "--store", "store_uri", metavar="URI", help="Keep the results there. [default: a temporary store]"
)
@click.option("--serve", is_flag=True, help="Then open the editor's desk on that web, until Ctrl-C.")
@click.option("--port", type=click.IntRange(0, 65535), help="The desk's port.")
def command(output: Path | None, store_uri: str | None, serve: bool, port: int | None) -> None:
    """Crawl a fictional web on this machine, with the real spider and pipelines. Your store is untouched."""
    with serving_demo() as demo, tempfile.TemporaryDirectory() as folder:
        store_uri = store_uri or f"sqlite:///{Path(folder) / 'demo.db'}"
        keywords = demo.web.keywords
        crawl = crawl_command(
            "researchers", {"keyword": "、".join(keywords)}, demo.settings | {"STORE_URI": store_uri}
        )
        if status := subprocess.call(crawl + ([f"-O{output}"] if output else [])):
            sys.exit(status)
        table = Table(
            "keyword",
            "rank",
            "name",
            "affiliation",
            "position",
            "page",
            title="Fictional researchers",
            box=None,
        )
        with open_store(store_uri) as store:
            for row in rows(store, load_listings(store, keywords)):
                page = row.profile_url.removeprefix(demo.url) or f"({row.status.replace('_', ' ')})"
                table.add_row(row.keyword, str(row.rank), row.name, row.affiliation, row.position, page)
        Console(markup=False, width=None if sys.stdout.isatty() else 120).print(table)
        if serve:
            # The web server is slow to import.
            from researcher_crawler.cli.serve import attend
            from researcher_crawler.web.server import serving_desk

            with serving_desk(store_uri, demo.settings, port=port, demo_keywords=keywords) as serving:
                attend(serving.url, browser=None)
