"""Which links are worth a request, and in which order."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote, urlsplit

from classifier.page import PageText
from researcher_crawler.people.facts import ids_in_url
from researcher_crawler.people.institutions import is_named_in
from researcher_crawler.people.names import fold, match_names
from researcher_crawler.people.namesakes import compare_ids
from researcher_crawler.people.naming import family_name, is_in_address, names_person
from researcher_crawler.people.records import Link, Person
from researcher_crawler.people.subject import find_subject

MAX_PAGES_PER_PERSON = 14
MAX_FOLLOWED = 2
_HOPELESS = 1.0
_LONGEST_TEXT = 400

_PROFILE_WORDS = re.compile(
    r"プロフィール|自己紹介|[略経履]歴|教員紹介|教員情報|研究者(?:総覧|情報|詳細|データベース)|"
    r"\b(?:profile|cv|curriculum vitae|vitae|about(?: me)?|bio(?:graphy)?|resume)\b"
)
_PROFILE_PATH = re.compile(r"prof|cv|about|bio|vitae|resume|career|intro|researcher")
_HOME_PATH = re.compile(r"(?:^|/)(?:index|home)[^/]*$|/$|^$")
_PEOPLE_WORDS = re.compile(r"メンバー|スタッフ|教員|構成員|\b(?:members?|people|staff|faculty)\b")
_POST_WORDS = re.compile(r"教授|講師|助教|研究員|博士|所属|専門|professor|lecturer|researcher|ph\.? ?d")
_OTHER_WORDS = re.compile(
    r"業績|論文|発表|講演|講義|授業|セミナー|研究会|研究集会|シンポジウム|ワークショップ|プログラム|ニュース|お知らせ|ブログ|"
    r"\b(?:publications?|papers?|talks?|seminars?|workshop|conference|symposium|news|blog|lectures?|teaching)\b"
)
_DIRECTORIES = ("researchmap.jp", "nrid.nii.ac.jp")
# Shops, social networks and publishers: what they have is no profile, or is behind a login.
_NO_PROFILES = re.compile(
    r"(?:^|\.)(?:amazon\.(?:com|co\.jp)|(?:twitter|x|facebook|instagram|youtube|tiktok|linkedin)\.com|doi\.org|"
    r"(?:www\.)?jstage\.jst\.go\.jp|books\.rakuten\.co\.jp|kinokuniya\.co\.jp|honto\.jp)$"
)


def order_links(person: Person, links: Iterable[Link]) -> list[Link]:
    """Return the search results that may lead to the person's profile, the most promising first."""
    promises = {link: _promise(person, link) for link in links}
    return sorted((link for link in promises if promises[link] > _HOPELESS), key=lambda link: -promises[link])


def links_to_follow(
    person: Person, page: PageText, url: str, probability: float, links: Callable[[], list[Link]]
) -> list[Link]:
    """Return the links on a page that may lead to the person's profile in one step, the best first.

    They are links that bear the person's name, as on a member list, and a profile link on their own site.
    """
    top = "\n".join([page.title, *page.headings[:2]])
    family = family_name(person.name)
    is_their_site = names_person(person, top) or bool(
        family and re.search(f"{family} ?(?:研|ゼミ)", fold(top))
    )
    is_list = bool(_PEOPLE_WORDS.search(fold("\n".join([page.title, *page.headings[:8], url]))))
    if not (is_their_site or (is_list and names_person(person, page.text[:10_000]))):
        return []
    here = _without_fragment(url)
    promises: dict[str, tuple[int, Link]] = {}
    for link in links():
        address, label = _without_fragment(link.url), fold(link.title[:80])
        host = _host_and_path(address)[0]
        if address == here or not host or _NO_PROFILES.search(host):
            continue
        is_near = is_their_site and host == _host_and_path(here)[0]
        promise = 0
        if is_near and len(label) < 30 and _PROFILE_WORDS.search(label):
            promise = 3
        elif len(label) < 50 and names_person(person, label):
            promise = 2
        elif is_their_site and host in _DIRECTORIES and names_person(person, top):
            promise = 1
        if promise:
            promises.setdefault(address, (promise, Link(address, link.title)))
    return [link for _, link in sorted(promises.values(), key=lambda pair: -pair[0])[:MAX_FOLLOWED]]


def _promise(person: Person, link: Link) -> float:
    host, path = _host_and_path(link.url)
    same_id = compare_ids(person.ids, ids_in_url(link.url))
    if same_id:
        return 20.0
    if same_id is False or not host or _NO_PROFILES.search(host):
        return 0.0
    title, snippet = fold(link.title[:_LONGEST_TEXT]), fold(link.snippet[:_LONGEST_TEXT])
    if not title and not snippet:
        return 3.0  # nothing speaks against it
    both = f"{title}\n{snippet}"
    family = family_name(person.name)
    promise = 0.0
    if names_person(person, title):
        promise += 5.0
    else:
        subject = find_subject(link.title[:_LONGEST_TEXT], [], [])
        name = subject.name or subject.latin_name
        if name and match_names(person.name, name):
            promise += 3.5
        elif family and family in title:
            promise += 1.5
        elif name:
            promise -= 2.0
    promise += 1.0 * names_person(person, snippet) + 1.0 * is_in_address(person, host + path)
    promise += 1.0 * any(is_named_in(place, both) for place in person.affiliations)
    promise += 1.5 * bool(_PROFILE_WORDS.search(title) or _PROFILE_PATH.search(path) or host in _DIRECTORIES)
    promise += 0.5 * bool(_HOME_PATH.search(path)) + 0.8 * bool(_POST_WORDS.search(both))
    promise += 0.3 * bool(_PEOPLE_WORDS.search(title))
    return promise - 2.0 * bool(_OTHER_WORDS.search(f"{title} {path}"))


def _host_and_path(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    return parts.hostname or "" if parts.scheme in ("http", "https") else "", unquote(parts.path).lower()


def _without_fragment(url: str) -> str:
    return url.partition("#")[0]
