"""The names that later crawls must not bring back."""

from dataclasses import replace

from researcher_crawler.people.names import name_key
from researcher_crawler.people.records import Paper
from researcher_crawler.store.base import Collection, Store, digest

# Holds digests of names, so that the list of the forgotten does not itself name them.
FORGOTTEN = Collection("forgotten")


class ForgottenNames:
    def __init__(self, store: Store) -> None:
        self._digests = {document["_id"] for document in store.find(FORGOTTEN)}

    def __contains__(self, name: str) -> bool:
        return bool(self._digests and name) and digest(name_key(name)) in self._digests

    def without(self, paper: Paper) -> Paper:
        """Return the paper less its forgotten authors."""
        if not self._digests:
            return paper
        return replace(paper, authors=tuple(author for author in paper.authors if author.name not in self))
