"""Every source, asked by real Scrapy over loopback. All the crawls run once, in one process."""

import json
import os
import socket
import subprocess
import sys
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from researcher_crawler.sources.choice import known_sources
from tests.conftest import ROOT
from tests.loopback import Reply, serving
from tests.sources import fakes
from tests.sources.fakes import KEYS, as_html, as_json, params

TARO = {"name": "山田 太郎"}
PAPERS = ("papers", {"words": "robot"})
LINKS = ("links", TARO | {"ids": {"orcid": fakes.ORCID}})
CLOSED = "closed"


@dataclass
class Scenario:
    """`services` maps a source's name to a reply, a function from a hit to one, or CLOSED."""

    services: dict
    steps: list
    settings: dict = field(default_factory=dict)
    together: bool = False


def giving(fake, total=25):
    return lambda hit: fake(hit, total)


def in_turn(*replies):
    """Answer with each in turn, and with the last ever after."""
    waiting = list(replies)

    def answer(hit):
        reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        return reply(hit) if callable(reply) else reply

    return answer


def renamed(fake, old, new):
    def answer(hit):
        reply = fake(hit, 25)
        assert old in reply.body
        return replace(reply, body=reply.body.replace(old, new))

    return answer


# Source, question, its stand-in, and two words whose change makes a new layout: the list's, and a result's.
WAYS = {
    "jstage": ("jstage", PAPERS, fakes.jstage, "entry>", "author>"),
    "cinii": ("cinii", PAPERS, fakes.cinii, '"items"', '"dc:creator"'),
    "openalex": ("openalex", PAPERS, fakes.openalex, '"results"', '"authorships"'),
    "scholar": ("scholar", PAPERS, fakes.scholar, "gs_ri", 'class="gs_a"'),
    "serpapi-scholar": ("serpapi", PAPERS, fakes.serpapi, '"organic_results"', '"summary"'),
    "serper-scholar": ("serper", PAPERS, fakes.serper, '"organic"', '"publicationInfo"'),
    "serpapi-google": ("serpapi", LINKS, fakes.serpapi, '"organic_results"', '"link"'),
    "serper-google": ("serper", LINKS, fakes.serper, '"organic"', '"link"'),
    "searxng": ("searxng", LINKS, fakes.searxng, '"results"', '"url"'),
    "duckduckgo": ("duckduckgo", LINKS, fakes.duckduckgo, "web-result", "result__a"),
    "orcid": ("orcid", LINKS, fakes.orcid, '"researcher-url"', '"url"'),
}
BAD_KEYS = {
    "serpapi": as_json({"error": f"Invalid API key {KEYS['SERPAPI_KEY']}"}, 401),
    "serper": as_json({"message": "Unauthorized.", "statusCode": 403}, 403),
    "openalex": as_json({"error": "Invalid API key"}, 401),
}
SPENT = {
    "serpapi": as_json({"error": "Your account has run out of searches."}, 429),
    "serper": as_json({"message": "Not enough credits", "statusCode": 400}, 400),
    "openalex": as_json({"error": "Rate limit exceeded", "retryAfter": 12246, "dailyRemainingUsd": 0}, 429),
}
BLOCKS = {
    "jstage": fakes.jstage_feed(status="ERR_003"),
    "cinii": as_html("<title>ただいまご利用いただけません</title>"),
    "scholar": fakes.CAPTCHA,
    "duckduckgo": replace(fakes.CHALLENGE, status=200),
    "searxng": as_json({"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}),
    "serpapi": as_json({"search_metadata": {"status": "Error"}, "error": f"Failed: {KEYS['SERPAPI_KEY']}"}),
}
WALL = as_html("<h1>Checking your browser</h1>")
FAULTS = [
    "refused",
    "429",
    "500",
    "503",
    "block-200",
    "block-202",
    "wall",
    "new-list",
    "new-result",
    "redirect",
]

SCENARIOS = {}
for way, (source, step, fake, list_word, result_word) in WAYS.items():
    replies = {
        "paging": giving(fake),
        "no-hits": giving(fake, 0),
        "recovers": in_turn(Reply("No", 503), giving(fake)),
        "refused": BAD_KEYS.get(source, Reply("Forbidden", 403)),
        "429": Reply("Slow down", 429),
        "500": Reply("Oops", 500),
        "503": Reply("Down", 503),
        "block-200": BLOCKS.get(source, WALL),
        "block-202": fakes.CHALLENGE,
        "wall": WALL,
        "new-list": renamed(fake, list_word, list_word.replace("e", "x").replace("r", "x")),
        "new-result": renamed(fake, result_word, result_word.replace("a", "x").replace("l", "x")),
        "redirect": Reply("No", 307, headers={"Location": f"/elsewhere/?key={KEYS['SERPAPI_KEY']}"}),
    } | ({"spent": SPENT[source]} if source in SPENT else {})
    for case, reply in replies.items():
        SCENARIOS[f"{way} {case}"] = Scenario(
            {source: reply}, [step] * (5 if case in (*FAULTS, "spent") else 1)
        )


def article_and_record(hit):
    """One paper that J-STAGE, CiNii and OpenAlex all list, and its pages."""
    if hit.path.endswith("/searchapi/do"):
        url = f"http://{hit.headers['Host']}{hit.path}/../article".replace("/searchapi/do/..", "")
        entry = fakes.jstage_entry(
            "架空の研究", url, ["山田 太郎", "鈴木 花子"], ["Taro YAMADA", "Hanako SUZUKI"], doi="10.0/A"
        )
        return fakes.jstage_feed([entry])
    if hit.path.endswith("/article"):
        tags = [("citation_author", "山田 太郎"), ("citation_author_institution", "架空大学")]
        return as_html("".join(f'<meta name="{name}" content="{value}">' for name, value in tags))
    if hit.path.endswith("/articles"):
        item = {"@id": "https://example.jp/crid/1", "title": "架空の研究。", "dc:creator": ["山田, 太郎"]}
        return as_json({"opensearch:totalResults": 1, "items": [item]})
    if hit.path.endswith("/crid/1.json"):
        ids = [{"@type": "RESEARCHMAP", "@value": "https://researchmap.jp/fictional"}]
        return as_json(
            {
                "@type": "Article",
                "creator": [{"foaf:name": [{"@value": "山田, 太郎"}], "personIdentifier": ids}],
            }
        )
    hanako = fakes.authorship("Hanako Suzuki", orcid=f"https://orcid.org/{fakes.ORCID}")
    return as_json(
        {"meta": {"count": 1}, "results": [fakes.work("A study", hanako, doi="https://doi.org/10.0/a")]}
    )


def crowded(hit):
    """Far more hits than are read, the most relevant of them old."""
    year, total = (THIS_YEAR, 3) if "pubyearfrom" in hit.query else (1970, 5000)
    entries = [
        fakes.jstage_entry("論文", f"https://example.jp/{year}/{n}", year=year) for n in range(min(total, 5))
    ]
    return fakes.jstage_feed(entries, total, "WARN_002")


def by_field(hit):
    (name,) = hit.query.keys() & {"article", "keyword", "abst"}
    return fakes.jstage_feed(
        [fakes.jstage_entry(title, f"https://example.jp/{title}") for title in (name, "all")]
    )


def moved(hit):
    """A web on which the person's page does not name the institution on their paper."""
    paths = ["former"] if "架空大学" in hit.query["q"] else ["now", "singer", "mayor"]
    return as_json(
        {"results": [{"url": f"https://example.jp/{path}", "title": "g 山田 太郎"} for path in paths]}
    )


THIS_YEAR = datetime.now(UTC).year
NAMESAKES = [("林 健", "鈴木 花子"), ("小林 健太郎",), ("林 花子", "山田 健")]
SCENARIOS |= {
    "merge": Scenario(
        dict.fromkeys(("openalex", "cinii", "jstage"), article_and_record),
        [("papers", {"words": "robot", "details": True})],
    ),
    "details fail": Scenario(
        {
            "jstage": lambda hit: (
                Reply("No", 500) if hit.path.endswith("/article") else article_and_record(hit)
            )
        },
        [("papers", {"words": "robot", "details": True}), PAPERS],
    ),
    "fields": Scenario({"jstage": by_field}, [("papers", {"words": "画像 & 認識", "years": (2015, 2020)})]),
    "crowded": Scenario({"jstage": crowded}, [PAPERS], {"PAPERS_PER_KEYWORD": 5}),
    "same page for ever": Scenario(
        {"jstage": fakes.jstage_feed([fakes.jstage_entry("論文", "https://example.jp/")], 900)}, [PAPERS]
    ),
    "second page fails": Scenario({"cinii": in_turn(giving(fakes.cinii), Reply("No", 500))}, [PAPERS]),
    "one of two fails": Scenario({"jstage": Reply("No", 500), "cinii": giving(fakes.cinii)}, [PAPERS]),
    "overloaded once": Scenario({"jstage": in_turn(BLOCKS["jstage"], giving(fakes.jstage))}, [PAPERS]),
    "challenged once": Scenario({"duckduckgo": in_turn(fakes.CHALLENGE, giving(fakes.duckduckgo))}, [LINKS]),
    "retry-after": Scenario(
        {"searxng": in_turn(Reply("No", 429, headers={"Retry-After": 1}), giving(fakes.searxng))}, [LINKS]
    ),
    "japanese": Scenario({"openalex": giving(fakes.openalex)}, [("papers", {"words": "画像認識"})]),
    "by author": Scenario(
        {
            "jstage": fakes.jstage_feed(
                [
                    fakes.jstage_entry("論文", f"https://example.jp/{n}", names)
                    for n, names in enumerate(NAMESAKES)
                ]
            )
        },
        [("papers", {"words": "林健", "method": "papers_by"})],
    ),
    "years unheeded": Scenario(
        {"serper": giving(fakes.serper, 5)}, [("papers", {"words": "robot", "years": (2021, None)})]
    ),
    "scholar once": Scenario({"serper": giving(fakes.serper), "serpapi": giving(fakes.serpapi)}, [PAPERS]),
    "scholar failover": Scenario({"serper": SPENT["serper"], "serpapi": giving(fakes.serpapi)}, [PAPERS]),
    "search failover": Scenario(
        {"serper": in_turn(giving(fakes.serper), SPENT["serper"]), "duckduckgo": giving(fakes.duckduckgo)},
        [LINKS] * 3,
    ),
    "all searches fail": Scenario(
        {"ids": None, "serper": SPENT["serper"], "duckduckgo": fakes.CHALLENGE}, [LINKS]
    ),
    "budget": Scenario(
        {"serper": Reply("No", 500), "serpapi": giving(fakes.serpapi), "searxng": giving(fakes.searxng)},
        [LINKS] * 8,
        {"PAID_CALLS_PER_RUN": 7},
        together=True,
    ),
    "short outage": Scenario(
        {"searxng": lambda hit: Reply("No", 502) if "外" in hit.query["q"] else fakes.searxng(hit, 5)},
        [("links", {"name": name}) for name in ["外 一郎"] * 6 + ["山田 太郎"]],
        together=True,
    ),
    "ids first": Scenario(
        {"searxng": giving(fakes.searxng), "ids": None},
        [("links", TARO | {"ids": {"researchmap": "fictional", "kaken": "00000000"}, "pages": 1})],
    ),
    "ids alone": Scenario({"ids": None}, [LINKS, ("links", TARO)]),
    "lazy": Scenario({"searxng": giving(fakes.searxng)}, [("links", TARO | {"pages": 1})]),
    "enough": Scenario({"searxng": giving(fakes.searxng, 900)}, [LINKS], {"LINKS_PER_AUTHOR": 20}),
    "moved": Scenario(
        {"searxng": moved},
        [("links", {"name": "!g 山田 太郎", "affiliations": ["架空大学大学院工学研究科"]})],
    ),
    "closed": Scenario(
        dict.fromkeys(("jstage", "cinii", "openalex", "serper", "searxng", "duckduckgo"), CLOSED),
        [PAPERS, LINKS] * 300,
        {"DOWNLOAD_DELAY": 0.01},
        together=True,
    ),
}


def settings_for(scenario, address, closed):
    """Name the scenario's sources, and leave none at its real address."""
    kinds = known_sources()
    settings = {kind.url_setting: closed for kind in kinds.values() if kind.url_setting}
    settings |= {
        kinds[name].url_setting: f"{address}/{name}"
        for name, reply in scenario.services.items()
        if reply not in (None, CLOSED)
    }
    roles = {"AUTHOR_SOURCES": ("parse_papers", "jstage"), "PAGE_SOURCES": ("parse_links", "ids")}
    for setting, (method, idle) in roles.items():
        settings[setting] = [name for name in scenario.services if hasattr(kinds[name], method)] or [idle]
    if "scholar" in scenario.services:
        settings["ROBOTSTXT_EXEMPT_HOSTS"] = ["127.0.0.1"]
    return settings | {"DOWNLOAD_DELAY": 0} | scenario.settings


@pytest.fixture(scope="module")
def crawls():
    scenarios = list(SCENARIOS.values())

    def answer(hit):
        _, number, source, *_ = hit.path.split("/")
        reply = scenarios[int(number)].services[source]
        return reply(hit) if callable(reply) else reply

    # Bound, so that nobody else takes the port, but not listening.
    with serving({"*": answer, "/robots.txt": "User-agent: *"}) as site, socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{unused.getsockname()[1]}"
        orders = {
            name: {
                "settings": settings_for(s, f"{site.url}/{n}", closed),
                "steps": s.steps,
                "together": s.together,
            }
            for n, (name, s) in enumerate(SCENARIOS.items())
        }
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", "tests.sources.runner"],
            input=json.dumps(orders),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | KEYS,
            cwd=ROOT,
            timeout=120,
        )
    outcomes = json.loads(done.stdout or "{}")
    assert outcomes.keys() == SCENARIOS.keys(), done.stderr[-3000:]
    for number, name in enumerate(SCENARIOS):
        hits = [hit for hit in site.hits if hit.path.startswith(f"/{number}/")]
        outcomes[name] = SimpleNamespace(**outcomes[name], **outcomes[name]["answers"][0], hits=hits)
    return outcomes | {"log": done.stderr, "output": done.stdout, "paths": [hit.path for hit in site.hits]}


def numbers(items):
    return [int(item["url"][-2:].strip("/文")) for item in items]


def asked(crawl):
    return [hit.path.split("/")[2] for hit in crawl.hits]


@pytest.mark.parametrize("case", ["paging", "recovers"])
@pytest.mark.parametrize("way", WAYS)
def test_all_pages_are_read(crawls, way, case):
    crawl = crawls[f"{way} {case}"]
    assert (numbers(crawl.items), crawl.answered, crawl.failures, crawl.notes) == (
        list(range(25)),
        True,
        [],
        [],
    )


@pytest.mark.parametrize("way", [way for way in WAYS if way != "orcid"])
def test_no_hits_is_an_answer(crawls, way):
    crawl = crawls[f"{way} no-hits"]
    assert (crawl.items, crawl.answered, crawl.notes) == ([], True, [])


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("way", WAYS)
def test_no_failure_reads_as_no_results(crawls, way, fault):
    crawl = crawls[f"{way} {fault}"]
    (note,) = crawl.notes
    assert note.startswith(known_sources()[WAYS[way][0]].title + ": ")
    assert "; " in note, "a cause, then what to do"
    assert "\n" not in note
    assert [(answer["answered"], answer["failures"]) for answer in crawl.answers] == [(False, [note])] * 5


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault != "new-result"])
@pytest.mark.parametrize("way", WAYS)
def test_a_source_that_keeps_failing_is_left_alone(crawls, way, fault):
    assert 1 <= len(crawls[f"{way} {fault}"].hits) <= 9, "three questions of the five, three tries each"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("serpapi-scholar refused", "check SERPAPI_KEY"),
        ("serpapi-google refused", "check SERPAPI_KEY"),
        ("serper-scholar refused", "check SERPER_KEY"),
        ("serper-google refused", "check SERPER_KEY"),
        ("cinii refused", "check CINII_APPID"),
        ("openalex refused", "check OPENALEX_KEY"),
        ("searxng refused", "add json to search.formats"),
        ("serpapi-scholar spent", "no searches left"),
        ("serpapi-google spent", "no searches left"),
        ("serper-scholar spent", "no credits left"),
        ("serper-google spent", "no credits left"),
        ("openalex spent", "allowance is spent"),
        ("scholar block-200", "proof of a human"),
        ("scholar 429", "proof of a human"),
    ],
)
def test_a_lasting_refusal_costs_one_request(crawls, name, advice):
    assert len(crawls[name].hits) == 1
    assert all(advice in answer["failures"][0] and not answer["answered"] for answer in crawls[name].answers)


