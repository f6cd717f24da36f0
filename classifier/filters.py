"""Load a profile filter by name or from a model file, and give a filter's model as a file's content."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from classifier.errors import InputError
from classifier.paper import EQUATIONS, PaperFilter
from classifier.scoring import Evidence, Lesson, ProfileFilter, Score, Tokens
from classifier.zoned import ZonedFilter

__all__ = [
    "DEFAULT_FILTER",
    "FILTER_NAMES",
    "Evidence",
    "Lesson",
    "ProfileFilter",
    "Score",
    "Tokens",
    "filter_name",
    "load_filter",
    "model_bytes",
]

DEFAULT_FILTER = "zoned"
SHIPPED_MODELS = Path(__file__).parent / "models"
MODEL_FORMAT = 1
MAX_MODEL_MB = 200


def _zoned(model: dict[str, Any]) -> ZonedFilter:
    weights, anchor = (
        {token: float(number) for token, number in numbers.items()}
        for numbers in (model["weights"], model.get("anchor", {}))
    )
    return ZonedFilter(float(model["prior"]), weights, anchor)


def _paper(model: dict[str, Any]) -> PaperFilter:
    profiles, others = int(model["profiles"]), int(model["others"])
    counts = {word: (p, n) for word, (p, n) in model["counts"].items()}
    if min(profiles, others) < 1 or not all(p >= 0 and n >= 0 and p + n for p, n in counts.values()):
        raise ValueError("impossible counts")
    return PaperFilter(profiles, others, counts)


_READERS: dict[str, Callable[[dict[str, Any]], ZonedFilter | PaperFilter]] = {
    "zoned": _zoned,
    "paper": _paper,
}
FILTER_NAMES = tuple(_READERS)


def filter_name(name: str | None) -> str:
    """Return the name if it is a filter's, or the default's if there is none."""
    if name and name not in FILTER_NAMES:
        raise InputError(f"Unknown profile filter {name!r}: choose {' or '.join(FILTER_NAMES)}")
    return name or DEFAULT_FILTER


def load_filter(
    name: str | None = None,
    model: Path | None = None,
    *,
    threshold: float | None = None,
    bias: float = 1,
    tokens_per_page: int = 50,
    equation: int | None = None,
) -> ProfileFilter:
    """Return a filter with its shipped model, or the filter whose model `train` wrote to `model`.

    `equation` is how the paper's filter chooses its tokens: 4 unless given.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError(f"The profile threshold must be from 0 to 1, not {threshold}")
    if not 0 < bias < math.inf:
        raise InputError(f"The profile bias must be a number above 0, not {bias}")
    if tokens_per_page < 1:
        raise InputError(f"The tokens per page must be 1 or more, not {tokens_per_page}")

    wanted = filter_name(name)
    loaded = _read(model or SHIPPED_MODELS / f"{wanted}.json")
    if name and loaded.name != name:
        raise InputError(f"{model}: a model of the {loaded.name} filter, not of the {name} filter")
    if equation is not None:
        if not isinstance(loaded, PaperFilter) or equation not in EQUATIONS:
            raise InputError("The equation must be 3, 4 or 5, and only the paper filter has one")
        loaded = replace(loaded, equation=equation)
    threshold = loaded.threshold if threshold is None else threshold
    return replace(loaded, threshold=threshold, bias=bias, tokens_per_page=tokens_per_page)


def model_bytes(profile_filter: ProfileFilter) -> bytes:
    """Return the content of a file that `load_filter` reads. The same model gives the same bytes."""
    content = {"filter": profile_filter.name, "format": MODEL_FORMAT, **profile_filter.model()}
    return orjson.dumps(content, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def _read(path: Path) -> ZonedFilter | PaperFilter:
    try:
        with path.open("rb") as file:
            content = orjson.loads(file.read(MAX_MODEL_MB * 1_000_000))
        if content["format"] > MODEL_FORMAT:
            raise InputError(f"{path}: a model from a newer release; upgrade researcher-crawler")
        return _READERS[content["filter"]](content)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not a model written by `researcher-crawler train`") from error
