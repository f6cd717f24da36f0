"""ORCID's public API: the web sites that a person lists in their own record."""

from researcher_crawler.people.records import Link, Person
from researcher_crawler.sources.base import Batch, Call, Directory, Reply, Settings
from researcher_crawler.sources.fields import json_object, line, rows
from researcher_crawler.sources.ids import bare_id

GONE = (
    301,
    404,
    409,
    410,
)  # merged, unknown, locked, closed: facts about one record, and no fault of the service


class Orcid(Directory):
    name = "orcid"
    title = "ORCID"
    precedence = 20
    default_url = "https://pub.orcid.org"
    url_setting = "ORCID_URL"
    hosts = ("pub.orcid.org",)
    # The fictional professor whom ORCID keeps for examples.
    sample_person = Person("Josiah Carberry", ids={"orcid": "0000-0002-1825-0097"})

    @classmethod
    def is_on_by_default(cls, settings: Settings, key: str) -> bool:
        # The host's robots.txt bars everything, so the API is called only once the operator asks for it.
        return bool(settings.get(cls.url_setting))

    def check_status(self, reply: Reply) -> None:
        if not _is_gone(reply):
            super().check_status(reply)

    def lookup_call(self, person: Person) -> Call | None:
        orcid = bare_id("orcid", person.ids.get("orcid"))
        return (
            Call(f"{self.url}/v3.0/{orcid}/person", headers={"Accept": "application/json"}) if orcid else None
        )

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        if _is_gone(reply):
            return Batch([])
        sites = rows(json_object(reply)["researcher-urls"]["researcher-url"])
        return Batch([Link(_address(site["url"]["value"]), line(site.get("url-name"))) for site in sites])


def _is_gone(reply: Reply) -> bool:
    return reply.status in GONE and b'"error-code"' in reply.body


def _address(typed: str) -> str:
    return typed.strip() if "://" in typed else f"http://{typed.strip()}"