@pytest.mark.parametrize("name", ["overloaded once", "challenged once", "retry-after"])
def test_a_passing_block_is_retried(crawls, name):
    assert (len(crawls[name].items), crawls[name].notes) == (25, [])


def test_retry_after_is_heeded(crawls):
    first, second, *_ = crawls["retry-after"].hits
    assert second.at - first.at >= 1


def test_keys_reach_their_services(crawls):
    assert crawls["serpapi-google paging"].hits[-1].query["api_key"] == KEYS["SERPAPI_KEY"]
    assert crawls["serper-google paging"].hits[-1].headers["X-API-KEY"] == KEYS["SERPER_KEY"]
    assert crawls["cinii paging"].hits[-1].query["appid"] == KEYS["CINII_APPID"]
    assert crawls["openalex paging"].hits[-1].headers["Authorization"] == f"Bearer {KEYS['OPENALEX_KEY']}"


@pytest.mark.parametrize("variable", KEYS)
def test_keys_reach_nothing_else(crawls, variable):
    written = crawls["log"] + crawls["output"]
    assert "api_key=***" in crawls["log"] and "appid=***" in crawls["log"], "DEBUG logs the URLs"
    assert "OSError: cannot fetch /search.json?api_key=***" in crawls["log"]
    key = KEYS[variable]
    assert [form for form in (key, quote(key), quote(key, safe="")) if form in written] == []


