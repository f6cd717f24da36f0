"""Record and undo editors' verdicts. Each holds at once: the researchers concerned are ranked again."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from w3lib.url import safe_url_string

from classifier.errors import InputError
from researcher_crawler.people.facts import read_facts
from researcher_crawler.store.base import Store, digest, timestamp
from researcher_crawler.store.conclusions import conclude
from researcher_crawler.store.pages import TEXTS, StoredPage, pages_at, pages_of, texts_of
from researcher_crawler.store.researchers import load_researchers, researchers_named
from researcher_crawler.store.verdicts import JUDGED_TEXTS, VERDICTS, Kind, Verdict, load_verdicts


def stored_form(url: str) -> str:
    """Return an address that somebody typed or pasted, as a crawl would store it."""
    try:
        parts = urlsplit(url := url.strip())
        if parts.scheme in ("http", "https") and parts.hostname:
            return safe_url_string(url).partition("#")[0]
    except ValueError:
        pass
    raise InputError(f"Not a web address (http or https): {url[:80]!r}")


def _owner(store: Store, url: str, kind: Kind, who: str) -> str:
    """Return the id of the researcher whom a verdict is about. `who` is a name, an id or empty."""
    pages = pages_at(store, url)
    reached = {page.researcher for page in pages}
    if who:
        named = load_researchers(store, [who]) or researchers_named(store, who)
        if not named:
            raise InputError(f"Nobody in the store is called {who}")
        options = [each for each in named if each.id in reached] or named
    elif kind == "not_profile" and pages:
        return ""
    else:
        options = load_researchers(
            store, {page.researcher for page in pages if page.identity > 0.5} or reached
        )
    if not options or (kind != "profile" and options[0].id not in reached):
        advice = "; to add it as somebody's profile, give their name" * (kind == "profile")
        raise InputError(f"No stored page{f' of {who}' * bool(who)} has the address {url}{advice}")
    if len(options) > 1:
        choices = "; ".join(f"{each.name}, {each.affiliation or '?'}: {each.id}" for each in options[:5])
        raise InputError(f"Say by name or id whom the verdict on {url} is about ({choices})")
    return options[0].id


def draft_verdict(store: Store, url: str, kind: Kind, who: str = "") -> Verdict:
    """Check a verdict without recording it, so that one bad row can stop a file of them whole."""
    url = stored_form(url)
    return Verdict(_owner(store, url, kind, who), url, kind, "")


def record_verdicts(store: Store, drafts: Sequence[Verdict]) -> list[Verdict]:
    """Record verdicts in order. One that repeats the last on its page is not recorded twice."""
    recorded = []
    for draft in drafts:
        with store.together():
            earlier = load_verdicts(store, [draft.url])
            if not (earlier and replace(earlier[-1], at="") == draft):
                earlier.append(verdict := replace(draft, at=timestamp()))
                _keep_text(store, verdict.url)
                fields = {
                    "researcher": verdict.researcher,
                    "url": verdict.url,
                    "kind": verdict.kind,
                    "at": verdict.at,
                }
                store.put(VERDICTS, [{"_id": verdict.id, **fields}])
            _rank_again(store, earlier[-1])
            recorded.append(earlier[-1])
    return recorded


def undo_verdict(store: Store, url: str | None = None, researcher_id: str | None = None) -> Verdict:
    """Take back the last verdict on a page, or the last of all. The one before it, if any, holds again."""
    verdicts = load_verdicts(store, [stored_form(url)] if url else None)
    own = [
        each for each in verdicts if researcher_id in (None, each.researcher) or each.kind == "not_profile"
    ]
    if not own:
        raise InputError(f"There is no verdict{f' on {url}' * bool(url)} to undo")
    with store.together():
        store.delete(VERDICTS, {"_id": own[-1].id})
        if not load_verdicts(store, [own[-1].url]):
            store.delete(JUDGED_TEXTS, {"_id": digest(own[-1].url)})
        _rank_again(store, own[-1])
    return own[-1]


def _keep_text(store: Store, url: str) -> None:
    for text in store.find(TEXTS, {"_id": [page.id for page in pages_at(store, url)]}, limit=1):
        store.put(JUDGED_TEXTS, [text | {"_id": digest(url), "url": url}])


def _rank_again(store: Store, verdict: Verdict) -> None:
    concerned = {page.researcher for page in pages_at(store, verdict.url)} | {verdict.researcher}
    given = {(each.researcher, each.kind) for each in load_verdicts(store, [verdict.url])}
    for researcher in load_researchers(store, concerned):
        pages = {page.url: page for page in pages_of(store, researcher.id)}
        page = pages.pop(verdict.url, StoredPage(researcher.id, verdict.url))
        vouched = (researcher.id, "profile") in given
        is_unread = not page.facts or page.facts.is_name_only
        if vouched and is_unread and (text := texts_of(store, [page]).get(page.url)):
            page = replace(page, facts=read_facts(text, "", page.url))
        # A pasted address, which no crawl has read yet, lives only as long as its verdict.
        kept, dropped = ([page], []) if page.fetched_at or vouched else ([], [page])
        after = conclude(store, researcher, [*pages.values(), *kept], researcher.search, dropped=dropped)
        if (researcher.profile and not after.profile) or (vouched and not page.fetched_at):
            # The last search stopped too soon, or has a page to read: the next crawl must not skip it.
            conclude(store, after, [*pages.values(), *kept], replace(after.search, searched_with=""))
