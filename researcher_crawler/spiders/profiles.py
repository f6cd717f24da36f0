import asyncio
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.lists import read_people
from researcher_crawler.spiders.base import ProfileSpider
from researcher_crawler.store.base import timestamp
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.listings import Listing, Place, save_listing
from researcher_crawler.store.researchers import enrol


class ProfilesSpider(ProfileSpider):
    """Find the page of each person on a list of names."""

    name = "profiles"
    arguments = ("names",)

    def read_arguments(self, **arguments: str) -> list[str]:
        if "names" not in arguments:
            raise InputError("Give a list of names, with affiliations if known (-a names=FILE)")
        path = Path(arguments["names"])
        self._people = read_people(path)
        return [f"names:{path.name}"]

    async def work(self) -> None:
        listing = await asyncio.to_thread(self._enrol)
        self.run.listed = 1
        await self.find_pages(listing)

    def _enrol(self) -> Listing:
        forgotten = ForgottenNames(self.store)
        people = [person for person in self._people if person.name not in forgotten]
        if left_out := len(self._people) - len(people):
            self.run.notes.append(f"{left_out} left out, who asked to be forgotten")
        places = [Place(enrol(self.store, person).id, person.name) for person in people]
        return save_listing(self.store, Listing(self.run.listings[0], "", places, timestamp()))
