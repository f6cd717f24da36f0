"""Tell when two sources list one paper, and put together what each knows."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace

from researcher_crawler.people.names import Match, has_kanji, match_names, name_key
from researcher_crawler.people.records import Author, Paper

MOST_AUTHORS_COMPARED = 50  # each name is compared with each


def _agreement(one: Author, other: Author) -> Match:
    # Different kanji can have one reading, so the Latin names count only where kanji cannot decide.
    if has_kanji(one.name) and has_kanji(other.name):
        return match_names(one.name, other.name)
    return match_names(one.latin_name or one.name, other.latin_name or other.name) or match_names(
        one.name, other.name
    )


def may_be_same(one: Author, other: Author) -> bool:
    """Say whether two names may be one person's, as Scholar's "T Yamada" may be 山田太郎."""
    return _agreement(one, other) >= Match.PARTLY


def _completed_authors(authors: tuple[Author, ...], others: tuple[Author, ...]) -> tuple[Author, ...]:
    by_spelling = defaultdict(list)
    for other in others:
        by_spelling[name_key(other.name)].append(other)
    comparable = others if len(others) <= MOST_AUTHORS_COMPARED else ()
    result = []
    for author in authors:
        # An equal spelling is the usual case, and needs no dictionary of readings.
        same = by_spelling[name_key(author.name)] or [
            other for other in comparable if _agreement(author, other) >= Match.BY_READING
        ]
        result.append(_completed_author(author, same[0]) if len(same) == 1 else author)
    return tuple(result)


def _completed_author(author: Author, other: Author) -> Author:
    return Author(
        name=other.name if has_kanji(other.name) and not has_kanji(author.name) else author.name,
        latin_name=author.latin_name or other.latin_name,
        affiliation=author.affiliation or other.affiliation,
        ids=other.ids | author.ids,
    )


def completed(paper: Paper, other: Paper) -> Paper:
    """Return `paper` with its gaps filled from another record of it."""
    return replace(
        paper,
        title=paper.title or other.title,
        authors=_completed_authors(paper.authors, other.authors) or other.authors,
        year=paper.year or other.year,
        url=paper.url or other.url,
        english_title=paper.english_title or other.english_title,
        abstract=paper.abstract or other.abstract,
        venue=paper.venue or other.venue,
        doi=paper.doi or other.doi,
        citations=other.citations if paper.citations is None else paper.citations,
    )


def _keys(paper: Paper) -> list[str]:
    titles = (unicodedata.normalize("NFKC", title).casefold() for title in (paper.title, paper.english_title))
    return [key for key in (paper.doi.lower(), *(re.sub(r"[\W_]+", "", title) for title in titles)) if key]


def _same_paper(one: Paper, other: Paper) -> bool:
    """Judge two records that share a DOI or a title."""
    if one.doi and other.doi:
        return one.doi.lower() == other.doi.lower()
    # Every journal has a 巻頭言, so a title alone proves nothing. Online and print years differ by one.
    return abs((one.year or other.year or 0) - (other.year or one.year or 0)) <= 1 and any(
        may_be_same(a, b) for a in one.authors[:3] for b in other.authors[:3]
    )


def same_papers(listings: list[list[Paper]]) -> list[list[Paper]]:
    """Return each paper's records, given each source's list. One source never lists a paper twice."""
    groups: list[list[Paper]] = []
    by_key: defaultdict[str, list[list[Paper]]] = defaultdict(list)
    for listing in listings:
        added = []
        for paper in listing:
            keys = _keys(paper) if len(listings) > 1 else []
            near = (group for key in keys for group in by_key[key] if group[-1].source != paper.source)
            group = next((group for group in near if _same_paper(group[0], paper)), [])
            if not group:
                groups.append(group)
                added += [(key, group) for key in keys]
            group.append(paper)
        for key, group in added:
            by_key[key].append(group)
    return groups
