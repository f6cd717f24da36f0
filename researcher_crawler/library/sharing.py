"""What a group's members learn from each other: profiles, who cares about a topic, and papers to read."""

import difflib
from dataclasses import dataclass

from classifier.errors import InputError
from classifier.keywords import Keyword, extract_keywords
from classifier.keywords.matching import searchable
from classifier.keywords.profiles import merge_terms
from researcher_crawler.library.similarity import Vector, contrasted, cosine, total, unit, word_vector
from researcher_crawler.people.names import name_key
from researcher_crawler.store import group
from researcher_crawler.store.base import Store
from researcher_crawler.store.group import SharedPaper

# Below this cosine two papers share only a stray word.
MIN_SCORE = 0.03
REASONS = 3


@dataclass(frozen=True, slots=True)
class Profile:
    member: str
    papers: int
    keywords: list[Keyword]


@dataclass(frozen=True, slots=True)
class Interest:
    member: str
    score: float  # up to 1 for each paper on the topic
    papers: list[SharedPaper]  # those on the topic, the closest first


@dataclass(frozen=True, slots=True)
class Recommendation:
    paper: SharedPaper
    score: float  # the cosine to the member's collection
    collected_by: list[str]
    because: list[str]  # the paper's keywords that are closest to the member's


def _member_key(store: Store, member: str) -> str:
    names = group.member_names(store)
    if (key := name_key(member)) in names:
        return key
    close = difflib.get_close_matches(key, names, n=1, cutoff=0.5)
    raise InputError(f"{member} is not a member" + (f"; did you mean {names[close[0]]}?" if close else ""))


def _collections(store: Store) -> dict[str, list[SharedPaper]]:
    """Return each member's papers, by the member's name."""
    held, papers = group.holdings(store), group.papers(store)
    return {
        name: [papers[paper] for paper in held[key] if paper in papers]
        for key, name in group.member_names(store).items()
    }


def papers_of(store: Store, member: str) -> list[SharedPaper]:
    papers = group.papers(store, group.holdings(store)[_member_key(store, member)])
    return sorted(papers.values(), key=lambda paper: paper.title)


def profiles(store: Store, member: str | None = None, top: int = 20) -> list[Profile]:
    """Return the keyword profile of one member, or of each."""
    if member is None:
        collections = _collections(store)
    else:
        collections = {group.member_names(store)[_member_key(store, member)]: papers_of(store, member)}
    return [
        Profile(name, len(papers), merge_terms([paper.terms for paper in papers], top))
        for name, papers in collections.items()
    ]


def _weight_of(topic: str, paper: SharedPaper) -> float:
    if topic in searchable(paper.title):
        return 1
    return max((weight for _, phrase, weight in paper.terms if topic in searchable(phrase)), default=0)


def who_cares(store: Store, topic: str, top: int = 10) -> list[Interest]:
    """Return the members with papers whose title or keywords hold the topic, the keenest first."""
    if not (whole := searchable(topic)):
        raise InputError("The topic needs a letter or a digit")
    # A topic such as 対話の要約 is also met by a paper with all of its parts.
    parts = [searchable(keyword.phrase) for keyword in extract_keywords(topic)]
    parts = parts if len(parts) > 1 else []
    interests = []
    for name, papers in _collections(store).items():
        weights = {
            paper.id: _weight_of(whole, paper) or min((_weight_of(part, paper) for part in parts), default=0)
            for paper in papers
        }
        if on_topic := sorted((p for p in papers if weights[p.id]), key=lambda paper: -weights[paper.id]):
            interests.append(Interest(name, sum(weights.values()), on_topic))
    return sorted(interests, key=lambda interest: -interest.score)[:top]


def _reasons(paper: SharedPaper, taste: Vector) -> list[str]:
    closeness = {
        phrase: weight**0.5 * sum(taste.get(word, 0) for word in key) / len(key)
        for key, phrase, weight in paper.terms
    }
    return sorted(filter(closeness.get, closeness), key=lambda phrase: -closeness[phrase])[:REASONS]


def recommend(store: Store, member: str, top: int = 10) -> list[Recommendation]:
    """Return the others' papers that are closest to a member's collection, and not in it."""
    name = group.member_names(store)[_member_key(store, member)]
    collected = {other: {p.id: p for p in papers} for other, papers in _collections(store).items()}
    papers = {key: paper for held in collected.values() for key, paper in held.items()}
    vectors = contrasted({key: word_vector(paper.terms) for key, paper in papers.items()})
    taste = unit(total(vectors[key] for key in collected[name]))
    scores = {key: cosine(vector, taste) for key, vector in vectors.items() if key not in collected[name]}
    best = sorted((key for key in scores if scores[key] >= MIN_SCORE), key=lambda key: -scores[key])[:top]
    return [
        Recommendation(
            papers[key],
            scores[key],
            collected_by=[other for other, held in collected.items() if key in held],
            because=_reasons(papers[key], taste),
        )
        for key in best
    ]


def remove_papers(store: Store, member: str, ids: list[str]) -> None:
    """Take papers from a member's collection: all of them, or none if an id is wrong."""
    key = _member_key(store, member)
    if unknown := sorted(set(ids) - set(group.holdings(store)[key])):
        raise InputError(f"{member} has no paper with the id {unknown[0]}")
    group.release(store, key, ids)


def remove_member(store: Store, member: str) -> int:
    """Remove a member with their collection. Return how many papers it had."""
    return group.leave(store, _member_key(store, member))