def test_no_redirect_takes_a_key_along(crawls):
    assert "/elsewhere/" not in crawls["paths"]


def test_robots_txt_is_read_for_all_but_apis_and_exempt_hosts(crawls):
    others = [name for name, s in SCENARIOS.items() if s.services.get("duckduckgo", CLOSED) != CLOSED]
    assert crawls["paths"].count("/robots.txt") == len([*others, "merge", "details fail"])


def test_one_paper_from_three_sources(crawls):
    paper, again = crawls["merge"].items
    taro, hanako = paper["authors"]
    assert (paper["source"], paper["title"]) == ("jstage", "架空の研究"), "the strictest terms hold"
    assert (taro["affiliation"], taro["ids"]) == ("架空大学", {"researchmap": "fictional"})
    assert (hanako["name"], hanako["ids"]) == ("鈴木 花子", {"orcid": fakes.ORCID})
    assert again == paper
    assert [hit.path.rpartition("/")[2] for hit in crawls["merge"].hits][-2:] == ["article", "1.json"]


def test_a_failed_article_page_loses_nothing(crawls):
    crawl = crawls["details fail"]
    assert crawl.items[:1] == crawl.answers[1]["items"] != []
    assert "affiliations are missing" in crawl.notes[0]


def test_jstage_is_asked_for_titles_keywords_and_abstracts(crawls):
    crawl = crawls["fields"]
    assert [paper["title"] for paper in crawl.items] == ["article", "all", "keyword", "abst"]
    assert (
        crawl.hits[0].query.items()
        >= {"article": "画像 & 認識", "pubyearfrom": "2015", "pubyearto": "2020"}.items()
    )


