"""Which links are worth a request, and in which order."""

import re
from collections.abc import Callable, Iterable

from classifier.page import PageText
from researcher_crawler.people.addresses import host_and_path, ids_in_url, is_index, suggests_profile
from researcher_crawler.people.choice import SURELY_A_PROFILE
from researcher_crawler.people.institutions import is_named_in
from researcher_crawler.people.names import Match, fold, in_japanese, match_names, normalise
from researcher_crawler.people.namesakes import compare_ids
from researcher_crawler.people.naming import family_name, is_in_address, names_person
from researcher_crawler.people.records import Link, Person
from researcher_crawler.people.spotting import japanese_names_in, latin_names_in

MAX_PAGES_PER_PERSON = 14
# Less than the whole budget, so that weak results cannot use up what the next page of results needs.
MAX_LINKS_A_RESULT_PAGE = 6
MAX_FOLLOWED = 2
_HOPELESS = 1.0
_LONGEST_TEXT = 400

_PROFILE_WORDS = re.compile(
    r"プロフィール|自己紹介|[略経履]歴|教員紹介|教員情報|研究者(?:総覧|情報|詳細|データベース)|"
    r"\b(?:profile|cv|curriculum vitae|vitae|about(?: me)?|bio(?:graphy)?|resume)\b"
)
_PEOPLE_WORDS = re.compile(r"メンバー|スタッフ|教員|構成員|\b(?:members?|people|staff|faculty)\b")
_IN_JAPANESE = re.compile(r"\W*(?:日本語.{0,8}|(?:in )?japanese(?: page| version)?|ja|jp)\W*")
_POST_WORDS = re.compile(r"教授|講師|助教|研究員|博士|所属|専門|professor|lecturer|researcher|ph\.? ?d")
_OTHER_WORDS = re.compile(
    r"業績|論文|発表|講演|講義|授業|セミナー|研究会|研究集会|シンポジウム|ワークショップ|プログラム|ニュース|お知らせ|ブログ|"
    r"\b(?:publications?|papers?|talks?|seminars?|workshop|conference|symposium|news|blog|lectures?|teaching)\b"
)
# Shops, social networks and publishers: what they have is no profile, or is behind a login.
_NO_PROFILES = re.compile(
    r"(?:^|\.)(?:amazon\.(?:com|co\.jp)|(?:twitter|x|facebook|instagram|youtube|tiktok|linkedin)\.com|doi\.org|"
    r"(?:www\.)?jstage\.jst\.go\.jp|books\.rakuten\.co\.jp|kinokuniya\.co\.jp|honto\.jp)$"
)


def order_links(person: Person, links: Iterable[Link]) -> list[Link]:
    """Return the search results that may lead to the person's profile, the most promising first."""
    promises = {link: _promise(person, link) for link in links}
    hopeful = (link for link in promises if promises[link] > _HOPELESS)
    return sorted(hopeful, key=lambda link: -promises[link])[:MAX_LINKS_A_RESULT_PAGE]


def links_to_follow(
    person: Person, page: PageText, url: str, probability: float, links: Callable[[], list[Link]]
) -> list[Link]:
    """Return the links on a page that may lead to the person's profile in one step, the best first.

    They are links that bear the person's name, as on a member list, a profile link on their own site, and the
    Japanese version of their English profile.
    """
    top = "\n".join([page.title, *page.headings[:2]])
    family = family_name(person.name)
    is_their_site = names_person(person, top) or bool(
        family and re.search(f"{family} ?(?:研|ゼミ)", fold(top))
    )
    is_list = bool(_PEOPLE_WORDS.search(fold("\n".join([page.title, *page.headings[:8], url]))))
    # An English profile may not have their name as we know it; its Japanese version will.
    wants_japanese = (
        probability >= SURELY_A_PROFILE and in_japanese(person.name) and _is_english_on(person, page)
    )
    if not (is_their_site or wants_japanese or (is_list and names_person(person, page.text[:10_000]))):
        return []
    here = _without_fragment(url)
    # From a page that is a profile already, only a page that calls itself one can be better.
    wants_any = probability < SURELY_A_PROFILE
    promises: dict[str, tuple[int, Link]] = {}
    for link in links():
        address, label = _without_fragment(link.url), fold(link.title[:80])
        host = host_and_path(address)[0]
        if address == here or not host or _NO_PROFILES.search(host):
            continue
        is_near = is_their_site and host == host_and_path(here)[0]
        promise = 0
        if is_near and len(label) < 30 and _PROFILE_WORDS.search(label):
            promise = 3
        elif wants_japanese and host == host_and_path(here)[0] and _IN_JAPANESE.fullmatch(label):
            promise = 4
        elif wants_any and len(label) < 50 and names_person(person, label):
            promise = 2
        elif wants_any and ids_in_url(address) and names_person(person, top):
            promise = 1
        if promise:
            promises.setdefault(address, (promise, Link(address, link.title)))
    return [link for _, link in sorted(promises.values(), key=lambda pair: -pair[0])[:MAX_FOLLOWED]]


def _is_english_on(person: Person, page: PageText) -> bool:
    """Tell whether a page opens in English, with a name that may be theirs."""
    opening = normalise(f"{page.title}\n{page.main[:300]}")
    if len(opening.encode()) > 1.2 * len(opening):
        return False
    return any(match_names(person.name, name) >= Match.BY_READING for name, _ in latin_names_in(opening))


def _promise(person: Person, link: Link) -> float:
    host, path = host_and_path(link.url)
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
        printed = normalise(link.title[:_LONGEST_TEXT])
        spotted = [*japanese_names_in(printed), *latin_names_in(printed)]
        names = [name for name, likeness in spotted if likeness > 0.8]
        if any(match_names(person.name, name) for name in names):
            promise += 3.5
        elif family and family in title:
            promise += 1.5
        elif names:
            promise -= 2.0
    promise += 1.0 * names_person(person, snippet) + 1.0 * is_in_address(person, host + path)
    promise += 1.0 * any(is_named_in(place, both) for place in person.affiliations)
    promise += 1.5 * bool(_PROFILE_WORDS.search(title) or suggests_profile(link.url))
    promise += 0.5 * is_index(link.url) + 0.8 * bool(_POST_WORDS.search(both))
    promise += 0.3 * bool(_PEOPLE_WORDS.search(title)) + 1.0 * bool(_PROFILE_WORDS.search(snippet))
    return promise - 2.0 * bool(_OTHER_WORDS.search(f"{title} {path}"))


def _without_fragment(url: str) -> str:
    return url.partition("#")[0]
