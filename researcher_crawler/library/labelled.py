"""Read saved pages, and lists of them with labels."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson
from w3lib.encoding import html_to_unicode

from classifier.errors import InputError
from classifier.page import strip_html
from classifier.scoring import Example
from researcher_crawler.files import read_bytes, read_text

MAX_PAGE_MB = 50
# How PDF, Office, image and single-file web archives (.mhtml, .webarchive) begin.
_NOT_HTML = (
    b"%PDF-",
    b"PK\3\4",
    b"\xd0\xcf\x11\xe0",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"From: <Saved",
    b"bplist",
)
LABELS = {"profile": True, "other": False}


def read_page(path: Path) -> str:
    """Return a saved page's HTML, decoded as a browser would."""
    body = read_bytes(path, MAX_PAGE_MB)
    if body.startswith(_NOT_HTML):
        raise InputError(f"{path}: not an HTML file; save the page from the browser as HTML")
    return html_to_unicode(None, body)[1]


def read_labelled(*lists: Path) -> list[Example]:
    """Return the pages that JSON Lines files list.

    A line has `file` (relative to the list) and `label` ("profile" or "other"), and may have `url`, `site`
    and `kind`.
    """
    return [example for path in lists for example in _examples(path)]


def _examples(path: Path) -> list[Example]:
    examples = []
    # Not splitlines(): JSON lets U+2028 stand inside a string. Joined files keep their byte order marks.
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path).replace("\ufeff", "")), 1):
        try:
            examples += [_example(orjson.loads(line), path.parent)] if line.strip() else []
        except orjson.JSONDecodeError as error:
            raise InputError(f"{path}, line {number}: not one whole JSON object") from error
        except (InputError, ValueError) as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    if not examples:
        raise InputError(f"{path}: lists no pages")
    return examples


def _example(row: Any, folder: Path) -> Example:
    if not isinstance(row, dict) or not isinstance(row.get("file"), str):
        raise InputError('needs a "file"')
    label = str(row.get("label")).strip().lower()
    if label not in LABELS:
        raise InputError(f'"label" must be "profile" or "other", not {row.get("label")!r}')
    url = str(row.get("url") or "")
    return Example(
        page=strip_html(read_page(folder / row["file"].replace("\\", "/"))),
        url=url,
        is_profile=LABELS[label],
        site=str(row.get("site") or urlsplit(url).hostname or row["file"]),
        file=row["file"],
        kind=str(row.get("kind") or label),
        names=tuple(str(row[key]) for key in ("subject", "subject_latin", "site_owner") if row.get(key)),
    )
