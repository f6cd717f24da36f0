"""Count what a crawl has done, and put it in words."""

from collections.abc import Callable
from dataclasses import dataclass, field

from researcher_crawler.store.researchers import Researcher
from researcher_crawler.store.runs import Run

STATUS_WORDS = {
    "found": "found",
    "unsure": "unsure",
    "not_found": "not found",
    "not_searched": "not searched",
}
LINES_SHOWN = 10


@dataclass
class Tally:
    run: Run
    on_result: Callable[[Researcher], None] | None = None
    anything_succeeded: bool = False
    _statuses: dict[str, str] = field(default_factory=dict)
    _failed_for: dict[str, list[str]] = field(default_factory=dict)

    def skip(self, cause: str) -> None:
        self.run.skipped[cause] = self.run.skipped.get(cause, 0) + 1

    def fail(self, cause: str, subject: str = "") -> None:
        """Record a failure. One cause makes one line, however many keywords or people it struck."""
        self._failed_for.setdefault(cause, []).extend([subject] if subject else [])
        self.run.failures = [cause + _naming(subjects) for cause, subjects in self._failed_for.items()]

    def settle(self, researcher: Researcher) -> None:
        """Count a researcher once, however many keywords list them."""
        statuses, earlier = self.run.statuses, self._statuses.get(researcher.id)
        if earlier:
            statuses[earlier] -= 1
        elif self.on_result:
            self.on_result(researcher)
        self._statuses[researcher.id] = researcher.status
        statuses[researcher.status] = statuses.get(researcher.status, 0) + 1


def _naming(subjects: list[str]) -> str:
    more = f" and {len(subjects) - 3} more" if len(subjects) > 3 else ""
    return f" [{', '.join(subjects[:3])}{more}]" if subjects else ""


def _capped(label: str, lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - LINES_SHOWN} more"] * (len(lines) > LINES_SHOWN)
    return [f"{label}: {line}" for line in [*lines[:LINES_SHOWN], *more]]


def summary(run: Run) -> list[str]:
    counts = ", ".join(f"{run.statuses.get(status, 0)} {words}" for status, words in STATUS_WORDS.items())
    fresh = f" ({run.fresh} still fresh from an earlier run)" if run.fresh else ""
    skipped = ", ".join(f"{count} {cause}" for cause, count in sorted(run.skipped.items()))
    return [
        f"Researchers: {counts}{fresh}.",
        f"Pages: {run.pages} read" + (f"; not read: {skipped}." if skipped else "."),
        *_capped("Note", run.notes),
        *_capped("Failed", run.failures),
    ]
