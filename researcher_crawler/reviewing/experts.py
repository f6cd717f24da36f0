"""The people who might review, from a list of papers or from the store, in one shape."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from researcher_crawler.people.institutions import different_institutions
from researcher_crawler.people.names import name_key
from researcher_crawler.people.positions import is_emeritus, is_student, position_in
from researcher_crawler.people.records import Author, Paper
from researcher_crawler.reviewing.name_index import NameIndex
from researcher_crawler.store.researchers import Researcher
from researcher_crawler.store.roster import Member

Bylines = NameIndex[tuple[Author, Paper]]
Seniority = Literal["established", "emeritus", "student", "likely student", "unknown"]

# A master's and a doctoral course together.
YEARS_OF_STUDY = 5


def byline_index(papers: Iterable[Paper]) -> Bylines:
    bylines = ((author, paper) for paper in papers for author in paper.authors)
    return NameIndex((name, each) for each in bylines for name in (each[0].name, each[0].latin_name))


@dataclass(frozen=True)
class Expert:
    name: str
    papers: tuple[Paper, ...] = ()
    interests: tuple[str, ...] = ()  # from their page or the roster
    latin_name: str = ""
    affiliations: tuple[str, ...] = ()  # the present ones, as far as we know
    position: str = ""
    seniority: Seniority = "unknown"
    profile_url: str = ""
    researcher_id: str = ""  # empty unless they are in the store
    member: Member | None = None  # their line of the roster, if it is surely theirs
    on_roster: tuple[Member, ...] = ()  # every line that may be theirs

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.latin_name)))

    @cached_property
    def bylines(self) -> Bylines:
        return byline_index(self.papers)

    @property
    def email(self) -> str:
        return self.member.email if self.member else ""

    @property
    def affiliation(self) -> str:
        return next(iter(self.affiliations), "")


def leads(name: str, paper: Paper) -> bool:
    """Tell whether somebody is a paper's last author, who in most fields leads its group."""
    return bool(paper.authors) and name_key(paper.authors[-1].name) == name_key(name)


def _published_for_long(papers: Iterable[Paper]) -> bool:
    years = [paper.year for paper in papers if paper.year]
    return bool(years) and max(years) - min(years) > YEARS_OF_STUDY


def _seniority(name: str, papers: list[Paper]) -> Seniority:
    """Guess from bylines: students come first, and their supervisors last."""
    joint = [paper for paper in papers if len(paper.authors) > 1]
    last = sum(leads(name, paper) for paper in joint)
    first = sum(name_key(paper.authors[0].name) == name_key(name) for paper in joint)
    if last >= 2 or _published_for_long(papers):
        return "established"
    return "likely student" if not last and 2 * first >= len(papers) else "unknown"


def _expert(bylines: list[tuple[Author, Paper]]) -> Expert:
    bylines.sort(key=lambda byline: -(byline[1].year or 0))
    name, papers = bylines[0][0].name, [paper for _, paper in bylines]
    affiliation = next((author.affiliation for author, _ in bylines if author.affiliation), "")
    return Expert(
        name,
        tuple(papers),
        latin_name=next((author.latin_name for author, _ in bylines if author.latin_name), ""),
        affiliations=(affiliation,) if affiliation else (),
        seniority=_seniority(name, papers),
    )


def experts_from_papers(papers: Iterable[Paper]) -> list[Expert]:
    """Return the authors of a list of papers. Such lists have no person ids, so namesakes merge."""
    bylines: dict[str, list[tuple[Author, Paper]]] = defaultdict(list)
    for paper in papers:
        for key, author in {name_key(author.name): author for author in paper.authors}.items():
            bylines[key].append((author, paper))
    return [_expert(bylines[key]) for key in sorted(bylines) if key]


def _with_position(expert: Expert, position: str) -> Expert:
    """A position tells seniority better than any byline does, if it is one that we know: 会員 is not."""
    seniority = expert.seniority
    if is_student(position) or "学生" in position or is_student(position_in(position)):
        seniority = "student"
    elif is_emeritus(position):
        seniority = "emeritus"
    elif position_in(position):
        seniority = "established"
    return replace(expert, position=position or expert.position, seniority=seniority)


def expert_from_store(researcher: Researcher) -> Expert:
    """Where a source does not let us keep a title, the keywords that we drew from it stand in."""
    # The store does not keep the order of a byline, so we put them first on each.
    papers = tuple(
        Paper(
            kept.title,
            (Author(researcher.name, researcher.latin_name, kept.affiliation), *map(Author, kept.coauthors)),
            kept.year,
            kept.url,
            kept.source,
            abstract="\n".join(kept.keywords),
        )
        for kept in researcher.papers
    )
    expert = Expert(
        researcher.name,
        papers,
        latin_name=researcher.latin_name,
        affiliations=tuple(
            dict.fromkeys(filter(None, [researcher.affiliation, *researcher.affiliations[:1]]))
        ),
        seniority="established" if _published_for_long(papers) else "unknown",
        researcher_id=researcher.id,
    )
    if not researcher.profile:
        return expert
    facts = researcher.profile.facts
    expert = replace(expert, interests=tuple(facts.interests), profile_url=researcher.profile.url)
    return _with_position(expert, facts.position)


def _may_be(member: Member, expert: Expert) -> bool:
    """Of two people with one name, tell whether their institutions, past ones too, allow them to be one."""
    key = name_key(expert.name)
    past = (
        author.affiliation
        for paper in expert.papers
        for author in paper.authors
        if name_key(author.name) == key
    )
    places = {*expert.affiliations, *past} - {""}
    return not places or not all(different_institutions(member.affiliation, place) for place in places)


def _joined(expert: Expert, member: Member) -> Expert:
    """The roster is the editor's own word, so it goes before what we found."""
    return replace(
        _with_position(expert, member.position),
        latin_name=member.latin_name or expert.latin_name,
        interests=(*member.keywords, *expert.interests),
        affiliations=tuple(dict.fromkeys(filter(None, (member.affiliation, *expert.affiliations)))),
        member=member,
    )


def with_roster(experts: Iterable[Expert], members: Sequence[Member]) -> list[Expert]:
    """Add what the roster says of each. A namesake's e-mail address would send a manuscript astray."""
    roster = NameIndex((name, member) for member in members for name in (member.name, member.latin_name))
    joined = []
    for expert in experts:
        if namesakes := members and roster.find(*expert.names):
            possible = [member for member in namesakes if _may_be(member, expert)]
            is_sure = len(possible) == 1
            expert = replace(expert, on_roster=tuple(possible if is_sure else namesakes))
            expert = _joined(expert, possible[0]) if is_sure else expert
        joined.append(expert)
    return joined


def members_as_experts(members: Sequence[Member], experts: Iterable[Expert]) -> list[Expert]:
    """Return one expert for each member, in their order, with the papers of whoever is surely they."""
    records: dict[int, list[Expert]] = defaultdict(list)
    for expert in with_roster(experts, members):
        records[id(expert.member)].append(expert)
    joined = []
    for member in members:
        own = records[id(member)] or [_joined(Expert(member.name), member)]
        papers = tuple(paper for expert in own for paper in expert.papers)
        joined.append(replace(own[0], name=member.name, papers=papers, on_roster=(member,)))
    return joined
