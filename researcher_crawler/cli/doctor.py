import os
from dataclasses import asdict

import click
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.utils.project import get_project_settings

from researcher_crawler.cli.options import echo_json, json_option, store_option
from researcher_crawler.spiders.doctor import DoctorSpider

COLOURS = {"ok": "green", "off": "yellow", "failed": "red"}


@click.command()
@click.option(
    "-s", "--set", "assignments", multiple=True, metavar="NAME=VALUE", help="A setting, as for a crawl."
)
@store_option
@json_option
def command(assignments: tuple[str, ...], store_uri: str | None, as_json: bool) -> None:
    """Make one small request to each source that is on, and try the store and the browser.

    A paid service charges one call for authors and one for pages. The exit status is 1 if anything failed.

    \b
    Example:
      researcher-crawler doctor -s SEARXNG_URL=http://localhost:8080
    """
    os.environ.setdefault("SCRAPY_SETTINGS_MODULE", "researcher_crawler.settings")
    settings = get_project_settings()
    settings.set("SPIDER_MODULES", [], priority="cmdline")  # The other spiders are slow to import.
    if store_uri:
        settings.set("STORE_URI", store_uri, priority="cmdline")
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not name or not equals:
            raise click.BadParameter("write it as NAME=VALUE", param_hint="-s")
        settings.set(name, value, priority="cmdline")
    process = AsyncCrawlerProcess(settings)
    crawler = process.create_crawler(DoctorSpider)
    crawling = process.crawl(crawler)
    process.start()
    crawling.result()  # A bad setting of a middleware raises here.
    assert isinstance(crawler.spider, DoctorSpider)
    checks = crawler.spider.checks
    if not any(check.subject == "store" for check in checks):
        raise click.ClickException("The checks were stopped before their end")
    width = max(len(check.subject) for check in checks)
    for check in checks:
        if as_json:
            echo_json(asdict(check))
        else:
            state = click.style(f"{check.state:6}", fg=COLOURS[check.state])
            click.echo(f"{state}  {check.subject:{width}}  {check.detail}")
    if any(check.state == "failed" for check in checks):
        raise SystemExit(1)
