"""Synthetic stand-ins for the services, in the shapes of their recordings. Every person here is fictional."""

import json
from urllib.parse import parse_qsl

from tests.loopback import Reply

KEYS = {
    "SERPAPI_KEY": "serpapi0fake0key0123456789",
    "SERPER_KEY": "serper0fake0key0123456789",
    "CINII_APPID": "cinii+fake/appid=0123",
    "OPENALEX_KEY": "openalex0fake0key0123",
}
BYLINE = "山田太郎， 鈴木花子…\xa0- 架空学会誌, 2020 - example.jp"
ORCID = "0000-0000-0000-000X"


def as_json(data, status=200, **headers):
    return Reply(json.dumps(data, ensure_ascii=False), status, "application/json", headers)


def as_html(body, status=200):
    return Reply(f"<html><body>{body}</body></html>", status, "text/html; charset=utf-8")


def params(hit):
    if hit.body.startswith(b"{"):
        return json.loads(hit.body)
    return hit.query or dict(parse_qsl(hit.body.decode()))


def window(offset, total):
    """Every service gives ten results a page, whatever is asked for."""
    return range(offset, min(offset + 10, total))


def jstage_entry(title, url, names=("山田 太郎",), latin=(), year=2020, doi=""):
    ja, en = ("".join(f"<name><![CDATA[{name}]]></name>" for name in side) for side in (names, latin))
    return (
        f"<entry><article_title><en/><ja><![CDATA[{title}]]></ja></article_title>"
        f"<article_link><en/><ja>{url}</ja></article_link><author><en>{en}</en><ja>{ja}</ja></author>"
        f"<pubyear>{year}</pubyear><prism:doi>{doi}</prism:doi></entry>"
    )


def jstage_feed(entries=(), total=None, status=None):
    return Reply(
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:os="http://a9.com/-/spec/opensearch/1.1/" '
        'xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/">'
        f"<result><status>{status or ('0' if entries else 'ERR_001')}</status></result>"
        f"<os:totalResults>{total or len(entries) or ''}</os:totalResults>"
        f"{''.join(entries) or '<entry><title/><link/><id/><updated/></entry>'}</feed>",
        type="application/xml",
    )


def jstage(hit, total):
    numbers = window(int(hit.query["start"]) - 1, total)
    return jstage_feed([jstage_entry(f"論文{n}", f"https://example.jp/{n}") for n in numbers], total)


def cinii(hit, total):
    items = [
        {"@id": f"https://example.jp/crid/{n}", "title": f"論文{n}", "dc:creator": ["山田, 太郎"]}
        for n in window(int(hit.query["start"]) - 1, total)
    ]
    # The real service echoes the request.
    return as_json(
        {"@id": str(hit.query), "opensearch:totalResults": total} | ({"items": items} if items else {})
    )


def authorship(name, country="JP", orcid=None):
    place = {"display_name": f"Fictional University of {country}", "country_code": country}
    return {"author": {"id": None, "display_name": name, "orcid": orcid}, "institutions": [place]}


def work(title, *authorships, doi=None):
    return {"id": f"https://example.jp/{title}", "doi": doi, "title": title, "publication_year": 2020} | {
        "authorships": list(authorships)
    }


def openalex(hit, total):
    # Its pages are numbered, so it has to give the size asked for; each result here stands for ten.
    numbers = window((int(hit.query["page"]) - 1) * 10, total)
    works = [work(f"論文{n}", authorship("Taro Yamada")) for n in numbers]
    return as_json({"meta": {"count": total * 10}, "results": works})


def scholar_result(title, href="https://example.jp/", byline=BYLINE, footer=""):
    return (
        f'<div class="gs_r gs_or"><div class="gs_ri"><h3 class="gs_rt"><a href="{href}">{title}</a></h3>'
        f'<div class="gs_a">{byline}</div><div class="gs_fl">{footer}</div></div></div>'
    )


def scholar_page(results, words="", has_next=False):
    following = '<a href="/scholar?start=10"><span class="gs_ico_nav_next"></span></a>' * has_next
    return as_html(
        f'<input name="q" value="{words}"><div id="gs_res_ccl_mid">{"".join(results)}</div>{following}'
    )


def scholar(hit, total):
    numbers = window(int(hit.query["start"]), total)
    results = [scholar_result(f"論文{n}", f"https://example.jp/{n}") for n in numbers]
    return scholar_page(results, has_next=numbers.stop < total)


def serpapi(hit, total):
    numbers = window(int(hit.query.get("start", 0)), total)
    data = {"search_metadata": {"status": "Success"}}
    if not numbers:
        return as_json(data | {"error": "Google hasn't returned any results for this query."})
    about = {"publication_info": {"summary": BYLINE}}
    data["organic_results"] = [
        {"title": f"論文{n}", "link": f"https://example.jp/{n}"} | about for n in numbers
    ]
    if numbers.stop < total:
        data["serpapi_pagination"] = {"next": f"https://serpapi.invalid/search.json?start={numbers.stop}"}
    return as_json(data)


def serper(hit, total):
    numbers = window((params(hit)["page"] - 1) * 10, total)
    rows = [
        {"title": f"論文{n}", "link": f"https://example.jp/{n}", "publicationInfo": BYLINE} for n in numbers
    ]
    return as_json({"organic": rows})


def searxng(hit, total):
    numbers = window((int(hit.query["pageno"]) - 1) * 10, total)
    # As on real instances, one engine is down all the while that the others answer.
    silent = [["brave", "CAPTCHA"]] if total else []
    return as_json(
        {"results": [{"url": f"https://example.jp/{n}"} for n in numbers], "unresponsive_engines": silent}
    )


def duckduckgo(hit, total):
    sent = params(hit)
    offset = int(sent.get("s", 0))
    if offset and sent.get("vqd") != "token":
        return CHALLENGE
    numbers = window(offset, total)
    results = [
        '<div class="web-result"><a class="result__a" '
        f'href="//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.jp%2F{n}">頁</a></div>'
        for n in numbers
    ] or ['<div class="result result--no-result"><span class="no-results">No results.</span></div>']
    forms = [
        f'<div class="nav-link"><form><input type="hidden" name="q" value="{sent["q"]}">'
        f'<input type="hidden" name="s" value="{s}">'
        '<input type="hidden" name="vqd" value="token"></form></div>'
        for s in (offset - 10, offset + 10)
        if 0 <= s < total
    ]
    return as_html(f'<div id="links">{"".join(results + forms)}</div>')


def orcid(hit, total):
    sites = [{"url-name": None, "url": {"value": f"https://example.jp/{n}"}} for n in range(total)]
    return as_json({"researcher-urls": {"researcher-url": sites}})


CHALLENGE = as_html('<form id="challenge-form"><div class="anomaly-modal__modal"></div></form>', 202)
CAPTCHA = as_html('<div id="gs_res_ccl_mid"></div><form id="gs_captcha_f"></form>')
