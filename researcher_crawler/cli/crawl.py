import os

import click
from scrapy.cmdline import execute


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run `scrapy crawl` from any folder."""
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "researcher_crawler.settings")
    execute(["researcher-crawler", "crawl", *arguments])
