"""Whether two appearances of one name are one person. Evidence parts them; its absence never does."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from researcher_crawler.people.institutions import different_institutions, institutions_in, same_institution
from researcher_crawler.people.names import Match, has_kanji, is_person, match_names, name_key
from researcher_crawler.people.records import Author, Paper, Person

# A person has one of each. OpenAlex and Scholar often give one person several ids, so theirs only join.
UNIQUE_IDS = ("researchmap", "orcid", "kaken")
# Sharing a paper with more authors than this says little about who somebody is.
LARGEST_TEAM = 30


class Appearance(NamedTuple):
    """One name on one paper."""

    paper: Paper
    author: Author

    def coauthors(self) -> list[str]:
        others = self.paper.authors if len(self.paper.authors) <= LARGEST_TEAM else ()
        return [other.name for other in others if other is not self.author and is_person(other.name)]


def same_person(a: Person, b: Person) -> bool:
    """Tell whether an author met under another keyword, or in a later run, is one that we know."""
    if (by_ids := compare_ids(a.ids, b.ids)) is not None:
        return by_ids
    match = match_names(a.name, b.name)
    by_latin = match_names(a.latin_name or a.name, b.latin_name or b.name)
    if a.latin_name and b.latin_name:
        # The kanji must agree, and so must the reading: 裕子 is Yuko or Hiroko.
        if not match or not by_latin:
            return False
    elif max(match, by_latin) < Match.BY_READING:
        return False
    pairs = [(one, other) for one in a.affiliations for other in b.affiliations]
    if any(same_institution(*pair) for pair in pairs) or _keys(a.coauthors) & _keys(b.coauthors):
        return True
    if match < Match.SAME or (pairs and all(different_institutions(*pair) for pair in pairs)):
        # Somebody who has moved keeps their subject. With a wholly other team too, it is a namesake.
        has_other_team = bool(a.coauthors and b.coauthors)
        return not has_other_team and len(_keys(a.field_words) & _keys(b.field_words)) >= 2
    return True


def compare_ids(a: Mapping[str, str], b: Mapping[str, str]) -> bool | None:
    """Return True if two sets of ids share one, False if they contradict, and None if they cannot say."""
    pairs = {kind: (_bare(a[kind]), _bare(b[kind])) for kind in a if a[kind] and b.get(kind)}
    if any(one == other for one, other in pairs.values()):
        return True
    # researchmap has both numbers and names for one person.
    comparable = (kind for kind, (one, other) in pairs.items() if kind != "researchmap" or _alike(one, other))
    return False if any(kind in UNIQUE_IDS for kind in comparable) else None


def linked_groups(appearances: list[Appearance]) -> list[list[Appearance]]:
    """Group a name's appearances that share an id, an institution or a co-author; the largest first."""
    groups = join_by_marks([set(_marks(appearance)) for appearance in appearances])
    return sorted(([appearances[n] for n in group] for group in groups), key=len, reverse=True)


def part_namesakes(appearances: list[Appearance]) -> list[list[Appearance]]:
    """Return the appearances of one name, person by person."""
    if len(appearances) == 1:
        return [appearances]
    people: list[list[_Career]] = []
    for group in linked_groups(appearances):
        for career in map(_Career.of, _part_by_ids(group)):
            fits = (person for person in people if not any(career.excludes(other) for other in person))
            person = next(fits, None)
            if person is None:
                people.append([career])
            elif like := next((other for other in person if career.adds_nothing_to(other)), None):
                like.appearances.extend(career.appearances)
            else:
                person.append(career)
    return [[appearance for career in person for appearance in career.appearances] for person in people]


def join_by_marks(marks: list[set[Hashable]]) -> list[list[int]]:
    """Return the positions of the sets, in groups that are connected through shared marks."""
    parents = list(range(len(marks)))

    def root(n: int) -> int:
        while parents[n] != n:
            parents[n] = parents[parents[n]]
            n = parents[n]
        return n

    first_holder: dict[Hashable, int] = {}
    for n, held in enumerate(marks):
        for mark in held:
            parents[root(n)] = root(first_holder.setdefault(mark, n))
    groups: dict[int, list[int]] = {}
    for n in range(len(marks)):
        groups.setdefault(root(n), []).append(n)
    return list(groups.values())


