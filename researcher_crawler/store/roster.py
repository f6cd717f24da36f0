"""The society's members or committee, as the editor gave them. The only e-mail addresses that we hold."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from researcher_crawler.people.names import name_key
from researcher_crawler.store.base import Collection, Store, digest

ROSTER = Collection("roster")


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    latin_name: str = ""
    affiliation: str = ""
    position: str = ""
    email: str = ""
    keywords: list[str] = field(default_factory=list)
    excluded: bool = False  # never to be asked
    conflicts: list[str] = field(default_factory=list)  # people, institutions and manuscript numbers
    max_load: int | None = None


def save_roster(store: Store, members: Sequence[Member]) -> None:
    """Replace the roster."""
    documents = [
        {"_id": digest(member), "name_key": name_key(member.name), "place": place, "member": asdict(member)}
        for place, member in enumerate(members)
    ]
    with store.together():
        # The new before the old goes, so that a crash on MongoDB loses no exclusion.
        store.put(ROSTER, documents)
        gone = {each["_id"] for each in store.find(ROSTER)} - {each["_id"] for each in documents}
        store.delete(ROSTER, {"_id": list(gone)})


def load_roster(store: Store) -> list[Member]:
    return [Member(**document["member"]) for document in store.find(ROSTER, order=["place"])]
