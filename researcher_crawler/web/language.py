"""Japanese and English. The words are in catalogues/."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "ja")  # in the order of each pair in words.toml
COOKIE = "desk_language"
LONGEST_TRANSLATED = 400


def catalogue(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("catalogues", f"{name}.toml").read_text("utf-8"))


@cache
def words(language: str) -> dict[str, str]:
    """Return the interface's texts by "section.key"."""
    return {
        f"{section}.{key}": pair[LANGUAGES.index(language)]
        for section, entries in catalogue("words").items()
        for key, pair in entries.items()
    }


def preferred_language(cookie: str | None, accept_language: str) -> str:
    # Browsers list the languages in order of preference.
    offered = [cookie, *(each.strip()[:2].lower() for each in accept_language.split(","))]
    return next((each for each in offered if each in LANGUAGES), "en")


@cache
def _japanese_messages() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile("(.*?)".join(map(re.escape, english.split("{}")))), japanese)
        for english, japanese in catalogue("messages").items()
    ]


def translated(message: str, language: str) -> str:
    """Return a message of the library, which speaks English, in Japanese if that is wanted and we have it."""
    if language == "ja" and len(message) <= LONGEST_TRANSLATED:
        for pattern, japanese in _japanese_messages():
            if match := pattern.fullmatch(message):
                return japanese.format(*(translated(part, language) for part in match.groups()))
    return message
