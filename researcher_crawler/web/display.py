"""Small pure helpers that the templates call."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from urllib.parse import unquote, urlencode

from classifier.filters import Evidence
from researcher_crawler.sources import Credit, credit

YEARS_CHARTED = 10
# The first that a failure's text matches names the advice for it in words.toml.
ADVICE = {
    "offline": "cannot reach",
    "blocked": "(?i)captcha|challenge|block|too many requests|access was refused",
    "quota": "(?i)quota|_KEY|_APPID",
    "store": "^The store",
    "setting": "^[A-Z]+_[A-Z_]+",
    "fault": "^A fault in",
}


def is_web_address(url: str) -> bool:
    """Only these become links: a crawled `javascript:` address must stay text."""
    return bool(re.match(r"https?://[^/\s]", url, re.IGNORECASE))


def short_address(url: str) -> str:
    readable = unquote(url)
    # Escapes may hide another encoding, or marks that would show the address backwards.
    shown = readable if readable.isprintable() and "\ufffd" not in readable else url
    return re.sub(r"^https?://(?:www\.)?|/(?:index\.html?)?$", "", shown)


def address(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given)}" if given else path


def local_time(stored: str) -> str:
    return datetime.fromisoformat(stored).astimezone().strftime("%Y-%m-%d %H:%M")


def percent(probability: float) -> str:
    """A model is never certain, and rounding should not say that it is."""
    return f"{min(max(round(probability * 100), 1), 99)}%"


def papers_a_year(years: Iterable[int | None]) -> dict[int, int]:
    counts, this_year = Counter(years), datetime.now(UTC).year
    return {year: counts[year] for year in range(this_year - YEARS_CHARTED + 1, this_year + 1)}


def credits_for(sources: Iterable[str]) -> list[Credit]:
    return [owed for source in sorted(set(sources)) if (owed := credit(source))]


def advice_for(failure: str) -> str:
    return next((name for name, sign in ADVICE.items() if re.search(sign, failure)), "other")


def deciding_words(evidence: Iterable[Evidence]) -> dict[str, float]:
    """Return each word's weight over all the zones in which it counted, strongest first."""
    weights: dict[str, float] = defaultdict(float)
    for each in evidence:
        if word := each.word.strip():
            weights[word.lower()] += each.weight
    return dict(sorted(weights.items(), key=lambda item: -abs(item[1])))


def highlighted(text: str, weights: dict[str, float]) -> Sequence[tuple[str, float]]:
    """Cut a text into pieces, each with its weight: 0 for all but the deciding words."""
    if not weights:
        return [(text, 0)]
    choices = (
        rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() else re.escape(word)
        for word in sorted(weights, key=len, reverse=True)
    )
    pieces = re.split(f"({'|'.join(choices)})", text, flags=re.IGNORECASE)
    return [(piece, weights.get(piece.lower(), 0) if place % 2 else 0) for place, piece in enumerate(pieces)]