def test_recent_papers_go_first_when_not_all_can_be_read(crawls):
    crawl = crawls["crowded"]
    assert [paper["year"] for paper in crawl.items] == [THIS_YEAR] * 3 + [1970] * 2
    assert "PAPERS_PER_KEYWORD" in crawl.remarks[0]
    assert crawls["jstage paging"].remarks == []


def test_paging_ends_when_a_service_ignores_the_offset(crawls):
    assert (len(crawls["same page for ever"].items), len(crawls["same page for ever"].hits)) == (1, 6)


@pytest.mark.parametrize(
    ("name", "count", "answered"), [("second page fails", 10, False), ("one of two fails", 25, True)]
)
def test_what_succeeded_is_kept_beside_the_failure(crawls, name, count, answered):
    assert (len(crawls[name].items), crawls[name].answered, len(crawls[name].failures)) == (
        count,
        answered,
        1,
    )


def test_openalex_alone_cannot_say_that_a_japanese_keyword_has_no_papers(crawls):
    crawl = crawls["japanese"]
    assert (crawl.answered, crawl.hits) == (False, [])
    assert "English" in crawl.failures[0]


def test_papers_by_a_name_are_not_those_of_longer_names(crawls):
    (paper,) = crawls["by author"].items
    assert [author["name"] for author in paper["authors"]] == ["林 健", "鈴木 花子"]
    assert crawls["by author"].hits[0].query["author"] == "林 健"


