"""Facts about what a page is about: whether it presents one person, with a post and a background."""

import re

from classifier.cues import find_cues
from classifier.persons import Mention, name_heading, name_in
from classifier.scoring import Tokens
from classifier.zones import HEADING_CHARACTERS, OTHER_SECTIONS, Zones

CARD_CHARACTERS = 200  # what follows a name and is taken to be about that person
CARD_START = 500  # a name further down is not the page's subject
TOP = 30

SECTIONS = {"profile", "career", "interests", "degree", "societies", "birth", "name", "affiliation"}
_BACKGROUND = {"career", "interests", "degree", "societies", "career step"}
_ROLE = {"position", "student", "institution"}
_INTRODUCTION = {*_ROLE, "degree", "first person", "interests"}
# These make a page something else when they head it, whoever's name stands beside them.
_OTHER_TOPICS = {*OTHER_SECTIONS, "research", "contact"}
# These stand in the text of other kinds of page.
_OTHER_MATTER = {
    *("publications", "citation", "event", "notice", "course", "news"),
    *("we", "third person", "access", "list", "business"),
}

_SCHOLARLY = {"position", "student", "publications", "citation", "research"}

_TITLE_BREAK = re.compile(" ?[|｜:：–—] ?| - ")
_HOME = re.compile("(?i)home|top|ホーム|トップ|のページ|web ?(?:site|page)")
_RESEARCH = ("研究", "教授", "esearch", "rofessor")

# Each value is false, true, or the word that makes the fact true.
Facts = dict[str, object]


def subject_tokens(zones: Zones, names: list[re.Match[str]], people: list[Mention]) -> Tokens:
    """Return the facts that hold. `names` are the headings that are names, and `people` those of the text."""
    facts = _name_facts(zones, names) | _title_facts(zones)
    named = facts["page:names a person at the top"] or facts["page:has a name in its title"]
    facts |= _definition_facts(zones, bool(named), people)
    facts |= _preamble_facts(zones, bool(named))
    facts |= _card_facts(zones, people)
    facts |= _section_facts(zones)
    return {fact: word if isinstance(word, str) else "" for fact, word in facts.items() if word}


def _post(found: dict[str, str]) -> str:
    """Return the position that a zone gives, if it also gives an institution."""
    return (found.get("position") or found.get("student", "")) if "institution" in found else ""


def _name_facts(zones: Zones, names: list[re.Match[str]]) -> Facts:
    """Test a name together with what stands beside it, which a sum over single words cannot."""
    cues = zones.cues
    topics = cues["title"] | cues["top"]
    other_topic = not _OTHER_TOPICS.isdisjoint(topics)
    heading = names[0] if names and names[0].string in zones.headings[:3] else None
    title = name_heading(zones.title)
    name = name_in("\n".join([*zones.top, zones.title[:HEADING_CHARACTERS]]))
    if not name and heading and title and heading[1] == title[1]:  # a foreign name
        name = title[1]
    named_alone = name and not other_topic and "laboratory" not in topics
    post = _post(cues["body"])
    one_person = len({name[1] for name in names}) == 1
    return {
        "page:names a person at the top": name,
        "page:names a person and no other topic": named_alone and name,
        "page:names a person, then gives a post": named_alone and _post(cues["preamble"]),
        "page:has a name for a title": title and title[1],
        "page:has a name for a heading": heading and heading[1],
        "page:names another topic at the top": other_topic,
        "page:has another topic for a title": not _OTHER_TOPICS.isdisjoint(
            cues["title"] | cues["first heading"]
        ),
        "page:gives one person's career": one_person and "career" in cues["label"] and post,
        "page:gives a post": post,
        "page:gives a post in its margin, and no other topic": not other_topic and _post(cues["margin"]),
        "page:gives a post and a background": not _BACKGROUND.isdisjoint(cues["body"]) and post,
    }


