"""Conflicts of interest between a manuscript's authors and a possible reviewer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from researcher_crawler.people.institutions import different_institutions, same_institution
from researcher_crawler.people.names import Match, has_kanji, same_name
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.reviewing.experts import Bylines, Expert, byline_index
from researcher_crawler.reviewing.name_index import NameIndex, compare_names
from researcher_crawler.store.coauthors import Bibliography
from researcher_crawler.store.invitations import number_key

Outcome = Literal["conflict", "none found", "not checked"]


@dataclass(frozen=True, slots=True)
class Check:
    """One test. Its texts are names, years and links, which need no translating."""

    outcome: Outcome
    evidence: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()  # the people of whom we know too little


@dataclass(frozen=True, slots=True)
class Conflicts:
    institution: Check
    coauthorship: Check
    declared: Check  # on the roster or with the submission; or their name may be an author's

    @property
    def checks(self) -> dict[str, Check]:
        return {"institution": self.institution, "coauthorship": self.coauthorship, "declared": self.declared}

    @property
    def found(self) -> bool:
        return any(check.outcome == "conflict" for check in self.checks.values())


def _agreement(one: Author | Expert, other: Author | Expert) -> Match:
    """Compare in one script where both have it: 伊藤 誠 is not 伊東 誠, though both are Makoto Ito."""
    pairs = [(a, b) for a in (one.name, one.latin_name) if a for b in (other.name, other.latin_name) if b]
    in_kanji = [pair for pair in pairs if all(map(has_kanji, pair))]
    in_letters = [pair for pair in pairs if not any(map(has_kanji, pair))]
    return max((compare_names(*pair) for pair in in_kanji or in_letters or pairs), default=Match.NONE)


def cite(paper: Paper) -> str:
    return " ".join(filter(None, (str(paper.year or ""), paper.title, paper.url)))


class ConflictChecker:
    def __init__(
        self,
        number: str,
        authors: Sequence[Author],
        bibliographies: Mapping[str, Bibliography],
        since: int,
        *,
        authors_confirmed: bool = True,
        declared: Sequence[str] = (),
    ) -> None:
        """Take a bibliography for each author's name, and the first year in which a joint paper counts."""
        self._number, self._authors, self._since, self._declared = number, authors, since, declared
        self._knows_authors = bool(authors) and authors_confirmed
        self._named = NameIndex(
            (name, author) for author in authors for name in (author.name, author.latin_name)
        )
        self._bylines = [byline_index(bibliographies[author.name].papers) for author in authors]
        self._unsearched = [
            author.name
            for author in authors
            if (bibliographies[author.name].complete_since or since + 1) > since
        ]

    def _resembling(self, person: Expert) -> list[tuple[Author, Match]]:
        authors = self._named.find(person.name, person.latin_name, least=Match.PARTLY)
        return [(author, agreement) for author in authors if (agreement := _agreement(author, person))]

    def is_author(self, expert: Expert) -> bool:
        """Tell whether they bear an author's name. Losing a namesake is better than asking an author."""
        return any(agreement >= Match.BY_READING for _, agreement in self._resembling(expert))

    def check(self, expert: Expert) -> Conflicts:
        return Conflicts(self._institution(expert), self._coauthorship(expert), self._declarations(expert))

    def _concluded(self, evidence: Sequence[str], lacking: Sequence[str]) -> Check:
        if evidence:
            return Check("conflict", tuple(dict.fromkeys(evidence)))
        if lacking or not self._knows_authors:
            return Check("not checked", lacking=tuple(dict.fromkeys(lacking)))
        return Check("none found")

    def _institution(self, expert: Expert) -> Check:
        evidence, lacking = [], [] if expert.affiliations else [expert.name]
        for author in self._authors:
            if shared := [each for each in expert.affiliations if same_institution(author.affiliation, each)]:
                # It may be the one on their latest paper, and not the one that we show.
                theirs = f" = {expert.name}: {shared[0]}" * (shared[0] != expert.affiliation)
                evidence.append(f"{author.name}: {author.affiliation}{theirs}")
            elif not author.affiliation:
                lacking.append(author.name)
            elif not all(different_institutions(author.affiliation, place) for place in expert.affiliations):
                lacking += [expert.name, author.name]
        return self._concluded(evidence, lacking)

    def _joint_papers(self, expert: Expert) -> Iterator[tuple[Author, Paper, Match]]:
        """Look for the expert on the authors' papers, and for the authors on the expert's."""
        for author, own in zip(self._authors, self._bylines, strict=True):
            searches: list[tuple[Author | Expert, Bylines]] = [(expert, own), (author, expert.bylines)]
            for person, bylines in searches:
                for printed, paper in bylines.find(person.name, person.latin_name, least=Match.PARTLY):
                    if paper.year is None or paper.year >= self._since:
                        yield author, paper, _agreement(printed, person)

    def _coauthorship(self, expert: Expert) -> Check:
        joint = list(self._joint_papers(expert))
        evidence = [
            f"{author.name}: {cite(paper)}" for author, paper, how in joint if how >= Match.BY_READING
        ]
        doubtful = [author.name for author, _, how in joint if how == Match.PARTLY]
        return self._concluded(evidence, [*self._unsearched, *doubtful])

    def _concerns_manuscript(self, entry: str) -> bool:
        return (
            number_key(entry) == number_key(self._number)
            or bool(self._named.find(entry))
            or any(same_institution(entry, author.affiliation) for author in self._authors)
        )

    def _declarations(self, expert: Expert) -> Check:
        theirs = [entry for member in expert.on_roster for entry in member.conflicts]
        evidence = [f"{expert.name} ≈ {author.name}" for author, _ in self._resembling(expert)]
        evidence += filter(self._concerns_manuscript, theirs)
        evidence += [entry for entry in self._declared if _names(entry, expert)]
        return self._concluded(evidence, [] if expert.member else [expert.name])


def _names(entry: str, expert: Expert) -> bool:
    return (
        entry.casefold() == expert.email.casefold()
        or any(same_name(entry, name) for name in expert.names)
        or any(same_institution(entry, place) for place in expert.affiliations)
    )
