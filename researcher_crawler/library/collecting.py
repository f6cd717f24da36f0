"""Add papers to a member's collection, so that a paper counts once however often it comes."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from classifier.errors import InputError
from classifier.keywords.profiles import paper_terms
from researcher_crawler.library.lines import tidy
from researcher_crawler.library.similarity import cosine, word_vector
from researcher_crawler.people.names import match_names, name_key
from researcher_crawler.people.records import Manuscript
from researcher_crawler.store import group
from researcher_crawler.store.base import Store
from researcher_crawler.store.group import SharedPaper

MAX_NAME = 100
MAX_TITLE = 500
MAX_AUTHORS = 50
# Two texts under one title that are less alike than this are two papers, such as two issues' 巻頭言.
MIN_LIKENESS = 0.55


@dataclass(frozen=True, slots=True)
class Added:
    member: str
    new: int  # to the member
    repeated: int


def _title_key(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", title).casefold()))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def _shared(manuscript: Manuscript) -> SharedPaper:
    title = tidy(manuscript.title)[:MAX_TITLE]
    title_key = _title_key(title) or title
    return SharedPaper(
        # By the title alone, so that two members who add a paper at the same moment make one record.
        id=_digest(title_key),
        title=title,
        title_key=title_key,
        english_title_key=_title_key(manuscript.english_title),
        authors=tuple(tidy(author.name) for author in manuscript.authors[:MAX_AUTHORS]),
        year=manuscript.year,
        doi=re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi: ?)", "", tidy(manuscript.doi).lower()),
        url=tidy(manuscript.url),
        text_length=len(manuscript.text),
        terms=tuple(paper_terms(*manuscript.document)),
    )


def _is_same(a: SharedPaper, b: SharedPaper) -> bool:
    """Tell whether two papers that share a DOI or a title are one."""
    if a.doi and b.doi:
        return a.doi == b.doi
    if a.text_length and b.text_length and a.title_key == b.title_key:
        return a.terms == b.terms or cosine(word_vector(a.terms), word_vector(b.terms)) >= MIN_LIKENESS
    return not (a.authors and b.authors) or any(match_names(x, y) for x in a.authors for y in b.authors)


def _merged(old: SharedPaper, new: SharedPaper) -> SharedPaper:
    """Keep the keywords of the fuller copy, and the facts of both."""
    fuller = new if new.text_length > old.text_length else old
    other_title = new.english_title_key if new.title_key == old.title_key else new.title_key
    return replace(
        old,
        english_title_key=old.english_title_key or other_title,
        authors=old.authors or new.authors,
        year=old.year or new.year,
        doi=old.doi or new.doi,
        url=old.url or new.url,
        text_length=fuller.text_length,
        terms=fuller.terms,
    )


def _save(store: Store, paper: SharedPaper) -> str:
    lookalikes = group.lookalikes(store, paper)
    if same := next((other for other in lookalikes if _is_same(other, paper)), None):
        paper = _merged(same, paper)
    elif lookalikes:
        paper = replace(paper, id=_digest(paper))
    group.save_paper(store, paper)
    return paper.id


def add_papers(store: Store, member: str, manuscripts: Iterable[Manuscript]) -> Added:
    """Add papers to a member's collection. Somebody new becomes a member with their first paper."""
    name = tidy(member)
    if not (key := name_key(name)) or len(name) > MAX_NAME:
        raise InputError(f"A member's name needs a letter or a digit, and at most {MAX_NAME} characters")
    # Reading is slow, so it is done before the store is locked.
    papers = [_shared(manuscript) for manuscript in manuscripts]
    if not papers:
        return Added(name, 0, 0)
    with store.together():
        name = group.join(store, key, name)
        new = sum(group.hold(store, key, _save(store, paper)) for paper in papers)
    return Added(name, new, len(papers) - new)
