"""Find the sources in this folder, and choose among them by the settings."""

import pkgutil
import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from classifier.errors import InputError
from researcher_crawler.sources.base import AuthorSource, Credit, PageSource, Settings, Source, names_in


@cache
def known_sources() -> dict[str, type[Source]]:
    """Return every class in this folder that is a Source with a name, in order of precedence."""
    found = {
        member
        for module in pkgutil.iter_modules([str(Path(__file__).parent)])
        for member in vars(import_module(f"{__package__}.{module.name}")).values()
        if isinstance(member, type) and issubclass(member, Source) and "name" in vars(member)
    }
    return {kind.name: kind for kind in sorted(found, key=lambda kind: (kind.precedence, kind.name))}


def credit(source_name: str) -> Credit | None:
    """Return the credit to show wherever this source's data is shown."""
    return known_sources().get(source_name, Source).credit


def may_keep_records(source_name: str) -> bool:
    """Say whether this source's records (titles, abstracts, author lists) may outlast the run."""
    return known_sources().get(source_name, Source).may_keep_records


def _key(kind: type[Source], environment: Mapping[str, str]) -> str:
    return environment.get(kind.key_variable, "").strip() if kind.key_variable else ""


def _chosen(setting: str, role: type, settings: Settings, environment: Mapping[str, str]) -> list[str]:
    offered = {name: kind for name, kind in known_sources().items() if issubclass(kind, role)}
    named = names_in(settings, setting)
    for name in named:
        if name not in offered:
            raise InputError(f"{setting}: no source {name!r}; choose from {', '.join(offered)}")
    return named or [
        n for n, kind in offered.items() if kind.is_on_by_default(settings, _key(kind, environment))
    ]


def _make(kind: type[Source], settings: Settings, environment: Mapping[str, str]) -> Source:
    key = _key(kind, environment)
    if kind.needs_key and not key:
        raise InputError(f"{kind.title} needs its key in the environment variable {kind.key_variable}")
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError(f"{kind.key_variable} holds a space or a character that no key has; copy it again")
    return kind(settings, key)


def choose_sources(
    settings: Settings, environment: Mapping[str, str]
) -> tuple[list[AuthorSource], list[PageSource]]:
    """Return the author sources and the page sources that are on, each in the order of asking."""
    for kind in known_sources().values():
        if kind.key_variable and settings.get(kind.key_variable):
            raise InputError(f"Put {kind.key_variable} in the environment: others can read a command line")
    authors = _chosen("AUTHOR_SOURCES", AuthorSource, settings, environment)
    pages = _chosen("PAGE_SOURCES", PageSource, settings, environment)
    # A service in both lists is one object, so that a spent quota is found out once.
    made: dict[str, Any] = {
        name: _make(known_sources()[name], settings, environment) for name in dict.fromkeys(authors + pages)
    }
    return [made[name] for name in authors], [made[name] for name in pages]
