"""Whether a page is about the person whom we look for, and not about a namesake or a colleague."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from classifier.page import PageText
from researcher_crawler.people.addresses import host_and_path, ids_in_url
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.institutions import different_institutions, is_named_in, same_institution
from researcher_crawler.people.names import Match, fold, has_kanji, is_japanese_name, match_names, name_key
from researcher_crawler.people.namesakes import compare_ids
from researcher_crawler.people.naming import is_in_address, names_person
from researcher_crawler.people.records import Person
from researcher_crawler.people.spotting import without_lab_name

MAX_CHARACTERS = 5_000
_RULED_OUT = -5

# Evidence is in natural log-odds, and adds. The weights are set by judgement, so that a name alone passes,
# and the same name at an institution that the person has no tie to does not.
Evidence = tuple[float, str]


@dataclass(frozen=True, slots=True)
class Identity:
    probability: float
    reasons: list[str] = field(default_factory=list)


def judge_identity(person: Person, page: PageText, facts: Facts, url: str) -> Identity:
    """Return how probable it is that the person is the page's subject, and why."""
    same_id = compare_ids(person.ids, ids_in_url(url))
    if same_id is False:
        return Identity(0.01, ["the address has another person's id"])
    evidence = [_by_name(person, page, facts) if facts.name else _without_subject(person, page, url)]
    if same_id:
        evidence.append((8.0, "the address has their id"))
    elif evidence[0][0] > _RULED_OUT:
        # Whose name heads the page comes first: a student's page shares all else with the professor.
        evidence += _by_circumstance(person, page, facts)
    log_odds = sum(weight for weight, _ in evidence)
    return Identity(round(1 / (1 + math.exp(-log_odds)), 4), [reason for _, reason in evidence])


def is_about_another(person: Person, page: PageText, facts: Facts, url: str) -> bool:
    """Tell whether the subject's name alone rules the person out."""
    if not facts.name or compare_ids(person.ids, ids_in_url(url)):
        return False
    return _by_name(person, page, facts)[0] <= _RULED_OUT


def _is_in_title(person: Person, page: PageText) -> bool:
    return names_person(person, without_lab_name("|".join([page.title[:300], *page.headings[:1]])))


def _without_subject(person: Person, page: PageText, url: str) -> Evidence:
    if _is_in_title(person, page):
        return 1.0, "their name is in the title"
    if is_in_address(person, "".join(host_and_path(url))):
        return -1.0, "the page names no subject, but their name is in its address"
    if names_person(person, page.text[:300]):
        return -2.5, "the page names no subject, but their name is near the top"
    return -6.0, "the page names no subject"


def _by_name(person: Person, page: PageText, facts: Facts) -> Evidence:
    theirs = [name for name in (person.name, person.latin_name) if name]
    if has_kanji(person.name) and has_kanji(facts.name):
        if not match_names(person.name, facts.name):
            return -7.0, f"the page is about {facts.name}"
        if person.latin_name and facts.latin_name and not match_names(person.latin_name, facts.latin_name):
            return 0.5, f"their name heads the page, but is read {facts.latin_name}"
        return 2.0, "their name heads the page"
    if person.latin_name and has_kanji(person.name) and facts.latin_name:
        theirs = [person.latin_name]  # we know the reading, so need not guess it
    if facts.latin_name and has_kanji(facts.name) and not has_kanji(person.name):
        printed = [facts.latin_name]
    else:
        printed = [name for name in (facts.name, facts.latin_name, facts.reading) if name]
    match = max(match_names(one, other) for one in theirs for other in printed)
    if match == Match.SAME:
        return 1.5, f"their name heads the page, as {facts.name}"
    if (match or not is_japanese_name(facts.name)) and _is_in_title(person, page):
        return 1.0, "their name is in the title"
    if match and has_kanji(person.name) and names_person(Person(person.name), page.text[:MAX_CHARACTERS]):
        return 1.5, f"their name is on the page, which is about {facts.name}"
    if match == Match.BY_READING:
        # Many names in kanji share one sound. Where we know the kanji, a better page may have them, so
        # this needs more than an institution to pass.
        return -1.8 if has_kanji(person.name) else -1.0, f"their name can be read {facts.name}"
    if match == Match.PARTLY:
        return -3.5, f"only the family name surely agrees with {facts.name}"
    return -7.0, f"the page is about {facts.name}"


def _by_circumstance(person: Person, page: PageText, facts: Facts) -> Iterator[Evidence]:
    same_id = compare_ids(person.ids, facts.ids)
    if same_id is not None:
        yield (5.0, "the page has their id") if same_id else (-4.0, "the page has another person's id")
    if current := [place for place in person.affiliations if same_institution(place, facts.affiliation)]:
        yield 2.5, f"at {current[0]}"
    if not (person.coauthors or person.field_words or (person.affiliations and not current)):
        return

    text = fold(f"{page.title}\n{page.text[:MAX_CHARACTERS]}")
    if person.affiliations and not current:
        if former := [place for place in person.affiliations if is_named_in(place, text)]:
            yield 1.2, f"the page names {former[0]}"
        elif any(is_named_in(place, fold(page.text)) for place in person.affiliations):
            # Far down, it may be only where they gave a talk.
            yield -0.8, "their institution is named only far down the page"
        elif all(different_institutions(place, facts.affiliation) for place in person.affiliations):
            yield -3.0, f"at {facts.affiliation}, with no word of {person.affiliations[0]}"
        elif facts.affiliation:
            yield -1.5, f"no word of {person.affiliations[0]}"
        else:
            yield -1.0, "the page gives no institution"

    squeezed = text.replace(" ", "") if person.coauthors else ""
    if coauthors := [name for name in person.coauthors if len(key := name_key(name)) > 2 and key in squeezed]:
        yield min(2.5 * len(coauthors), 5.0), f"names their co-authors: {', '.join(coauthors[:3])}"
    words = [word for word in person.field_words if fold(word) in text]
    if words:
        # Any long page has a few of twenty words.
        yield (
            min(4.0 * len(words) / max(len(person.field_words), 5), 2.5),
            f"their field: {', '.join(words[:5])}",
        )
    elif sum(word.isascii() == text[:500].isascii() for word in person.field_words) >= 8 and len(text) > 500:
        yield -1.5, "no word of their field"
