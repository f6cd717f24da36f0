"""Who was asked to review which manuscript, and what came of it."""

import unicodedata
from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal, get_args

from classifier.errors import InputError
from researcher_crawler.people.names import is_person, name_key
from researcher_crawler.store.base import Collection, Document, Store, digest, timestamp

INVITATIONS = Collection("invitations", (("number_key",), ("status",)))
LONGEST_NUMBER = 200

Status = Literal["invited", "accepted", "declined", "done", "unavailable"]
STATUSES: tuple[Status, ...] = get_args(Status)
OPEN: tuple[Status, ...] = ("invited", "accepted")
SEATED: tuple[Status, ...] = (*OPEN, "done")


@dataclass(frozen=True, slots=True)
class Invitation:
    number: str  # the manuscript's
    name: str
    status: Status
    until: str  # the last day on which they are unavailable, for any manuscript; else empty
    recorded_at: str


def number_key(number: str) -> str:
    """Fold width, case, spacing and dashes, so that ２０２７－ａ１ is 2027-A1."""
    folded = "".join(unicodedata.normalize("NFKC", number).casefold().split())
    if folded.removesuffix(".0").isdecimal():  # A spreadsheet turns 007 into 7, or into 7.0.
        return folded.removesuffix(".0").lstrip("0") or "0"
    return folded.translate(str.maketrans("‐‑–—−ー", "------"))


def _id(number: str, name: str) -> str:
    return digest(number_key(number), name_key(name))


def _from_document(document: Document) -> Invitation:
    return Invitation(**document["invitation"])


def record_invitation(
    store: Store, number: str, name: str, status: Status, until: date | None = None
) -> Invitation:
    """Record where a person stands on a manuscript, in place of where they stood."""
    if not number_key(number) or len(number) > LONGEST_NUMBER or not number.isprintable():
        raise InputError(f"Not a manuscript number: {number[:30]!r}")
    if not is_person(name) or name in STATUSES:
        raise InputError(f"Not a person's name: {name[:30]!r}")
    if (status == "unavailable") != (until is not None):
        raise InputError("Give a date with the status unavailable, and with no other")
    invitation = Invitation(
        number.strip(), name.strip(), status, until.isoformat() if until else "", timestamp()
    )
    keys = {"_id": _id(number, name), "number_key": number_key(number), "name_key": name_key(name)}
    store.put(INVITATIONS, [{**keys, "status": status, "invitation": asdict(invitation)}])
    return invitation


def remove_invitation(store: Store, number: str, name: str) -> None:
    if not store.delete(INVITATIONS, {"_id": _id(number, name)}):
        raise InputError(f"Nothing is recorded of {name} for {number}")


def load_invitations(store: Store, number: str | None = None) -> list[Invitation]:
    """Return those of one manuscript, or all, oldest first."""
    documents = store.find(INVITATIONS, None if number is None else {"number_key": number_key(number)})
    return sorted(map(_from_document, documents), key=lambda invitation: invitation.recorded_at)


def commitments(store: Store) -> list[Invitation]:
    """Return what keeps people busy: reviews asked for or under way, and absences that last till today."""
    today = date.today().isoformat()  # noqa: DTZ011 - the editor's own calendar
    invitations = map(_from_document, store.find(INVITATIONS, {"status": [*OPEN, "unavailable"]}))
    return [each for each in invitations if each.status in OPEN or each.until >= today]
