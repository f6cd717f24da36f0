"""What a source is: it describes calls, reads replies, and states its limits."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

from w3lib.encoding import html_to_unicode

from classifier.errors import InputError
from researcher_crawler.people.records import Link, Paper, Person

Item = TypeVar("Item")
Settings = Mapping[Any, Any]
Years = tuple[int | None, int | None]


class SourceError(Exception):
    """A question got no trustworthy answer. The message is one line: the cause, and what to do."""


class Busy(SourceError):
    """The same call may work in a moment."""


class Blocked(Busy):
    """The service wants us to slow down; the same call may work after a long rest."""


class Refused(SourceError):
    """No call will work in this run: a bad key, no credit."""


class Credit(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class Call:
    """A request, as a source describes it."""

    url: str
    params: Mapping[str, Any] = field(default_factory=dict)  # a value of None is left out
    send_as: Literal["query", "form", "json"] = "query"
    headers: Mapping[str, str] = field(default_factory=dict)
    memo: Any = None  # what the parser must remember of the page before

    def but(self, **params: object) -> Self:
        return replace(self, params={**self.params, **params})


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int = 200
    content_type: str | None = None
    location: str = ""

    @property
    def text(self) -> str:
        return html_to_unicode(self.content_type, self.body)[1]


@dataclass(frozen=True)
class Batch(Generic[Item]):
    """One page of results."""

    items: list[Item]
    next: Call | None = None
    total: int | None = None  # of all pages, where the service counts exactly


@dataclass(frozen=True)
class Query:
    """A search for papers, on a keyword or by an author."""

    words: str
    years: Years = (None, None)
    by_author: bool = False
    authors_wanted: int = 0  # wider searches are left out once so many authors stand out; 0 makes them all
    limit: int = 1000


def names_in(settings: Settings, name: str) -> list[str]:
    """Return a setting that is a list, or text with commas, in lower case."""
    value = settings.get(name) or ""
    parts = re.split(r"[,，、\s]+", value) if isinstance(value, str) else value
    return list(dict.fromkeys(part.lower() for part in parts if part))


def count_in(settings: Settings, name: str, default: int, least: int = 1) -> int:
    value = settings.get(name)
    if value is None or value == "":
        return default
    if not re.fullmatch(r"\d{1,9}", str(value)) or int(value) < least:
        raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}")
    return int(value)


def address_in(settings: Settings, name: str, default: str) -> str:
    url = str(settings.get(name) or default).strip().rstrip("/")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    # The value is not repeated in the message, since it may hold a password or a key.
    if not sound or re.search(r"[@?#\s]", url):
        raise InputError(f"{name} must be like https://host or http://host:8080, with no password or query")
    return url


class Source:
    """A service. Subclass AuthorSource, PageSource or both; the constructor raises InputError."""

    name: ClassVar[str]  # as written in AUTHOR_SOURCES and PAGE_SOURCES
    title: ClassVar[str]  # as written in messages
    precedence: ClassVar[int] = 50  # the lower is asked first, unless the operator gives an order
    default_url: ClassVar[str] = ""
    url_setting: ClassVar[str] = ""
    key_variable: ClassVar[str] = ""
    needs_key: ClassVar[bool] = False
    paid: ClassVar[bool] = False
    is_api: ClassVar[bool] = True  # a documented API is called on its own terms, not those of robots.txt
    needs_browser: ClassVar[bool] = False
    hosts: ClassVar[tuple[str, ...]] = ()  # its real ones, whatever address the operator gives
    delay: ClassVar[float] = 1  # seconds between requests to each of those
    calls_at_once: ClassVar[int] = 1
    credit: ClassVar[Credit | None] = None
    may_keep_records: ClassVar[bool] = True

    def __init__(self, settings: Settings, key: str = "") -> None:
        self.key = key
        self.url = address_in(settings, self.url_setting, self.default_url) if self.url_setting else ""

    @classmethod
    def is_on_by_default(cls, settings: Settings, key: str) -> bool:
        return bool(key) or not cls.needs_key

    def options(self) -> list[object]:
        """Return whatever changes this source's answers, so that older ones are not taken for fresh."""
        return [self.url]

    def check_status(self, reply: Reply) -> None:
        """Raise what an HTTP status means. Extend it where a service has meanings of its own."""
        status = reply.status
        if status == 429:
            raise Blocked("too many requests (HTTP 429); run again later, or raise DOWNLOAD_DELAY")
        if status >= 500 or status in (202, 408):
            raise Busy(f"the service is in trouble (HTTP {status}); run again later")
        if status in (401, 403) and self.key:
            raise Refused(f"the key was not accepted (HTTP {status}); check {self.key_variable}")
        if status in (401, 403):
            raise Refused(f"access was refused (HTTP {status}); run again later, or use another source")
        if 300 <= status < 400:
            target = re.split(r"[?#]", reply.location)[0][:100]
            raise SourceError(f"redirected to {target!r}, which is not followed; check {self.url_setting}")
        if status != 200:
            raise SourceError(f"the request was not understood (HTTP {status}); check {self.url_setting}")


class AuthorSource(Source, ABC):
    """A source of papers, and so of their authors."""

    papers_per_keyword: ClassVar[int] = 1000
    index: ClassVar[str] = ""  # sources that are ways into one index stand in for each other

    def cannot_answer(self, query: Query) -> str:
        """Return why this source is of no use for the query, or "" if it is."""
        return ""

    def sample_query(self) -> Query:
        """Return a small query that must have hits, for `doctor`."""
        return Query("画像認識", limit=5)

    def held_papers(self, query: Query) -> list[Paper]:
        """Return the papers that need no request."""
        return []

    @abstractmethod
    def paper_calls(self, query: Query) -> list[Call]:
        """Return the first call of each search to make, the most precise search first."""

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        """Return the papers in a reply. A source that gives a call defines this."""
        raise NotImplementedError

    def details_call(self, url: str) -> Call | None:
        """Return the call for the public page that says more of the paper listed at `url`."""
        return None

    def parse_details(self, reply: Reply, call: Call) -> Paper:
        """Return what that page says. A source that gives a `details_call` defines this."""
        raise NotImplementedError


class PageSource(Source, ABC):
    """A source of links to pages about a person: a WebSearch or a Directory."""

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        """Return the links in a reply. A source that gives a call defines this."""
        raise NotImplementedError


class WebSearch(PageSource):
    @abstractmethod
    def search_call(self, words: str) -> Call: ...


class Directory(PageSource):
    """A source that goes by a person's ids, and so never confuses namesakes."""

    sample_person: ClassVar[Person] = Person("")  # for `doctor`

    def held_links(self, person: Person) -> list[Link]:
        """Return the links that need no request."""
        return []

    def lookup_call(self, person: Person) -> Call | None:
        return None