def test_years_hold_where_a_service_ignores_them(crawls):
    assert (crawls["years unheeded"].items, crawls["years unheeded"].answered) == ([], True)


def test_scholar_is_paid_for_once(crawls):
    assert set(asked(crawls["scholar once"])) == {"serper"}
    crawl = crawls["scholar failover"]
    assert (len(crawl.items), crawl.failures) == (25, [])
    assert crawl.notes == ["Serper: the account has no credits left; add some. Went on with SerpApi"]


def test_the_next_search_takes_over_in_mid_paging(crawls):
    crawl = crawls["search failover"]
    assert [numbers(answer["items"]) for answer in crawl.answers] == [list(range(25))] * 3
    assert asked(crawl).count("serper") == 2
    assert crawl.notes == ["Serper: the account has no credits left; add some. Went on with DuckDuckGo"]


def test_links_from_ids_do_not_hide_a_failed_search(crawls):
    crawl = crawls["all searches fail"]
    assert (len(crawl.items), crawl.answered) == (1, False)
    assert "Serper: " in crawl.failures[0] and "DuckDuckGo: " in crawl.failures[0]


def test_paid_calls_stop_at_the_budget_with_retries_counted(crawls):
    crawl = crawls["budget"]
    assert len([source for source in asked(crawl) if source != "searxng"]) == 7
    assert [len(answer["items"]) for answer in crawl.answers] == [25] * 8
    assert any("PAID_CALLS_PER_RUN" in note for note in crawl.notes)