@dataclass(frozen=True, slots=True)
class _Career:
    """Appearances that are surely one person's."""

    appearances: list[Appearance]
    ids: dict[str, str]
    latin_names: set[str]
    affiliations: set[str]
    years: list[int]
    has_team: bool
    venues: set[str]

    @classmethod
    def of(cls, appearances: list[Appearance]) -> "_Career":
        authors = [appearance.author for appearance in appearances]
        return cls(
            appearances,
            {kind: value for author in authors for kind, value in author.ids.items()},
            {author.latin_name for author in authors} - {""},
            {author.affiliation for author in authors} - {""},
            sorted(paper.year for paper, _ in appearances if paper.year),
            any(appearance.coauthors() for appearance in appearances),
            # Without its digits, a conference is the same one every year.
            {"".join(filter(str.isalpha, paper.venue)) for paper, _ in appearances} - {""},
        )

    def adds_nothing_to(self, other: "_Career") -> bool:
        return not (self.ids or self.affiliations) and self.latin_names <= other.latin_names

    def excludes(self, other: "_Career") -> bool:
        if (by_ids := compare_ids(self.ids, other.ids)) is not None:
            return not by_ids
        readings = [match_names(one, two) for one in self.latin_names for two in other.latin_names]
        if readings and not any(readings):
            return True
        pairs = [(one, two) for one in self.affiliations for two in other.affiliations]
        if not pairs or not self._at_once(other) or self._may_be_a_second_post(other):
            return False
        return all(different_institutions(*pair) for pair in pairs)

    def _may_be_a_second_post(self, other: "_Career") -> bool:
        """Tell whether one name in kanji has, in one venue, a stray paper or a spell away from home.

        Within a community both are far commoner than a namesake. Romanised names coincide too often.
        """
        is_brief = min(len(self.years), len(other.years)) == 1 or set(self.years).isdisjoint(other.years)
        return is_brief and bool(self.venues & other.venues) and has_kanji(self.appearances[0].author.name)

    def _at_once(self, other: "_Career") -> bool:
        """Tell whether two careers ran side by side, rather than one after the other."""
        if not (self.years and other.years):
            return False
        (start, end), (later_start, later_end) = sorted((c.years[0], c.years[-1]) for c in (self, other))
        if not (self.has_team and other.has_team):
            return min(end, later_end) - later_start >= 2
        # Papers from the old post still come out in the year after a move.
        has_moved = start < later_end and end <= later_start + (start < later_start and end < later_end)
        return not has_moved


def _part_by_ids(group: list[Appearance]) -> list[list[Appearance]]:
    """Part colleagues of one name, whom only their ids tell apart."""
    parts: list[tuple[dict[str, str], list[Appearance]]] = []
    for appearance in group:
        ids = appearance.author.ids
        agreeing = (part for wanted in (True, None) for part in parts if compare_ids(part[0], ids) is wanted)
        if not (part := next(agreeing, None)):
            parts.append(part := ({}, []))
        part[0].update(ids)
        part[1].append(appearance)
    return [appearances for _, appearances in parts]


def id_marks(author: Author) -> Iterator[Hashable]:
    return ((kind, _bare(value)) for kind, value in author.ids.items() if value)


def _marks(appearance: Appearance) -> Iterator[Hashable]:
    yield from id_marks(appearance.author)
    yield from (("at", key) for key in institutions_in(appearance.author.affiliation))
    yield from _keys(appearance.coauthors())


def _keys(names: Iterable[str]) -> set[str]:
    return set(map(name_key, names))


def _bare(identifier: str) -> str:
    """Drop the address around an id, and the 10000 that NRID puts before a researcher number."""
    bare = identifier.strip().rstrip("/").rpartition("/")[2].lower()
    return bare[5:] if len(bare) == 13 and bare.startswith("10000") else bare


def _alike(one: str, other: str) -> bool:
    return one[1:].isdigit() == other[1:].isdigit()
