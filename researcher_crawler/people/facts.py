"""What a profile page says of its subject."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, Self

from classifier.page import PageText
from researcher_crawler.people.addresses import ids_in_url, linked_ids
from researcher_crawler.people.dates import years_in
from researcher_crawler.people.domains import institution_of_mail, institution_of_site
from researcher_crawler.people.institutions import same_institution
from researcher_crawler.people.interests import MAX_INTERESTS, read_interests, without_contacts
from researcher_crawler.people.names import match_names, normalise
from researcher_crawler.people.positions import is_emeritus, is_student
from researcher_crawler.people.posts import Post, current_post, labelled_post
from researcher_crawler.people.researchmap import Profile, read_researchmap
from researcher_crawler.people.sections import later_career, lines_on_posts
from researcher_crawler.people.spotting import japanese_names_in, latin_names_in
from researcher_crawler.people.statements import statements
from researcher_crawler.people.subject import Subject, find_subject

# A profile says who and where near its top; the rest is mostly publications.
MAX_CHARACTERS = 4_000
MAX_HTML_CHARACTERS = 200_000
MAX_LINES = 130
OUTDATED_AFTER_YEARS = 6
_MANY_DATES = 12
_HEAD_CHARACTERS = 3_000
_MAIL_WITHIN = 20_000
_CAREER_CHARACTERS = 1_200

_PRINTED_IDS = {
    "orcid": re.compile(r"ORCID(?: ?i[Dd]| ID)?\W{0,4}((?:\d{4}-){3}\d{3}[\dX])"),
    "kaken": re.compile(r"研究者番号\W{0,4}(\d{8})(?!\d)"),
}
_AUTHOR = re.compile(r"""<meta\s+name=["']?author["']?\s+content=["']([^"'<>]{2,60})""", re.IGNORECASE)
_LINK_TEXT = re.compile(r"[^<>]{0,200}>([^<>]{1,60})</a")
_MOVED = re.compile(
    r"(?:ページ|サイト)は.{0,30}(?:移転|移動|移行)しました|更新(?:を停止|され(?:てい)?ません)|"
    r"(?:page|site) has (?:been )?moved|no longer (?:updated|maintained)"
)
_UPDATED = re.compile(r"(?:最終更新|更新日|[Ll]ast[ -]?(?:[Uu]pdate|[Mm]odified))(.{0,40})")


@dataclass(frozen=True, slots=True)
class Facts:
    """Each as the page writes it, and empty where the page does not say."""

    name: str = ""  # in Japanese where the page has it
    latin_name: str = ""
    reading: str = ""
    affiliation: str = ""  # the institution, without the department
    position: str = ""
    interests: list[str] = field(default_factory=list)
    ids: dict[str, str] = field(default_factory=dict)
    is_student: bool = False
    is_emeritus: bool = False
    is_outdated: bool = False
    last_year: int | None = None  # the latest that the page mentions
    is_name_only: bool = False  # the rest was not read


def read_facts(
    page: PageText, html: str, url: str = "", *, stop_at: Callable[[Facts], bool] | None = None
) -> Facts:
    """Return what a page says of its subject. It does not ask whether the page is a profile.

    `stop_at` is shown the name, and says whether the rest, which costs three times as much, can be spared.
    """
    html = html[:MAX_HTML_CHARACTERS]
    last_year, is_outdated = None, False
    if not (profile := read_researchmap(html)):
        opening = _Opening.of(page)
        subject = _read_subject(page, opening, html)
        if stop_at and stop_at(named := Facts(*_names(subject), is_name_only=True)):
            return named
        profile = _read_rest(page, opening, subject, html, url)
        this_year = datetime.now(UTC).year
        last_year = _last_year(page.text, this_year)
        is_stale = last_year is not None and this_year - last_year >= OUTDATED_AFTER_YEARS
        is_outdated = is_stale or bool(_MOVED.search(page.text, 0, 500))
    subject, post, interests, ids = profile
    return Facts(
        *_names(subject),
        affiliation=post.affiliation,
        position=post.position,
        interests=without_contacts(interests)[:MAX_INTERESTS],
        ids=ids | _printed_ids(page.text[:MAX_CHARACTERS]) | ids_in_url(url),
        is_student=is_student(post.position),
        is_emeritus=is_emeritus(post.position),
        is_outdated=is_outdated,
        last_year=last_year,
    )


class _Opening(NamedTuple):
    title: str
    headings: list[str]
    lines: list[str]

    @classmethod
    def of(cls, page: PageText) -> Self:
        headings = normalise("\n".join(page.headings[:12])).split("\n")
        return cls(normalise(page.title[:300]), headings, _opening_lines(page.main or page.text))


def _names(subject: Subject) -> tuple[str, str, str]:
    return subject.name or subject.latin_name, subject.latin_name, subject.reading


def _read_subject(page: PageText, opening: _Opening, html: str) -> Subject:
    subject = find_subject(*opening)
    # The name and post may stand only in a sidebar, or in the footer.
    if not (subject.name or (subject.latin_name and page.text[:300].isascii())):
        subject = max(subject, find_subject(opening.title, [], _margin_lines(page)), key=_fullness)
    if not any(subject) and (author := _AUTHOR.search(html, 0, _HEAD_CHARACTERS)):
        subject = find_subject(normalise(author[1]), [], [])
    return subject


def _read_rest(page: PageText, opening: _Opening, subject: Subject, html: str, url: str) -> Profile:
    title, headings, lines = opening
    names, links = (subject.name, subject.latin_name), set(page.link_lines)
    post = _read_post(page, lines, title, names, lambda: _post_around(page, html, url, names))
    return Profile(subject, post, read_interests(lines, headings, links), _linked_own_ids(html, subject))


def _read_post(
    page: PageText, lines: list[str], title: str, names: Sequence[str], around: Callable[[], Post]
) -> Post:
    said = statements(lines_on_posts(lines, names, set(page.link_lines), page.headings))
    post = current_post(said, title, around)
    if not all(post):
        post = post.or_else(labelled_post(lines))
    if not all(post) and (start := later_career(page.main, page.headings, sum(map(len, lines)))):
        career = _opening_lines(page.main[start : start + _CAREER_CHARACTERS])
        later = current_post(statements(lines_on_posts(career, names)))
        if not post.affiliation or same_institution(post.affiliation, later.affiliation):
            post = post.or_else(later)
    return post


def _post_around(page: PageText, html: str, url: str, names: Sequence[str]) -> Post:
    """Return what the sidebar and footer say, or else the page's address or its e-mail addresses."""
    said = list(statements(lines_on_posts(_margin_lines(page), names)))
    post = current_post(said)
    # A menu that names several institutions is a list of links.
    if not post.position and len({statement.key for statement in said}) > 1:
        post = Post()
    if not post.affiliation:
        return post.or_else(Post(institution_of_site(url) or institution_of_mail(html[:_MAIL_WITHIN])))
    return post


def _opening_lines(text: str) -> list[str]:
    return normalise("\n".join(text[:MAX_CHARACTERS].split("\n")[:MAX_LINES])).split("\n")


def _margin_lines(page: PageText) -> list[str]:
    if not page.main or page.main == page.text:
        return []
    edges = dict.fromkeys(f"{page.text[-200:]}\n{page.text[:800]}".split("\n"))
    return [normalise(line) for line in edges if line not in page.main]


def _fullness(subject: Subject) -> tuple[bool, bool]:
    return bool(subject.name), bool(subject.latin_name)


def _linked_own_ids(html: str, subject: Subject) -> dict[str, str]:
    """Return the ids that a page links to: one of a kind, and not under somebody else's name."""
    ids = {}
    for kind, found in linked_ids(html).items():
        own = [value for value in found if not _is_anothers(value, html, subject)] if len(found) <= 5 else []
        if len(own) == 1:
            ids[kind] = own[0]
    return ids


def _is_anothers(identifier: str, html: str, subject: Subject) -> bool:
    link = _LINK_TEXT.match(html, html.find(identifier, max(html.find(f"/{identifier}"), 0)))
    label = normalise(link[1]) if link else ""
    names = [name for name, likeness in (*japanese_names_in(label), *latin_names_in(label)) if likeness > 0.5]
    return bool(names) and not any(match_names(name, own) for name in names for own in subject)


def _printed_ids(text: str) -> dict[str, str]:
    printed = {kind: set(pattern.findall(text)) for kind, pattern in _PRINTED_IDS.items()}
    return {kind: found.pop() for kind, found in printed.items() if len(found) == 1}


def _last_year(text: str, this_year: int) -> int | None:
    """Return the latest year of a page that is recent, says when it was updated, or has many dates."""
    for year in range(this_year, this_year - OUTDATED_AFTER_YEARS, -1):
        if str(year) in text:
            return year
    edges = normalise(f"{text[:MAX_CHARACTERS]}\n{text[MAX_CHARACTERS:][-300:]}")
    years = [year for year in years_in(edges) if year <= this_year]
    # A short career list ends with the last promotion, however fresh the page.
    is_dated = len(years) >= _MANY_DATES or any(map(years_in, _UPDATED.findall(edges)))
    return max(years, default=None) if is_dated else None
