"""A group's members, their papers, and who collected which. Of a paper's text only its keywords are kept."""

from collections import defaultdict
from dataclasses import asdict, dataclass, replace

from classifier.keywords.profiles import Term
from researcher_crawler.store.base import Collection, Document, Store, timestamp

MEMBERS = Collection("group_members")
PAPERS = Collection("group_papers", indexes=(("title_key",), ("english_title_key",), ("doi",)))
HOLDINGS = Collection("group_holdings", indexes=(("member",), ("paper",)))


@dataclass(frozen=True, slots=True)
class SharedPaper:
    id: str
    title: str
    title_key: str
    english_title_key: str
    authors: tuple[str, ...]
    year: int | None
    doi: str
    url: str
    text_length: int  # of the text from which the terms came
    terms: tuple[Term, ...]


def _paper(document: Document) -> SharedPaper:
    terms = document["terms"]
    fields: Document = document | {
        "id": document["_id"],
        "authors": tuple(document["authors"]),
        "terms": tuple(
            zip(map(tuple, map(str.split, terms["keys"])), terms["phrases"], terms["weights"], strict=True)
        ),
    }
    return SharedPaper(**{name: fields[name] for name in SharedPaper.__slots__})


def member_names(store: Store) -> dict[str, str]:
    """Return each member's name by their key, in the order in which they joined."""
    return {member["_id"]: member["name"] for member in store.find(MEMBERS, order=["joined"])}


def join(store: Store, key: str, name: str) -> str:
    """Make somebody a member, unless they are one. Return their name as it was first given."""
    return str(store.update(MEMBERS, key, lambda old: {"name": name, "joined": timestamp()} | old)["name"])


def papers(store: Store, ids: list[str] | None = None) -> dict[str, SharedPaper]:
    found = store.find(PAPERS, None if ids is None else {"_id": ids}, order=["_id"])
    return {document["_id"]: _paper(document) for document in found}


def lookalikes(store: Store, paper: SharedPaper) -> list[SharedPaper]:
    """Return the stored papers with this one's DOI, then those with its title in either language."""
    wanted = [
        ("doi", paper.doi),
        ("title_key", paper.title_key),
        ("english_title_key", paper.title_key),
        ("title_key", paper.english_title_key),
    ]
    return [_paper(found) for field, value in wanted if value for found in store.find(PAPERS, {field: value})]


def save_paper(store: Store, paper: SharedPaper) -> None:
    document = asdict(replace(paper, terms=())) | {
        "authors": list(paper.authors),
        # In columns, which MongoDB's driver reads several times faster than a list for each term.
        "terms": {
            "keys": [" ".join(key) for key, _, _ in paper.terms],
            "phrases": [phrase for _, phrase, _ in paper.terms],
            "weights": [round(weight, 4) for _, _, weight in paper.terms],
        },
    }
    store.put(PAPERS, [{"_id": document.pop("id"), **document}])


def holdings(store: Store) -> dict[str, list[str]]:
    """Return the ids of each member's papers, by the member's key."""
    held = defaultdict(list)
    for holding in store.find(HOLDINGS, order=["_id"]):
        held[holding["member"]].append(holding["paper"])
    return held


def hold(store: Store, member: str, paper: str) -> bool:
    """Note that a member collected a paper. Return False if that was known."""
    key = f"{member}/{paper}"
    if store.get(HOLDINGS, key):
        return False
    store.put(HOLDINGS, [{"_id": key, "member": member, "paper": paper, "added": timestamp()}])
    return True


def release(store: Store, member: str, ids: list[str]) -> None:
    """Take papers from a member. A paper that nobody else collected goes altogether."""
    with store.together():
        for paper in ids:
            store.delete(HOLDINGS, {"_id": f"{member}/{paper}"})
            if not store.count(HOLDINGS, {"paper": paper}):
                store.delete(PAPERS, {"_id": paper})


def leave(store: Store, member: str) -> int:
    """Remove a member, by their key, with their papers. Return how many papers they had."""
    ids = [holding["paper"] for holding in store.find(HOLDINGS, {"member": member})]
    release(store, member, ids)
    store.delete(MEMBERS, {"_id": member})
    return len(ids)
