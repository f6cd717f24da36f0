"""The pages whose addresses follow from a person's ids, with no request at all."""

import re

from researcher_crawler.people.records import Link, Person
from researcher_crawler.sources.base import Directory, Settings, address_in

# Ids come from outside and go into addresses, so each must have its own form.
FORMS = {
    "researchmap": re.compile(r"(?:https?://researchmap\.jp/)?([A-Za-z0-9_-][\w.-]*)/?(?:\?.*)?", re.ASCII),
    # The researcher number has eight digits; NII's id for it has 10000 in front.
    "kaken": re.compile(r"(?:10000)?(\d{8})", re.ASCII),
    "orcid": re.compile(r"(?:https?://orcid\.org/)?((?:\d{4}-){3}\d{3}[\dX])", re.ASCII),
}


def bare_id(kind: str, value: str | None) -> str:
    """Return an id without the address or prefix around it, or "" if it is not one."""
    found = FORMS[kind].fullmatch((value or "").strip())
    return found[1] if found else ""


class Ids(Directory):
    name = "ids"
    title = "Ids"
    precedence = 10
    hosts = ("researchmap.jp", "nrid.nii.ac.jp")

    def __init__(self, settings: Settings, key: str = "") -> None:
        super().__init__(settings, key)
        self.addresses = {
            "researchmap": (address_in(settings, "RESEARCHMAP_URL", "https://researchmap.jp") + "/", ""),
            "kaken": (address_in(settings, "KAKEN_URL", "https://nrid.nii.ac.jp") + "/ja/nrid/10000", "/"),
            "orcid": ("https://orcid.org/", ""),
        }

    def options(self) -> list[object]:
        return [before for before, _ in self.addresses.values()]

    def held_links(self, person: Person) -> list[Link]:
        return [
            Link(f"{before}{found}{after}", person.name)
            for kind, (before, after) in self.addresses.items()
            if (found := bare_id(kind, person.ids.get(kind)))
        ]
