"""The settings of a crawl, read once and checked before anything is fetched."""

import difflib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from scrapy.settings import BaseSettings, default_settings

from classifier.errors import InputError
from classifier.filters import ProfileFilter, load_filter
from researcher_crawler import settings as our_settings
from researcher_crawler.sources.choice import known_sources


def number(settings: BaseSettings, name: str, lowest: float, highest: float = math.inf) -> float:
    try:
        value = float(settings[name])
    except (TypeError, ValueError):
        value = math.nan
    if not (lowest <= value <= highest and math.isfinite(value)):
        bounds = f"from {lowest:g} to {highest:g}" if highest < math.inf else f"of {lowest:g} or more"
        raise InputError(f"{name} must be a number {bounds}, not {settings[name]!r}")
    return value


def whole_number(settings: BaseSettings, name: str, lowest: int, highest: float = math.inf) -> int:
    value = number(settings, name, lowest, highest)
    if not value.is_integer():
        raise InputError(f"{name} must be a whole number, not {settings[name]!r}")
    return int(value)


def switch(settings: BaseSettings, name: str) -> bool:
    try:
        return settings.getbool(name)
    except ValueError as error:
        raise InputError(f"{name} must be True or False, not {settings[name]!r}") from error


def _check_spelling(settings: BaseSettings) -> None:
    """Scrapy passes over a setting that it does not know, so a slip would leave the default in force."""
    ours = {*dir(our_settings), *(source.url_setting for source in known_sources().values())}
    for name in map(str, settings.keys() - ours - set(dir(default_settings))):
        if meant := difflib.get_close_matches(name.upper(), ours, n=1, cutoff=0.9):
            raise InputError(f"There is no setting {name}; did you mean {meant[0]}?")


def _is_set(settings: BaseSettings, name: str) -> bool:
    return settings[name] not in (None, "")


def _years(settings: BaseSettings) -> tuple[int | None, int | None]:
    first, last = (
        whole_number(settings, name, 1800, 2200) if _is_set(settings, name) else None
        for name in ("YEAR_FROM", "YEAR_TO")
    )
    if first and last and first > last:
        raise InputError(f"YEAR_FROM ({first}) is after YEAR_TO ({last})")
    return first, last


@dataclass(frozen=True)
class Options:
    authors_per_keyword: int
    links_per_author: int
    profiles_per_author: int
    fetch_all_links: bool
    ranking: Literal["relevant", "count"]
    japanese_only: bool
    years: tuple[int | None, int | None]
    fresh_days: float
    search_again_days: float
    page_text_days: float
    filter_name: str | None
    model: Path | None
    threshold: float | None
    bias: float
    tokens_per_page: int

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        _check_spelling(settings)
        # Scrapy reads these itself, and would answer a slip with a traceback.
        number(settings, "DOWNLOAD_TIMEOUT", 0.1, 3600)
        for name in ("DOWNLOAD_DELAY", "LONGEST_WAIT"):
            number(settings, name, 0, 3600)
        for name in ("ROBOTSTXT_OBEY", "RENDER_PAGES"):
            switch(settings, name)
        if settings["AUTHOR_RANKING"] not in ("relevant", "count"):
            raise InputError(f"AUTHOR_RANKING must be relevant or count, not {settings['AUTHOR_RANKING']!r}")
        if (profiles := whole_number(settings, "PROFILES_PER_AUTHOR", -1)) == 0:
            raise InputError("PROFILES_PER_AUTHOR must be 1 or more, or -1 for all")
        return cls(
            authors_per_keyword=whole_number(settings, "AUTHORS_PER_KEYWORD", 1, 500),
            links_per_author=whole_number(settings, "LINKS_PER_AUTHOR", 1, 500),
            profiles_per_author=profiles,
            fetch_all_links=switch(settings, "FETCH_ALL_LINKS"),
            ranking=settings["AUTHOR_RANKING"],
            japanese_only=switch(settings, "JAPANESE_AUTHORS_ONLY"),
            years=_years(settings),
            fresh_days=number(settings, "FRESH_DAYS", 0, 36_500),
            search_again_days=number(settings, "SEARCH_AGAIN_DAYS", 0, 36_500),
            page_text_days=number(settings, "PAGE_TEXT_DAYS", 0, 36_500),
            filter_name=settings["PROFILE_FILTER"] or None,
            model=Path(settings["PROFILE_MODEL"]) if settings["PROFILE_MODEL"] else None,
            threshold=number(settings, "PROFILE_THRESHOLD", 0, 1)
            if _is_set(settings, "PROFILE_THRESHOLD")
            else None,
            bias=number(settings, "PROFILE_BIAS", 0.001, 1000),
            tokens_per_page=whole_number(settings, "TOKENS_PER_PAGE", 1, 100_000),
        )

    def load_filter(self) -> ProfileFilter:
        return load_filter(
            self.filter_name,
            self.model,
            threshold=self.threshold,
            bias=self.bias,
            tokens_per_page=self.tokens_per_page,
        )
