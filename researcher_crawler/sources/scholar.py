"""Google Scholar's result pages: saved by an editor, or fetched where the operator has decided to."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from classifier.errors import InputError
from researcher_crawler.files import read_bytes
from researcher_crawler.people.records import Paper
from researcher_crawler.sources.base import (
    AuthorSource,
    Batch,
    Call,
    Query,
    Refused,
    Reply,
    Settings,
    SourceError,
    names_in,
)
from researcher_crawler.sources.byline import names_of, parse_byline
from researcher_crawler.sources.fields import plain_words, text_of

HOME = "https://scholar.google.com"
OTHER_WAYS = "save its result pages and set SCHOLAR_PAGES=FOLDER, or set SERPAPI_KEY or SERPER_KEY"
BLOCK = f"it asks for proof of a human; {OTHER_WAYS}"
BLOCK_SIGNS = "#gs_captcha_f, #gs_captcha_ccl, #captcha-form, .g-recaptcha, .rc-doscaptcha-body"
MAX_SAVED_PAGE_MB = 20


class ScholarIndex(AuthorSource):
    """What the ways into Scholar share."""

    index = "Google Scholar"
    papers_per_keyword = 60  # a page has twenty at most, and each page costs money or goodwill

    def scholar_params(self, query: Query) -> dict[str, object]:
        words = query.words
        if query.by_author:
            # Scholar writes Japanese names without a space.
            name = re.sub("(?<=[\u3000-\U0003ffff]) ", "", plain_words(words))
            words = f'author:"{name}"'
        return {"q": words, "hl": "ja", "as_ylo": query.years[0], "as_yhi": query.years[1]}


def parse_result_page(page: LexborHTMLParser, source: str) -> list[Paper]:
    # Never retried: asking again would be an attempt to get round the block.
    if page.css_first(BLOCK_SIGNS):
        raise Refused(BLOCK)
    # The box of related searches is a .gs_ri too, without a title.
    papers = [_paper(r, heading, source) for r in page.css(".gs_ri") if (heading := r.css_first(".gs_rt"))]
    listing = page.css_first("#gs_res_ccl_mid")
    if not papers and (listing is None or listing.css_first('h3, [data-cid], a[href*="cites="]')):
        raise ValueError("no list of results")
    return papers


def _paper(result: LexborNode, heading: LexborNode, source: str) -> Paper:
    for label in heading.css(".gs_ctc, .gs_ctu"):
        label.decompose()
    byline = parse_byline(text_of(result.css_first(".gs_a")))
    if longer_list := result.css_first(".gs_fmaa"):
        byline = replace(byline, names=names_of(text_of(longer_list)))
    profiles = result.css('.gs_a a[href*="user="]')
    ids = {text_of(link): _href_params(link).get("user", [""])[0] for link in profiles}
    link = heading.css_first("a[href]")
    # Chosen by its address, since the label is translated.
    cited = re.sub(r"\D", "", text_of(result.css_first('.gs_fl a[href*="cites="]')))
    return Paper(
        title=text_of(heading),
        authors=byline.authors(ids),
        year=byline.year,
        url=urljoin(HOME, link.attributes["href"]) if link else "",
        source=source,
        abstract=text_of(result.css_first(".gs_rs")),
        venue=byline.venue,
        citations=int(cited) if cited else None,
    )


def _href_params(link: LexborNode) -> dict[str, list[str]]:
    return parse_qs(urlsplit(link.attributes.get("href") or "").query)


class Scholar(ScholarIndex):
    name = "scholar"
    title = "Google Scholar"
    precedence = 80
    default_url = HOME
    url_setting = "SCHOLAR_URL"
    is_api = False
    hosts = ("scholar.google.com", "scholar.google.co.jp")
    delay = 20

    def __init__(self, settings: Settings, key: str = "") -> None:
        super().__init__(settings, key)
        host = urlsplit(self.url).hostname
        if host not in names_in(settings, "ROBOTSTXT_EXEMPT_HOSTS"):
            raise InputError(
                f"Google Scholar's robots.txt bars crawlers from its results. Either {OTHER_WAYS} (and leave "
                f"AUTHOR_SOURCES unset); or take that decision yourself with -s ROBOTSTXT_EXEMPT_HOSTS={host}"
            )

    @classmethod
    def is_on_by_default(cls, settings: Settings, key: str) -> bool:
        return False

    def check_status(self, reply: Reply) -> None:
        if reply.status in (403, 429) or "/sorry/" in reply.location:
            raise Refused(BLOCK)
        super().check_status(reply)

    def paper_calls(self, query: Query) -> list[Call]:
        return [Call(f"{self.url}/scholar", self.scholar_params(query)).but(num=20, as_vis=1, start=0)]

    def parse_papers(self, reply: Reply, call: Call) -> Batch[Paper]:
        page = LexborHTMLParser(reply.text)
        papers = parse_result_page(page, self.name)
        has_next = page.css_first("a > .gs_ico_nav_next")
        return Batch(papers, call.but(start=call.params["start"] + len(papers)) if has_next else None)


class ScholarInBrowser(Scholar):
    name = "scholar-browser"
    title = "Google Scholar in a browser"
    needs_browser = True


class SavedScholar(ScholarIndex):
    """Each page belongs to the keyword in its search box, and to the one that its file is named."""

    name = "scholar-saved"
    title = "Saved Scholar pages"
    precedence = 35
    papers_per_keyword = 1000

    def __init__(self, settings: Settings, key: str = "") -> None:
        super().__init__(settings, key)
        if not settings.get("SCHOLAR_PAGES"):
            raise InputError("scholar-saved needs the folder of your saved pages: -s SCHOLAR_PAGES=FOLDER")
        self._papers: defaultdict[str, list[Paper]] = defaultdict(list)
        self._digest = hashlib.sha256()
        for path in _saved_files(Path(settings["SCHOLAR_PAGES"]).expanduser()):
            self._read(path)

    def _read(self, path: Path) -> None:
        body = read_bytes(path, MAX_SAVED_PAGE_MB)
        self._digest.update(body)
        page = LexborHTMLParser(Reply(body).text)
        try:
            papers = parse_result_page(page, self.name)
        except SourceError:
            raise InputError(f"{path}: Google's robot check, not results; save the page again") from None
        except ValueError:
            raise InputError(f"{path}: not a page of Google Scholar's results, saved as HTML") from None
        box = page.css_first("input[name=q][value]")
        for words in {_query_key(path.stem), _query_key((box and box.attributes["value"]) or path.stem)}:
            self._papers[words] += papers

    @classmethod
    def is_on_by_default(cls, settings: Settings, key: str) -> bool:
        return bool(settings.get("SCHOLAR_PAGES"))

    def options(self) -> list[object]:
        return [self._digest.hexdigest()[:16]]

    def sample_query(self) -> Query:
        return Query(max(self._papers, key=lambda words: len(self._papers[words])))

    def _key(self, query: Query) -> str:
        return _query_key(str(self.scholar_params(query)["q"]))

    def cannot_answer(self, query: Query) -> str:
        if self._key(query) in self._papers:
            return ""
        return f"none is of a search for {self.scholar_params(query)['q']}; save one in SCHOLAR_PAGES"

    def held_papers(self, query: Query) -> list[Paper]:
        return self._papers[self._key(query)]

    def paper_calls(self, query: Query) -> list[Call]:
        return []


def _saved_files(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    # Not the subfolders: "Web page, complete" puts a page's frames there. Nor macOS's ._ twins.
    files = [
        path for path in place.glob("[!.]*") if path.suffix.lower() in (".html", ".htm", ".mhtml", ".mht")
    ]
    if not files:
        raise InputError(f"SCHOLAR_PAGES: {place} is not a folder with .html files in it")
    return sorted(files)


def _query_key(words: str) -> str:
    return "".join(unicodedata.normalize("NFKC", words).casefold().replace('"', "").split())
