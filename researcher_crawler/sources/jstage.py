"""J-STAGE: Japanese society journals, through the WebAPI; affiliations from each article's page."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from lxml import etree  # type: ignore[import-untyped]
from selectolax.lexbor import LexborHTMLParser

from researcher_crawler.people.records import Author, Paper
from researcher_crawler.sources.base import AuthorSource, Batch, Busy, Call, Credit, Query, Reply, SourceError
from researcher_crawler.sources.fields import line, year_in

ATOM = "{http://www.w3.org/2005/Atom}"
DOI = "{http://prismstandard.org/namespaces/basic/2.0/}doi"
TOTAL = "{http://a9.com/-/spec/opensearch/1.1/}totalResults"
PAGE_SIZE = 1000
# The API joins fields with AND, so each is a search of its own. Full text is left out: it finds every
# paper that mentions the word, or cites a title with it, and the prolific would outrank the expert.
KEYWORD_FIELDS = ("article", "keyword", "abst")


class JStage(AuthorSource):
    name = "jstage"
    title = "J-STAGE"
    precedence = 10
    default_url = "https://api.jstage.jst.go.jp"
    url_setting = "JSTAGE_URL"
    hosts = ("api.jstage.jst.go.jp", "www.jstage.jst.go.jp")
    credit = Credit("Powered by J-STAGE", "https://www.jstage.jst.go.jp/browse/-char/ja")
    may_keep_records = False  # the terms allow under 24 hours

    def paper_calls(self, query: Query) -> list[Call]:
        first, last = query.years
        call = Call(f"{self.url}/searchapi/do", {"service": 3}).but(
            pubyearfrom=first, pubyearto=last, start=1, count=min(query.limit, PAGE_SIZE)
        )
        fields = ("author",) if query.by_author else KEYWORD_FIELDS
        return [call.but(**{field: query.words}) for field in fields]

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        try:
            feed = etree.fromstring(reply.body, etree.XMLParser(resolve_entities=False))
        except etree.XMLSyntaxError:
            raise ValueError("not XML") from None
        status = line(feed.findtext(f"{ATOM}result/{ATOM}status"))
        if status == "ERR_001":
            return Batch([], total=0)
        if status in ("ERR_003", "SYS_ERR_009"):
            raise Busy(f"the service is overloaded ({status}); run again later")
        if status.startswith("ERR_"):
            raise SourceError(f"the search was not accepted ({status[:20]}); try other words or years")
        papers = [self._paper(entry) for entry in feed.iterfind(f"{ATOM}entry")]
        if not (status == "0" or status.startswith("WARN_")) or not papers:
            raise ValueError("no status, or no entries")
        total, start = int(feed.findtext(TOTAL)), call.params["start"] + len(papers)
        return Batch(papers, call.but(start=start) if start <= total else None, total)

    def _paper(self, entry: Any) -> Paper:
        # One pass over the children: a path lookup for each field takes three times as long.
        parts = {child.tag: child for child in entry}
        title, english_title = _both(parts[f"{ATOM}article_title"])
        url, english_url = _both(parts[f"{ATOM}article_link"])
        venue, english_venue = _both(parts.get(f"{ATOM}material_title", ()))
        names = {side.tag: [line(name.text) for name in side] for side in parts.get(f"{ATOM}author", ())}
        return Paper(
            title=title or english_title,
            english_title=english_title if title else "",
            authors=_authors(names.get(f"{ATOM}ja", []), names.get(f"{ATOM}en", [])),
            year=year_in(_text(parts.get(f"{ATOM}pubyear"))),
            url=url or english_url,
            source=self.name,
            venue=venue or english_venue,
            doi=_text(parts.get(DOI)),
        )

    def details_call(self, url: str) -> Call:
        return Call(url)

    def parse_details(self, reply: Reply, call: Call) -> Paper:
        nodes = LexborHTMLParser(reply.text).css("meta[name][content]")
        tags = [(node.attributes["name"] or "", line(node.attributes["content"])) for node in nodes]
        cited = _affiliated(tags, "citation_author", "citation_author_institution")
        plain = _affiliated(tags, "authors", "authors_institutions")
        if not cited and not plain:
            raise ValueError("no authors on the article's page")
        values = dict(tags)
        return Paper(
            title=values.get("citation_title", ""),
            authors=tuple(cited if any(author.affiliation for author in cited) else plain or cited),
            abstract=values.get("citation_abstract") or values.get("abstract", ""),
            doi=values.get("citation_doi", ""),
        )


def _text(element: Any) -> str:
    return "" if element is None else line(element.text)


def _both(element: Any) -> tuple[str, str]:
    """Return the Japanese and the English of a field."""
    sides = {side.tag: line(side.text) for side in element}
    return sides.get(f"{ATOM}ja", ""), sides.get(f"{ATOM}en", "")


def _authors(japanese: list[str], latin: list[str]) -> tuple[Author, ...]:
    if len(japanese) == len(latin):
        return tuple(Author(ja or en, en) for ja, en in zip(japanese, latin, strict=True) if ja or en)
    # Lists of unequal length cannot be paired: a wrong Latin name would lead to a stranger's page.
    return tuple(Author(ja) for ja in japanese if ja) or tuple(Author(en, en) for en in latin if en)


def _affiliated(tags: list[tuple[str, str]], author_tag: str, place_tag: str) -> list[Author]:
    """Return the authors in meta tags, each with the first institution that follows their name."""
    wanted = [tag for tag in tags if tag[0] in (author_tag, place_tag) and tag[1]]
    runs = [(tag, [value for _, value in run]) for tag, run in groupby(wanted, lambda tag: tag[0])]
    authors: list[Author] = []
    for tag, values in runs:
        if tag == author_tag:
            authors += [Author(name) for name in values]
        elif len(runs) == 2 and len(authors) > 1 and len(values) > 1:
            # All the names, then all the institutions: only equal lists say whose is whose.
            if len(values) == len(authors):
                authors = [replace(a, affiliation=place) for a, place in zip(authors, values, strict=True)]
        elif authors:
            authors[-1] = replace(authors[-1], affiliation=values[0])
    return authors
