"""DuckDuckGo's HTML host, whose robots.txt allows crawlers."""

from urllib.parse import parse_qs, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from researcher_crawler.people.records import Link
from researcher_crawler.sources.base import Batch, Blocked, Call, Reply, WebSearch
from researcher_crawler.sources.fields import text_of

CHALLENGE = "it asks for proof of a human; run again later, or set SEARXNG_URL, SERPER_KEY or SERPAPI_KEY"


class DuckDuckGo(WebSearch):
    name = "duckduckgo"
    title = "DuckDuckGo"
    precedence = 60
    default_url = "https://html.duckduckgo.com"
    url_setting = "DUCKDUCKGO_URL"
    is_api = False
    hosts = ("html.duckduckgo.com",)
    delay = 4

    def check_status(self, reply: Reply) -> None:
        if reply.status in (202, 403, 418):
            raise Blocked(CHALLENGE)
        super().check_status(reply)

    def search_call(self, words: str) -> Call:
        return Call(f"{self.url}/html/", {"q": words, "kl": "jp-jp"}, "form")

    def parse_links(self, reply: Reply, call: Call) -> Batch[Link]:
        page = LexborHTMLParser(reply.text)
        if page.css_first("#challenge-form, .anomaly-modal__modal"):
            raise Blocked(CHALLENGE)
        links = [
            Link(_target(anchor), text_of(anchor), text_of(result.css_first(".result__snippet")))
            for result in page.css("#links .web-result:not(.result--ad):not(.result--no-result)")
            if (anchor := result.css_first("a.result__a[href]"))
        ]
        if links:
            return Batch(links, _next_call(page, call))
        # Only the page's own word for it, or a list with nothing in it, counts as no hits.
        listing = page.css_first("#links")
        if page.css_first(".no-results, .result--no-result") or (listing and not _has_results(listing)):
            return Batch([])
        raise ValueError("neither results nor a notice of none")


def _has_results(listing: LexborNode) -> bool:
    return len(listing.css("a[href]")) > len(listing.css(".feedback-btn a[href], .result--ad a[href]"))


def _target(anchor: LexborNode) -> str:
    href = anchor.attributes["href"] or ""
    if href.startswith(("//duckduckgo.com/l/", "https://duckduckgo.com/l/", "/l/")):
        return parse_qs(urlsplit(href).query)["uddg"][0]
    return href


def _next_call(page: LexborHTMLParser, call: Call) -> Call | None:
    # The form goes back whole: paging without its token gets a caller blocked. Later pages have a form
    # for the page before too, and labels are translated, so the offset tells which is which.
    for form in page.css(".nav-link form"):
        inputs = (node.attributes for node in form.css("input[type=hidden][name]"))
        fields = {str(field["name"]): field.get("value") or "" for field in inputs}
        if int(fields.get("s") or 0) > int(call.params.get("s", 0)):
            return Call(call.url, fields, "form")
    return None
