"""What a profile page says of its subject."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime

from classifier.page import PageText
from researcher_crawler.people.addresses import ids_in_url, linked_ids
from researcher_crawler.people.dates import years_in
from researcher_crawler.people.names import match_names, normalise
from researcher_crawler.people.positions import is_emeritus, is_student
from researcher_crawler.people.posts import current_post
from researcher_crawler.people.researchmap import read_researchmap
from researcher_crawler.people.spotting import japanese_names_in, latin_names_in
from researcher_crawler.people.subject import Subject, find_subject

# A profile says who and where near its top; the rest is mostly publications.
MAX_CHARACTERS = 3_000
MAX_HTML_CHARACTERS = 200_000
MAX_LINES = 90
MAX_INTERESTS = 10
OUTDATED_AFTER_YEARS = 6

_PRINTED_IDS = {
    "orcid": re.compile(r"ORCID(?: ?i[Dd]| ID)?\W{0,4}((?:\d{4}-){3}\d{3}[\dX])"),
    "kaken": re.compile(r"研究者番号\W{0,4}(\d{8})(?!\d)"),
}
_LINK_TEXT = re.compile(r"[^<>]{0,200}>([^<>]{1,60})</a")
_SPECIALITY = re.compile("(?:専門|専攻|研究分野)(?:分野)?は[,、]?([^。.]{2,80})")
_INTERESTS_LABEL = re.compile(
    r"^\W{0,3}(?:(?:主な|現在の)?(?:研究(?:分野|キーワード|テーマ|領域|の?興味)|専門(?:分野|領域)?|キーワード|興味)|"
    r"(?:research )?(?:interests?|keywords?)|research (?:areas?|fields?|topics?)|fields? of (?:research|interest))"
    r"(?:[\]】 ]*:|[\]】]| |は,?|$) *",
    re.IGNORECASE,
)
_NEXT_SECTION = re.compile(
    r"歴$|歴\W|学位|所属|連絡|業績|論文|受賞|著書|担当|リンク|^研究(?:分野|内容|概要|テーマ)|:|\d{4}|"
    r"^(?:education|publications?|contact|career|news|awards?|experience|links?|cv|biography)\b",
    re.IGNORECASE,
)
_BETWEEN_INTERESTS = re.compile(r"[,、;/。]|\band\b|で(?:す|ある)")
_CONTACT = re.compile(
    r"@|\bat\b.*\.|\d{2,}\W{1,2}\d{2,}|\d{6}|mail|メール|電話|\b(?:tel|fax|phone)\b|http", re.IGNORECASE
)
_MOVED = re.compile(
    r"(?:ページ|サイト)は.{0,30}(?:移転|移動|移行)しました|更新(?:を停止|され(?:てい)?ません)|(?:page|site) has (?:been )?moved|no longer (?:updated|maintained)"
)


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


def read_facts(page: PageText, html: str, url: str = "") -> Facts:
    """Return what a page says of its subject. It does not ask whether the page is a profile."""
    html = html[:MAX_HTML_CHARACTERS]
    if researchmap := read_researchmap(html):
        subject, post, interests, ids = researchmap
        last_year, is_outdated = None, False
    else:
        opening = (page.main or page.text)[:MAX_CHARACTERS].split("\n")[:MAX_LINES]
        lines = normalise("\n".join(opening)).split("\n")
        title = normalise(page.title[:300])
        subject = find_subject(title, [normalise(heading) for heading in page.headings[:5]], lines)
        if not (subject.name or page.main == page.text or page.text[:300].isascii()):
            # The name may stand only in a sidebar, or in the footer's copyright line.
            margins = normalise(f"{page.text[-100:]}\n{page.text[:300]}").split("\n")
            subject = max(
                subject, find_subject(title, [], margins), key=lambda s: (bool(s.name), bool(s.latin_name))
            )
        post = current_post(lines, title)
        interests = _interests(lines)
        ids = _linked_own_ids(html, subject)
        this_year = datetime.now(UTC).year
        last_year = _last_year(page.text, this_year)
        is_stale = last_year is not None and this_year - last_year >= OUTDATED_AFTER_YEARS
        is_outdated = is_stale or bool(_MOVED.search("\n".join(lines[:12])))
    return Facts(
        name=subject.name or subject.latin_name,
        latin_name=subject.latin_name,
        reading=subject.reading,
        affiliation=post.affiliation,
        position=post.position,
        interests=[interest for interest in interests if not _CONTACT.search(interest)][:MAX_INTERESTS],
        ids=ids | _printed_ids(page.text[:MAX_CHARACTERS]) | ids_in_url(url),
        is_student=is_student(post.position),
        is_emeritus=is_emeritus(post.position),
        is_outdated=is_outdated,
        last_year=last_year,
    )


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


def _interests(lines: list[str]) -> list[str]:
    for number, line in enumerate(lines[:60]):
        if label := _INTERESTS_LABEL.match(line):
            values = [line[label.end() :]]
        elif "は" in line and (sentence := _SPECIALITY.search(line)):
            values = [sentence[1]]
        else:
            continue
        if not values[0]:
            for following in lines[number + 1 : number + 1 + MAX_INTERESTS]:
                if (
                    _NEXT_SECTION.search(following)
                    or _INTERESTS_LABEL.match(following)
                    or len(following) > 120
                ):
                    break
                values.append(following)
                if _BETWEEN_INTERESTS.search(following):
                    break
        listed = (value for value in values if not _CONTACT.search(value))
        terms = (term.strip(" .・-()") for value in listed for term in _BETWEEN_INTERESTS.split(value))
        if found := [term for term in terms if 1 < len(term) <= (50 if term.isascii() else 25)]:
            return list(dict.fromkeys(found))
    return []


def _last_year(text: str, this_year: int) -> int | None:
    """Return the latest year of a page that has enough dates to go by."""
    for year in range(this_year, this_year - OUTDATED_AFTER_YEARS, -1):
        if str(year) in text:
            return year
    years = [year for year in years_in(normalise(text[: 2 * MAX_CHARACTERS])) if year <= this_year]
    return max(years) if len(years) >= 3 else None