def test_failures_side_by_side_do_not_end_a_service(crawls):
    assert [answer["answered"] for answer in crawls["short outage"].answers] == [False] * 6 + [True]


def test_ids_come_before_any_search(crawls):
    crawl = crawls["ids first"]
    urls = ["https://researchmap.jp/fictional", "https://nrid.nii.ac.jp/ja/nrid/1000000000000/"]
    assert ([link["url"] for link in crawl.items], crawl.hits) == (urls, [])


def test_with_no_id_and_no_search_nothing_was_searched(crawls):
    assert [answer["answered"] for answer in crawls["ids alone"].answers] == [True, False]


@pytest.mark.parametrize(("name", "requests"), [("lazy", 1), ("enough", 2)])
def test_no_more_pages_are_asked_for_than_are_wanted(crawls, name, requests):
    assert len(crawls[name].hits) == requests


def test_neither_namesakes_nor_a_former_affiliation_hide_the_person(crawls):
    crawl = crawls["moved"]
    assert [link["url"] for link in crawl.items][:2] == [
        "https://example.jp/former",
        "https://example.jp/now",
    ]
    assert [params(hit)["q"] for hit in crawl.hits][:2] == ["g 山田 太郎", "g 山田 太郎 架空大学"]


def test_unreachable_sources_are_tried_for_one_question_of_hundreds(crawls):
    crawl = crawls["closed"]
    assert not any(answer["answered"] for answer in crawl.answers)
    assert {note.partition(":")[0] for note in crawl.notes} == {
        known_sources()[name].title for name in SCENARIOS["closed"].services
    }
    assert crawls["log"].count("J-STAGE: cannot reach") == 2, "the two rests of one question"
