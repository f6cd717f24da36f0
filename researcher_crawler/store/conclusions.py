"""Rank a researcher's pages, and settle which one we show. Crawls and verdicts both end here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from classifier.keywords import keyword_profile
from researcher_crawler.people.choice import Candidate, Choice, choose
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.identity import Identity
from researcher_crawler.people.institutions import same_institution
from researcher_crawler.people.records import Person
from researcher_crawler.store.base import Document, Store, timestamp
from researcher_crawler.store.pages import PAGES, TEXTS, StoredPage, judged_pages_of, page_document
from researcher_crawler.store.researchers import (
    RESEARCHERS,
    Change,
    Profile,
    Researcher,
    Search,
    Status,
    from_document,
    to_document,
)
from researcher_crawler.store.verdicts import Kind, holding, load_verdicts

CERTAIN_LOG_ODDS = 1000.0
KEYWORDS_PER_PROFILE = 20
CHANGES_KEPT = 20
NO_FACTS = Facts()


def candidate(page: StoredPage, verdict: Kind | None) -> Candidate:
    probability, log_odds, identity = page.probability, page.log_odds, Identity(page.identity, page.reasons)
    if verdict == "profile":
        probability, log_odds, identity = 1, CERTAIN_LOG_ODDS, Identity(1, ["an editor's verdict"])
    elif verdict == "not_profile":
        probability, log_odds, identity = 0, -CERTAIN_LOG_ODDS, Identity(0, ["an editor's verdict"])
    elif verdict == "wrong_person":
        identity = Identity(0, ["an editor's verdict"])
    return Candidate(page.url, probability, log_odds, identity, page.facts or NO_FACTS)


def choose_among(
    person: Person, pages: Iterable[StoredPage], verdicts: Mapping[str, Kind], threshold: float
) -> Choice:
    """Choose as the filter and the identity check would, except where an editor has spoken."""
    # By URL, so that the order in which pages arrived decides no tie.
    candidates = [
        candidate(page, verdicts.get(page.url)) for page in sorted(pages, key=lambda page: page.url)
    ]
    confirmed = [each for each in candidates if verdicts.get(each.url) == "profile"]
    rejected = [each for each in candidates if verdicts.get(each.url, "profile") != "profile"]
    choice = choose(person, [each for each in candidates if each.url not in verdicts], threshold)
    if not confirmed:
        return replace(choice, ranked=[*choice.ranked, *rejected])
    confirmed = choose(person, confirmed, threshold).ranked
    return Choice("found", [*confirmed, *choice.ranked, *rejected], confirmed[0], None)


def _doubt(page: StoredPage) -> float:
    """High where the filter wavers, and twice so where the answer decides somebody's link."""
    wavering = 1 - abs(2 * page.probability - 1)
    unclear_owner = page.probability * (1 - abs(2 * page.identity - 1))
    return round(wavering * (1 + page.identity) + unclear_owner, 3)


def _changes(before: Researcher, after: Researcher) -> list[Change]:
    old, new, now = before.profile, after.profile, timestamp()
    if old and not new:
        return [Change(now, "page_gone", old.url, "")]
    if new and not old:
        return [Change(now, "page_found", "", new.url)] if before.search.judged_with else []
    if not (old and new):
        return []
    places = old.facts.affiliation, new.facts.affiliation
    moved = all(places) and places[0] != places[1] and not same_institution(*places)
    return [Change(now, "moved", *places)] * moved + [Change(now, "page_changed", old.url, new.url)] * (
        old.url != new.url
    )


def _keyword_profile(researcher: Researcher) -> list[tuple[str, float]]:
    texts = [paper.title or "、".join(paper.keywords) for paper in researcher.papers]
    texts += researcher.profile.facts.interests if researcher.profile else []
    keywords = keyword_profile([(text, "") for text in texts if text], KEYWORDS_PER_PROFILE)
    return [(keyword.phrase, round(keyword.weight, 4)) for keyword in keywords]


def _profile(best: Candidate, page: StoredPage) -> Profile:
    return Profile(best.url, best.probability, best.identity.probability, page.fetched_at, best.facts)


def _concluded(
    before: Researcher, choice: Choice, pages: Mapping[str, StoredPage], search: Search
) -> Researcher:
    best = choice.best if choice.status == "found" else None
    doubtful_url = "" if best else choice.doubtful.url if choice.doubtful else search.unread_url
    status: Status = choice.status
    if not best and not search.complete:
        status = "not_searched"
    elif doubtful_url:
        status = "unsure"
    own = [
        each.url
        for each in choice.ranked
        if each.probability > search.threshold and each.identity.probability > 0.5
    ]
    after = replace(
        before,
        status=status,
        profile=_profile(best, pages[best.url]) if best else None,
        other_urls=[url for url in own if url not in (best.url, doubtful_url)] if best else [],
        doubtful_url=doubtful_url,
        search=search,
    )
    changes = [*before.changes, *_changes(before, after)][-CHANGES_KEPT:]
    return replace(after, keywords=_keyword_profile(after), changes=changes)


def conclude(
    store: Store,
    researcher: Researcher,
    pages: Sequence[StoredPage],
    search: Search,
    texts: Sequence[Document] = (),
    dropped: Sequence[StoredPage] = (),
) -> Researcher:
    """Store all of a researcher's `pages` with their ranks, and then the researcher with the page chosen."""
    with store.together():
        if store.get(RESEARCHERS, researcher.id) is None:
            return researcher  # Forgotten while we searched.
        # An editor may have pasted an address since the caller read the pages.
        gone = {page.url for page in dropped}
        judged = [page for page in judged_pages_of(store, researcher.id) if page.url not in gone]
        by_url = {page.url: page for page in (*judged, *pages)}
        verdicts = holding(load_verdicts(store, by_url), researcher.id)
        choice = choose_among(researcher.person, by_url.values(), verdicts, search.threshold)
        ranked = []
        for rank, each in enumerate(choice.ranked, 1):
            page, verdict = by_url[each.url], verdicts.get(each.url, "")
            doubt = 0 if verdict else _doubt(page)
            ranked.append(page_document(page) | {"rank": rank, "verdict": verdict, "doubt": doubt})
        store.put(TEXTS, texts)
        store.put(PAGES, ranked)
        for collection in (PAGES, TEXTS) if dropped else ():
            store.delete(collection, {"_id": [page.id for page in dropped]})
        document = store.update(
            RESEARCHERS,
            researcher.id,
            lambda stored: to_document(_concluded(from_document(stored), choice, by_url, search)),
        )
        # MongoDB holds no lock here, so an editor may have spoken meanwhile.
        if verdicts != holding(load_verdicts(store, by_url), researcher.id):
            return conclude(store, researcher, pages, search)
    return from_document(document)
