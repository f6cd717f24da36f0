"""Files for HotCRP's two bulk uploads, written so that importing them sends no mail.

Checked against kohler/hotcrp: src/pages/p_profile.php, src/userstatus.php, src/pages/p_bulkassign.php and
src/assigners/a_review.php.
"""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from classifier.errors import InputError
from researcher_crawler.exports.sheets import FORMULA_STARTS
from researcher_crawler.reviewing.assignment import Assignment
from researcher_crawler.reviewing.experts import Expert
from researcher_crawler.store.roster import Member

NAMES_SHOWN = 5


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    # Not sheets.csv_bytes: HotCRP would read the apostrophe that guards a formula, and "+pc" would get one.
    text = io.StringIO(newline="")
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8", "replace")


def _harmless(text: str) -> str:
    return " ".join(text.split()).lstrip("".join(FORMULA_STARTS) + " ")


def _check_addresses(people: Iterable[Expert | Member]) -> None:
    if lacking := list(dict.fromkeys(person.name for person in people if not person.email)):
        more = f" and {len(lacking) - NAMES_SHOWN} more" * (len(lacking) > NAMES_SHOWN)
        names = ", ".join(lacking[:NAMES_SHOWN]) + more
        raise InputError(f"HotCRP needs e-mail addresses, and the roster has none for {names}")


def users_csv(people: Sequence[Expert | Member], *, committee: bool = False) -> bytes:
    """Return the file for Profile > Bulk update."""
    _check_addresses(people)
    # Without notify=no HotCRP mails each new account. A plain "pc" would take away a chair's role.
    rows = [
        (each.email, _harmless(each.name), _harmless(each.affiliation), "+pc" * committee, "no")
        for each in people
    ]
    return _csv([("email", "name", "affiliation", "roles", "notify"), *rows])


def assignments_csv(assignment: Assignment) -> bytes:
    """Return the file for Assignments > Bulk update."""
    _check_addresses(each.expert for slate in assignment.slates for each in slate.reviewers)
    rows = []
    for slate in assignment.slates:
        number = unicodedata.normalize("NFKC", slate.submission.manuscript.id).removeprefix("#")
        # HotCRP takes anything else for a search, and would assign every paper that it finds.
        if not (number.isascii() and number.isdecimal()):
            raise InputError(f"HotCRP's paper numbers are plain digits, and {number[:30]!r} is not")
        # Never "review": that can make an external review, for which the upload form sends mail by default.
        rows += [(number.lstrip("0"), "primary", each.expert.email) for each in slate.reviewers]
    return _csv([("paper", "action", "email"), *rows])
