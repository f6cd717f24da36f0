"""From a keyword to its ranked authors, enrolled in the store."""

import asyncio

from classifier.keywords import extract_keywords
from researcher_crawler.crawling.options import Options
from researcher_crawler.crawling.services import Services
from researcher_crawler.crawling.tally import Tally
from researcher_crawler.people.names import name_key
from researcher_crawler.people.ranking import RankedAuthor, Ranking, papers_to_read, rank_authors
from researcher_crawler.people.records import Paper, Person
from researcher_crawler.people.terms import shorter_terms
from researcher_crawler.sources import may_keep_records
from researcher_crawler.store.base import Store, digest, timestamp
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.listings import Listing, Place, load_listings, save_listing
from researcher_crawler.store.researchers import MAX_PAPERS, KeptPaper, enrol

# Few, so that the first keyword's authors do not queue at a slow service behind every other keyword.
KEYWORDS_AT_ONCE = 3
FEW_PAPERS = 10
LINKS_SHOWN = 3
KEYWORDS_PER_PAPER = 8
MAX_COAUTHORS = 30


def kept_paper(paper: Paper, person: Person) -> KeptPaper:
    keys = {name_key(name) for name in (person.name, person.latin_name) if name}
    own = [author for author in paper.authors if keys & {name_key(author.name), name_key(author.latin_name)}]
    titles = filter(None, (paper.title, paper.english_title))
    return KeptPaper(
        id=digest(paper.doi.lower() or paper.url or paper.title),
        url=paper.url,
        year=paper.year,
        source=paper.source,
        title=paper.title if may_keep_records(paper.source) else "",
        keywords=[
            keyword.phrase for title in titles for keyword in extract_keywords(title, top=KEYWORDS_PER_PAPER)
        ],
        coauthors=[author.name for author in paper.authors if author not in own][:MAX_COAUTHORS],
        affiliation=next((author.affiliation for author in own if author.affiliation), ""),
    )


def _note(keyword: str, paper_count: int, ranking: Ranking) -> str:
    if paper_count < FEW_PAPERS:
        finding = {0: "no papers", 1: "only 1 paper"}.get(paper_count, f"only {paper_count} papers")
    elif not ranking.authors:
        finding = f"{paper_count} papers, but none by an author with a Japanese name"
    elif ranking.tied:
        finding = "the last places were decided by ties"
    else:
        return ""
    terms = shorter_terms(keyword)
    return finding + (f"; try {'、'.join(terms)}" if terms else "")


class AuthorLister:
    def __init__(self, store: Store, services: Services, options: Options, tally: Tally) -> None:
        self._store, self._services, self._options, self._tally = store, services, options, tally
        choices = (options.authors_per_keyword, options.ranking, options.japanese_only, options.years)
        self._listed_with = digest(services.author_signature, choices)
        self._fresh_since = timestamp(days_ago=options.fresh_days)
        self._forgotten = ForgottenNames(store)
        self._room = asyncio.Semaphore(KEYWORDS_AT_ONCE)

    async def listing(self, keyword: str) -> Listing | None:
        """Return a keyword's ranking: the fresh one, a new one, or after a failure the earlier one."""
        earlier = next(iter(await asyncio.to_thread(load_listings, self._store, [keyword])), None)
        if earlier and earlier.listed_at > self._fresh_since and earlier.listed_with == self._listed_with:
            self._tally.anything_succeeded = True
            return earlier
        async with self._room:
            answer = await self._services.papers(
                keyword, self._options.years, self._options.authors_per_keyword
            )
            for failure in answer.failures:
                self._tally.fail(failure, keyword)
            # Half the sources' papers would rank other people than all of them did.
            if answer.failures and (
                not answer.items or (earlier and earlier.listed_with == self._listed_with)
            ):
                return earlier
            ranking = await self._ranked(keyword, [self._forgotten.without(paper) for paper in answer.items])
        self._tally.anything_succeeded = True
        listed_with = "" if answer.failures else self._listed_with
        note = ". ".join(filter(None, [_note(keyword, len(answer.items), ranking), *answer.remarks]))
        return await asyncio.to_thread(self._save, keyword, ranking.authors, listed_with, note)

    async def _ranked(self, keyword: str, papers: list[Paper]) -> Ranking:
        options = self._options
        top, method, japanese_only = options.authors_per_keyword, options.ranking, options.japanese_only
        read: set[str] = set()
        for _ in ("first try", "second try"):
            wanted = papers_to_read(
                papers, keyword, top, method=method, japanese_only=japanese_only, read=read
            )
            if not wanted:
                break
            full = await asyncio.gather(*map(self._services.with_details, wanted))
            detailed = dict(zip(map(id, wanted), map(self._forgotten.without, full), strict=True))
            papers = [detailed.get(id(paper), paper) for paper in papers]
            read |= {paper.url for paper in wanted}
        return rank_authors(papers, keyword, top, method=method, japanese_only=japanese_only)

    def _save(self, keyword: str, authors: list[RankedAuthor], listed_with: str, note: str) -> Listing:
        kept = [
            [kept_paper(paper, author.person) for paper in author.papers[:MAX_PAPERS]] for author in authors
        ]
        places: list[Place] = []
        with self._store.together():
            for author, papers in zip(authors, kept, strict=True):
                researcher = enrol(self._store, author.person, papers, [place.researcher for place in places])
                links = [paper.url for paper in papers if paper.url][:LINKS_SHOWN]
                sources = sorted({paper.source for paper in papers})
                places.append(
                    Place(researcher.id, author.person.name, author.count, author.last_year, links, sources)
                )
            return save_listing(
                self._store, Listing(keyword, keyword, places, timestamp(), listed_with, note)
            )
