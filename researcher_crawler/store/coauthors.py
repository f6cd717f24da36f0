"""With whom a manuscript's authors have written, and when. Nothing here says which manuscript."""

from collections.abc import Sequence
from dataclasses import dataclass

from researcher_crawler.people.names import name_key
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.store.base import Above, Below, Collection, Document, Store, digest, timestamp

COAUTHORS = Collection("coauthors")
# An older look-up would miss new papers, and would only tell who once submitted something.
KEPT_DAYS = 90


@dataclass(frozen=True, slots=True)
class Bibliography:
    """Somebody's papers."""

    papers: tuple[Paper, ...] = ()
    complete_since: int | None = None  # the year from which on none should be missing


def save_bibliography(store: Store, name: str, papers: Sequence[Paper], complete_since: int | None) -> None:
    """Keep who wrote with whom, when, and the link. An incomplete look-up only adds to an earlier one."""
    earlier = Bibliography() if complete_since is not None else load_bibliography(store, name)
    kept = {
        (paper.url, paper.year, *(author.name for author in paper.authors)): {
            "url": paper.url,
            "year": paper.year,
            "authors": [[author.name, author.latin_name] for author in paper.authors],
        }
        for paper in (*earlier.papers, *papers)
    }
    fields: Document = {"papers": list(kept.values())}
    if earlier.complete_since is None:
        fields |= {"name_key": name_key(name), "complete_since": complete_since, "looked_up_at": timestamp()}
    store.update(COAUTHORS, digest(name_key(name)), lambda stored: stored | fields)
    store.delete(COAUTHORS, {"looked_up_at": Below(timestamp(days_ago=KEPT_DAYS))})


def load_bibliography(store: Store, name: str) -> Bibliography:
    where = {"_id": digest(name_key(name)), "looked_up_at": Above(timestamp(days_ago=KEPT_DAYS))}
    for document in store.find(COAUTHORS, where):
        papers = (
            Paper("", tuple(Author(*names) for names in paper["authors"]), paper["year"], paper["url"])
            for paper in document["papers"]
        )
        return Bibliography(tuple(papers), document["complete_since"])
    return Bibliography()
