"""The files that -O or FEEDS name: checked before a crawl, and replaced whole after it."""

import sys
from collections.abc import Sequence
from pathlib import Path

from scrapy.settings import BaseSettings
from w3lib.url import file_uri_to_path

from classifier.errors import InputError
from researcher_crawler.exports.feed import LANGUAGES, feed_bytes, format_of, record
from researcher_crawler.exports.files import check_writable, replacing
from researcher_crawler.store.rows import Row

STANDARD_OUTPUT = Path("-")


def _path(uri: str) -> Path:
    if uri.startswith("file:"):
        return Path(file_uri_to_path(uri))
    if "://" in uri:
        raise InputError(f"A feed is a local file, not {uri.partition('://')[0]}://…")
    return STANDARD_OUTPUT if uri == "stdout:" else Path(uri).expanduser()


class Feeds:
    def __init__(self, settings: BaseSettings) -> None:
        self._language = settings["FEED_LANGUAGE"]
        if self._language not in LANGUAGES:
            raise InputError(f"FEED_LANGUAGE must be en or ja, not {self._language!r}")
        self._formats: dict[Path, str] = {}
        for uri, options in settings.getdict("FEEDS").items():
            path = _path(str(uri))
            self._formats[path] = format_of(path, options.get("format", ""))
            if path != STANDARD_OUTPUT:
                check_writable(path)

    def any_exist(self) -> bool:
        return any(path.is_file() for path in self._formats)

    def write(self, rows: Sequence[Row]) -> None:
        for path, file_format in self._formats.items():
            content = feed_bytes(map(record, rows), file_format, self._language)
            if path == STANDARD_OUTPUT:
                sys.stdout.buffer.write(content)
                continue
            try:
                with replacing(path) as file:
                    file.write(content)
            except InputError as error:
                raise InputError(f"{error}. The results are stored: run the same command again.") from error
