"""Read the values in a reply. A value of the wrong kind raises, and so never passes as an empty one."""

import html
import re
from typing import Any

import orjson
from selectolax.lexbor import LexborNode

from researcher_crawler.sources.base import Reply

_INLINE_TAG = re.compile(r"</?(?:i|b|u|em|strong|su[bp]|span|p|br|sc|italic|jats:\w+)\b[^<>]{0,200}>", re.I)
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")


def json_object(reply: Reply) -> dict[str, Any]:
    try:
        data = orjson.loads(reply.body)
    except orjson.JSONDecodeError:
        raise ValueError("not JSON") from None
    if not isinstance(data, dict):
        raise ValueError("not a JSON object")
    return data


def rows(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError("no list of results")
    return value


def line(value: str | None) -> str:
    """Return text on one line, without the inline markup that titles and abstracts carry."""
    if value is None:
        return ""
    if "<" in value or "&" in value:
        value = _INLINE_TAG.sub("", html.unescape(value))
    return " ".join(value.split())


def text_of(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def year_in(date: object) -> int | None:
    """Return the year that a date, or a range of years, starts with."""
    found = _YEAR.match(str(date).strip())
    return int(found[0]) if found else None


def plain_words(text: str) -> str:
    """Return words without the marks that a search engine would take for operators."""
    return " ".join(word for part in re.split(r'[\s"!:<>|\\*]+', text) if (word := part.lstrip("-+")))
