"""Rank the authors of a keyword's papers."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from classifier.errors import InputError
from researcher_crawler.people.institutions import institution_key, is_in_japan
from researcher_crawler.people.names import (
    fold,
    has_kanji,
    in_japanese,
    is_japanese_name,
    is_person,
    name_key,
    name_parts,
    spoken_key,
)
from researcher_crawler.people.namesakes import (
    Appearance,
    id_marks,
    join_by_marks,
    linked_groups,
    part_namesakes,
    same_person,
)
from researcher_crawler.people.records import Author, Paper, Person
from researcher_crawler.people.terms import content_words, field_words

__all__ = ["METHODS", "RankedAuthor", "Ranking", "papers_to_read", "rank_authors", "same_person"]

METHODS = ("relevant", "count")
HALF_LIFE_YEARS = 8
MAX_COAUTHORS = 30
MAX_TITLES = 30
# The source matched the keyword somewhere, so a paper counts for something even if we cannot see where.
_LEAST_RELEVANCE = 0.4
_ABSTRACT_SHARE = 0.6
_MOST_TEAMS_READ = 3


@dataclass(frozen=True, slots=True)
class RankedAuthor:
    person: Person
    papers: list[Paper]  # best matching first
    count: int
    last_year: int | None
    score: float


@dataclass(frozen=True, slots=True)
class Ranking:
    authors: list[RankedAuthor]
    tied: bool  # somebody left out scores as much as the last one in


class _Standing(NamedTuple):
    score: float
    weight: float
    appearances: list[Appearance]  # best matching first


def rank_authors(
    papers: Sequence[Paper], keyword: str, top: int, *, method: str = "relevant", japanese_only: bool = True
) -> Ranking:
    """Return the `top` authors, by relevant and recent work or, with method "count", by number of papers."""
    standings = _standings(papers, keyword, method, japanese_only)
    tied = 0 < top < len(standings) and standings[top - 1].score == standings[top].score
    return Ranking([_describe(standing, keyword) for standing in standings[:top]], tied)


def papers_to_read(
    papers: Sequence[Paper],
    keyword: str,
    top: int,
    *,
    method: str = "relevant",
    japanese_only: bool = True,
    read: Collection[str] = (),
) -> list[Paper]:
    """Return the few papers whose authors' affiliations are worth a request each before ranking.

    They are each likely top author's latest at each source, and one of each team that they wrote with, since
    a team that shares nobody with the others may be a namesake's. Given the URLs of those as `read`, they
    are a second try, in another journal, for authors whose affiliation is still unknown.
    """
    chosen: dict[int, Paper] = {}
    places = top
    for rank, standing in enumerate(_standings(papers, keyword, method, japanese_only)):
        if rank >= min(places, 2 * top):
            break
        appearances = sorted(standing.appearances, key=lambda appearance: -(appearance.paper.year or 0))
        teams = [team for team in linked_groups(appearances) if len(team) > 1]
        places += len(teams) > 1  # if this name falls apart, the next one moves up
        if read:
            silent = {paper.venue for paper, _ in appearances if paper.url in read}
            groups = [
                [each for each in appearances if each.author.affiliation or each.paper.venue not in silent]
            ]
        else:
            latest = {each.paper.source: each for each in reversed(appearances)}
            groups = [[each] for each in latest.values()] + (
                teams[:_MOST_TEAMS_READ] if len(teams) > 1 else []
            )
        for group in groups:
            if group and not any(author.affiliation or id(paper) in chosen for paper, author in group):
                chosen[id(group[0].paper)] = group[0].paper
    return list(chosen.values())


def _standings(papers: Sequence[Paper], keyword: str, method: str, japanese_only: bool) -> list[_Standing]:
    if method not in METHODS:
        raise InputError(f"The ranking method must be {' or '.join(METHODS)}, not {method!r}.")
    weights = _weights(papers, keyword)
    standings = []
    for name in _by_name(papers):
        if japanese_only and not any(map(_counts_as_japanese, name)):
            continue
        for appearances in part_namesakes(name):
            appearances.sort(key=lambda a: (-weights[id(a.paper)], a.paper.title, a.paper.url))
            weight = round(math.fsum(weights[id(paper)] for paper, _ in appearances), 4)
            standings.append(
                _Standing(len(appearances) if method == "count" else weight, weight, appearances)
            )
    return sorted(standings, key=_order)


def _order(standing: _Standing) -> tuple[float, float, str, str]:
    paper, author = standing.appearances[0]
    return -standing.score, -standing.weight, name_key(author.name), paper.title


def _weights(papers: Sequence[Paper], keyword: str) -> dict[int, float]:
    """Return each paper's relevance times its recency, by the paper's `id`."""
    phrase = "".join(fold(keyword).split())
    words = [fold(word) for word in content_words(keyword)]

    def share_in(text: str) -> float:
        text = "".join(fold(text).split())
        if phrase in text:
            return 1.0
        return 0.8 * sum(word in text for word in words) / len(words) if words else 0.0

    # Ages count from the newest paper, so that the same papers rank the same in any year.
    newest = max((paper.year or 0 for paper in papers), default=0)
    weights = {}
    for paper in papers:
        share = share_in(f"{paper.title}/{paper.english_title}")
        if share < _ABSTRACT_SHARE and paper.abstract:
            share = max(share, _ABSTRACT_SHARE * share_in(paper.abstract))
        age = newest - paper.year if paper.year else HALF_LIFE_YEARS * bool(newest)
        weights[id(paper)] = (_LEAST_RELEVANCE + (1 - _LEAST_RELEVANCE) * share) * 0.5 ** (
            age / HALF_LIFE_YEARS
        )
    return weights


def _by_name(papers: Sequence[Paper]) -> list[list[Appearance]]:
    """Group the people on the papers by name, in whichever script and order, each once a paper."""
    ordered = sorted(papers, key=lambda paper: (paper.title, paper.url))
    appearances = [Appearance(p, author) for p in ordered for author in p.authors if is_person(author.name)]
    written_as: dict[str, set[str]] = defaultdict(set)
    for _, author in appearances:
        if author.latin_name and in_japanese(author.name):
            written_as[spoken_key(author.latin_name)].add(name_key(author.name))

    def marks(author: Author) -> set[Hashable]:
        found: set[Hashable] = {name_key(author.name), *id_marks(author)}
        if has_kanji(author.name):
            found.add(tuple(sorted(name_parts(author.name))))
        else:
            spoken = spoken_key(author.name)
            # Several names in kanji can share a sound, and then we cannot say whose the paper is.
            found |= {("spoken", spoken)} | (written_as[spoken] if len(written_as[spoken]) == 1 else set())
        return found

    groups = join_by_marks([marks(author) for _, author in appearances])
    return [
        list({id(appearances[n].paper): appearances[n] for n in reversed(group)}.values()) for group in groups
    ]


def _counts_as_japanese(appearance: Appearance) -> bool:
    paper, author = appearance
    if is_japanese_name(author.name):
        return True
    return is_in_japan(author.affiliation) and not any(in_japanese(other.name) for other in paper.authors)


def _describe(standing: _Standing, keyword: str) -> RankedAuthor:
    papers = [paper for paper, _ in standing.appearances]
    latest_first = sorted(standing.appearances, key=lambda appearance: -(appearance.paper.year or 0))
    authors = [author for _, author in latest_first]
    japanese = [author.name for author in authors if in_japanese(author.name)]
    latin = [author.latin_name or author.name for author in authors]
    affiliations: dict[str, str] = {}
    for author in authors:
        if author.affiliation:
            affiliations.setdefault(
                institution_key(author.affiliation) or author.affiliation, author.affiliation
            )
    coauthors = Counter(name for appearance in latest_first for name in appearance.coauthors())
    titles = [title for paper in papers[:MAX_TITLES] for title in (paper.title, paper.english_title)]
    person = Person(
        name=_commonest(japanese or [author.name for author in authors]),
        latin_name=_commonest(name for name in latin if not in_japanese(name)),
        affiliations=tuple(affiliations.values()),
        ids={kind: value for author in reversed(authors) for kind, value in author.ids.items()},
        coauthors=tuple(name for name, _ in coauthors.most_common(MAX_COAUTHORS)),
        field_words=field_words([keyword, *titles]),
    )
    return RankedAuthor(person, papers, len(papers), latest_first[0].paper.year, standing.score)


def _commonest(spellings: Iterable[str]) -> str:
    counts = Counter(spellings)
    return max(counts, key=counts.__getitem__, default="")