def _definition_facts(zones: Zones, named: bool, people: list[Mention]) -> Facts:
    """Look for each thing that a profile must have, since much of one cannot make up for lack of another."""
    cues = zones.cues
    anywhere = cues["body"] | cues["margin"]
    background = not _BACKGROUND.isdisjoint(cues["body"])
    complete = named and background and not _ROLE.isdisjoint(anywhere)
    academic = "position" in anywhere or "student" in anywhere
    headed = cues["title"] | cues["first heading"]
    sections = cues["heading"] | cues["label"]
    post = _post(cues["body"])
    return {
        "page:gives a name, a role and a background": complete,
        "page:gives a name, a role and a background under no other title": (
            complete and _OTHER_TOPICS.isdisjoint(cues["title"])
        ),
        "page:is headed as a profile, and gives a post": post
        and (headed.get("profile") or headed.get("career")),
        "page:has a profile section, and gives a post": (
            post and (sections.get("profile") or sections.get("career"))
        ),
        "page:names nobody": not named and not people,
        "page:gives no background": not background and "first person" not in cues["body"],
        "page:names no position or degree": not academic and "degree" not in anywhere,
        "page:names no institution": "institution" not in anywhere,
        "page:speaks of business, with no academic post": not academic and anywhere.get("business"),
        "page:has nothing scholarly": _SCHOLARLY.isdisjoint(anywhere),
        "page:never speaks of research": not any(word in zones.body for word in _RESEARCH),
    }


def _preamble_facts(zones: Zones, named: bool) -> Facts:
    """Read what comes before the news or the publications: a personal top page says there whose it is."""
    preamble, title = zones.cues["preamble"], zones.cues["title"]
    role = not _ROLE.isdisjoint(preamble)
    return {
        "page:begins with a post": _post(preamble),
        "page:begins with a role and a background": role and not _BACKGROUND.isdisjoint(preamble),
        "page:begins with the writer's institution": "institution" in preamble
        and preamble.get("first person"),
        "page:begins with the role of the person named": (
            named and role and _OTHER_TOPICS.isdisjoint(title) and "laboratory" not in title
        ),
        "page:begins with no introduction": _INTRODUCTION.isdisjoint(preamble),
        "page:begins with another section": zones.preamble < TOP,
    }


def _title_facts(zones: Zones) -> Facts:
    """Most titles are "this page | the site", so a name that comes second is only the site's owner."""
    first, *others = _TITLE_BREAK.split(zones.title)
    topics = find_cues(first) if others else zones.cues["title"]
    subject = name_heading(first)
    name = subject or next(filter(None, map(name_heading, others)), None)
    home = _HOME.search(first)
    own_page = subject or home or "profile" in topics or "career" in topics
    return {
        "page:has a name in its title": name and name[1],
        "page:is one page of a person's site": name and not own_page,
        "page:is a person's home page": home and name_in(zones.title),
        "page:starts its title with another topic": not _OTHER_TOPICS.isdisjoint(topics),
    }


def _card_facts(zones: Zones, people: list[Mention]) -> Facts:
    """Look for one person's name with their post beside it, wherever a site's template has put them."""
    alone = len(people) == 1 and people[0].name
    facts: Facts = {"page:names one person": alone}
    if not 1 <= len(people) <= 2 or people[0].start > CARD_START:
        return facts
    start, end, name = people[0]
    card = find_cues(zones.body[max(0, start - 8) : end + CARD_CHARACTERS])  # 准教授 may come first
    if _ROLE.isdisjoint(card):
        return facts
    details = len(_BACKGROUND.intersection(card))
    return facts | {
        "page:has one person's card": alone,
        "page:has one person's card and no other matter": (_OTHER_MATTER.isdisjoint(card) and alone),
        "page:has one person's card with a background": details and alone,
        "page:has a card with a full background": details > 1 and name,
    }


def _section_facts(zones: Zones) -> Facts:
    groups = zones.cues["heading"] | zones.cues["label"]
    own, other = len(SECTIONS.intersection(groups)), len(_OTHER_MATTER.intersection(groups))
    return {
        "page:has only a profile's sections": own and not other,
        "page:has mostly a profile's sections": own > other,
        "page:has only other sections": other and not own,
    }
