"""`scrapy crawl`, with one line for bad input and an exit status that cron can trust."""

import argparse
import gc
import logging
import sys
from pathlib import Path
from typing import Any

from scrapy.commands import crawl
from scrapy.crawler import Crawler
from scrapy.exceptions import UsageError
from scrapy.settings import Settings

from classifier.errors import InputError
from researcher_crawler.exports.feed import FORMATS

INTERRUPTED = 130


def _feed(output: str) -> tuple[str, dict[str, str]]:
    name, _, stated = output.rpartition(":")
    return (name, {"format": stated}) if name and stated in (*FORMATS, "jl", "jsonlines") else (output, {})


def _set_log_levels(settings: Settings) -> None:
    level = str(settings["LOG_LEVEL"]).upper()
    if level not in logging.getLevelNamesMapping():
        raise UsageError(f"LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not {level}", print_help=False)
    # Otherwise Scrapy builds two debug records for every page, only for its handler to drop them.
    levels = {"scrapy": level} | settings.getdict("LOG_LEVELS")
    settings.setdict({"LOG_LEVEL": level, "LOG_LEVELS": levels}, priority="cmdline")


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        feeds = dict(map(_feed, opts.output or []))
        if taken := [name for name in feeds if Path(name).exists()]:
            raise UsageError(f"{taken[0]} exists, and a feed is never appended to: use -O", print_help=False)
        feeds |= dict(map(_feed, opts.overwrite_output or []))
        opts.output = opts.overwrite_output = None  # Scrapy's exporters are not used, and lack xlsx.
        super().process_options(args, opts)
        assert self.settings is not None
        self.settings.set("FEEDS", self.settings.getdict("FEEDS") | feeds, priority="cmdline")
        _set_log_levels(self.settings)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        process = self.crawler_process
        assert process is not None
        if len(args) != 1 or args[0] not in process.spider_loader.list():
            raise UsageError("Name one spider, such as researchers or profiles", print_help=False)
        # What is loaded by now lives to the end, and pages die young: looking for cycles among them took
        # a sixth of a crawl's time.
        gc.freeze()
        gc.set_threshold(50_000, 5, 10)
        crawler = process.create_crawler(args[0])
        crawling: Any = process.crawl(crawler, **opts.spargs)
        process.start()
        self.exitcode = _exit_status(crawler, crawling.exception() if crawling.done() else None)


def _exit_status(crawler: Crawler, error: BaseException | None) -> int:
    if isinstance(error, InputError):
        print(f"Error: {error}", file=sys.stderr)
        return 1
    if error:
        raise error
    run = getattr(crawler.spider, "run", None)
    if getattr(run, "state", "") in ("interrupted", "running"):
        return INTERRUPTED
    return int(bool(crawler.stats.get_value("finish_reason_error")))
