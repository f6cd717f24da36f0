"""Where a page's subject works now, and as what."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from researcher_crawler.people.positions import is_office, is_student, seniority
from researcher_crawler.people.statements import (
    DATED,
    DEGREE,
    ENDED,
    ONGOING,
    OPENING,
    UNDATED,
    Statement,
    read,
)

# For a company or a job title that no rule knows.
_LABELLED_EMPLOYER = re.compile(
    r"\n(?:所属(?:機関|先)?|勤務先)(?: ?: ?\n?|\n)([^\W\d]{2,30})(?<![部科攻室系門域座院野])\s"
)
_LABELLED_JOB = re.compile(
    r"\n(?:職名|職位|役職|身分|肩書き?)(?: ?: ?\n?|\n)(?!所属|氏名|学位)([^\W\d]{2,12})\n"
)
_STATEMENTS_SPARE = 1


class Post(NamedTuple):
    affiliation: str = ""
    position: str = ""

    def or_else(self, other: "Post") -> "Post":
        return Post(self.affiliation or other.affiliation, self.position or other.position)


def current_post(
    statements: Iterable[Statement], title: str = "", surroundings: Callable[[], Post] = Post
) -> Post:
    """Return the subject's institution and position, as printed. The title is NFKC.

    `surroundings` says what the sidebar, footer and address do, and is asked only in doubt.
    """
    said = [*_enough(statements), read(title, UNDATED + 0.1)]
    said.sort(key=_precedence)
    placed = [statement for statement in said if statement.key]
    home = next((s for s in placed if not s.may_be_department and s.trust >= DATED), None)
    home = home or next(iter(placed), None)
    holder = _holder([statement for statement in said if statement.position], home, placed)
    position = holder.position if holder else ""
    # Only a student is likely to be still where they took a degree.
    post = Post(home.institution if home and (home.trust > DEGREE or is_student(position)) else "", position)
    is_doubtful = not home or home.may_be_department or _may_have_left(home, holder)
    if is_doubtful or not holder:
        around = surroundings()
        post = Post(around.affiliation if is_doubtful else "", position).or_else(post).or_else(around)
    return post


def labelled_post(lines: list[str]) -> Post:
    """Return whatever stands after 所属 and 職名."""
    text = "\n".join(["", *lines, ""])
    found = (pattern.search(text) for pattern in (_LABELLED_EMPLOYER, _LABELLED_JOB))
    return Post(*(match[1] if match else "" for match in found))


def _precedence(statement: Statement) -> tuple[float, int, int]:
    # A list without dates may run either way, but people are seldom demoted.
    rank = seniority(statement.position) if statement.trust <= DATED else 0
    return -statement.trust, -statement.year, -rank


def _holder(held: list[Statement], home: Statement | None, placed: list[Statement]) -> Statement | None:
    """Return the statement of the position that goes with the present institution."""
    if home and home.trust > DEGREE:
        # A post in the career list is the present one only if it is at the present institution.
        years_there = {s.year for s in placed if s.key == home.key} - {0}
        held = [
            s
            for s in held
            if s.trust >= min(home.trust, ONGOING)
            or s.key == home.key
            or (not s.key and s.year in years_there)
        ]
        held = [s for s in held if s.key in (home.key, "") or s.may_be_department] or held
    at_once = [s for s in held if s.trust == held[0].trust >= ONGOING] or held[:1]
    return min(at_once, key=lambda statement: _distance(statement, home), default=None)


def _distance(statement: Statement, home: Statement | None) -> tuple[bool, bool, bool]:
    """Of posts held at once, a rank comes before an office, then Japanese, then the one named with home."""
    is_translation = statement.trust >= OPENING and statement.position.isascii()
    return is_office(statement.position), is_translation, statement is not home


def _may_have_left(home: Statement, holder: Statement | None) -> bool:
    """Tell whether the institution comes only from a career list that stops short of the present post."""
    if home.trust >= ONGOING - 0.3:
        return False
    return home.trust < DATED - 0.1 or not home.position or (holder or home).position != home.position


def _enough(said: Iterable[Statement]) -> Iterator[Statement]:
    """Yield statements until the opening has given a post, or a career list turns from the present."""
    has_place = has_position = False
    spare, ongoing_since = _STATEMENTS_SPARE, 0
    for statement in said:
        yield statement
        has_place |= statement.trust >= OPENING and bool(statement.key) and not statement.may_be_department
        has_position |= statement.trust >= OPENING and bool(statement.position)
        if statement.trust == ONGOING and statement.position and (statement.key or has_place):
            ongoing_since = max(ongoing_since, statement.year)
        elif statement.trust <= ENDED and 0 < statement.year <= ongoing_since:
            return
        # The same in Japanese, or under a label, often follows at once.
        spare -= has_place and has_position
        if spare < 0:
            return
