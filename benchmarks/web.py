"""Time each view of the editor's desk over HTTP, with 10,000 fictional researchers and 400,000 pages.

python -m benchmarks.web [sqlite] [mongodb]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from benchmarks.replay import mongod
from benchmarks.synthetic import FAMILIES, GIVEN
from classifier.page import PageText
from researcher_crawler.library.collecting import add_papers
from researcher_crawler.people.facts import Facts
from researcher_crawler.people.records import Manuscript
from researcher_crawler.store.base import Store, timestamp
from researcher_crawler.store.labelling import draft_verdict, record_verdicts
from researcher_crawler.store.listings import Listing, Place, save_listing
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.pages import PAGES, TEXTS, StoredPage, page_document, text_fields
from researcher_crawler.store.researchers import RESEARCHERS, KeptPaper, Profile, Researcher, to_document
from researcher_crawler.store.roster import Member, save_roster
from researcher_crawler.store.runs import Run, save_run
from tests.web.client import Client

PEOPLE = 10_000
PAGES_EACH = 40
TEXTS_EACH = 3
PAPERS_EACH = 12
PEOPLE_A_KEYWORD = 5
LIMIT_MS = 200
REPEATS = 7

NAMES = [f"{family}{ending} {given}" for ending in ("", "川") for given in GIVEN for family in FAMILIES]
TOPICS = [
    thing + task
    for thing in "画像 音声 言語 対話 文書 動画 信号 地図 気象 交通 遺伝子 材料 電力 金融 教育 医療".split()
    for task in "認識 生成 検索 分類 予測 圧縮 解析 制御 推定 要約 変換 合成".split()
]
PAGE = "北架空大学 情報学部 教授\n博士（工学）\n研究分野\n" + "2024年 画像認識の研究, 架空学会論文誌\n" * 100
TEXT = text_fields(PageText("架空のホームページ", ["略歴"], PAGE, PAGE))


def page_url(number: int, rank: int) -> str:
    return f"https://u{number % 500}.example/~{number}/{rank}.html"


def researcher(number: int, dice: random.Random) -> Researcher:
    topics, place = dice.sample(TOPICS, 20), f"架空第{number % 500}大学"
    papers = [
        KeptPaper(
            f"{number}-{n}",
            f"https://journal.example/article/{number}/{n}",
            dice.randint(2015, 2026),
            "jstage",
            keywords=dice.sample(topics[:8], 4),
            coauthors=dice.sample(NAMES, 3),
            affiliation=place,
        )
        for n in range(PAPERS_EACH)
    ]
    facts = Facts(NAMES[number], affiliation=place, position="教授", interests=topics[:3])
    return Researcher(
        f"r{number:05}",
        NAMES[number],
        papers=papers,
        keywords=[(topic, 0.5) for topic in topics],
        status="found",
        profile=Profile(page_url(number, 1), 0.99, 0.99, timestamp(), facts),
    )


def fill(store: Store) -> None:
    dice, now = random.Random(0), timestamp()
    keywords = [f"分野{number:04}" for number in range(PEOPLE // PEOPLE_A_KEYWORD)]
    for start, keyword in zip(range(0, PEOPLE, PEOPLE_A_KEYWORD), keywords, strict=True):
        people = {number: researcher(number, dice) for number in range(start, start + PEOPLE_A_KEYWORD)}
        pages = []
        for number, person in people.items():
            page = StoredPage(
                person.id, "", "架空のページ", 0.9, 2, 0.9, facts=person.profile.facts, fetched_at=now
            )
            pages += [
                replace(
                    page, url=page_url(number, rank), rank=rank, doubt=dice.random() * (rank <= TEXTS_EACH)
                )
                for rank in range(1, PAGES_EACH + 1)
            ]
        places = [
            Place(each.id, each.name, PAPERS_EACH, 2026, [paper.url for paper in each.papers[:3]], ["jstage"])
            for each in people.values()
        ]
        with store.together():
            store.put(RESEARCHERS, list(map(to_document, people.values())))
            store.put(PAGES, list(map(page_document, pages)))
            store.put(TEXTS, [TEXT | {"_id": page.id, "fetched_at": now} for page in pages if page.doubt])
            save_listing(store, Listing(keyword, keyword, places, now))
    for number in range(50):
        save_run(store, Run(f"run{number}", "researchers", keywords, state="finished", people=PEOPLE))
    record_verdicts(store, [draft_verdict(store, page_url(n, 1), "profile") for n in range(100)])
    save_roster(store, [Member(name, keywords=dice.sample(TOPICS, 3)) for name in NAMES[:1000]])
    for member in NAMES[:20]:
        titles = ["と".join(dice.sample(TOPICS, 3)) for _ in range(50)]
        add_papers(
            store,
            member,
            [Manuscript("", title, text="、".join(dice.sample(TOPICS, 30))) for title in titles],
        )


def milliseconds(client: Client, path: str, **form: str) -> float:
    """Time a view. With a form, post it, and time that with the view to which it leads."""
    start = time.perf_counter()
    answer = client.get(client.post(path, **form).location if form else path, "ja")
    assert answer.status == 200 and "data-poll" not in answer.text, path
    return (time.perf_counter() - start) * 1000


@contextmanager
def timed(work: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"  {work:44}{time.perf_counter() - start:5.1f} s")


@contextmanager
def desk(store_uri: str) -> Iterator[Client]:
    command = [sys.executable, "-m", "researcher_crawler", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, env=os.environ | {"STORE_URI": store_uri}, stdout=subprocess.PIPE
    ) as server:
        try:
            yield Client(next(word for word in server.stdout.readline().decode().split() if "://" in word))
        finally:
            server.terminate()


def slow_work(client: Client) -> tuple[str, str]:
    """Time the steps that read every researcher, and return the paths of a shortlist and an assignment."""
    title = "画像認識と音声合成による対話生成"
    with timed("read a manuscript and propose keywords"):
        confirmation = client.post("/manuscripts", title=title, abstract="、".join(TOPICS[::9])).location
    with timed("match it"):
        panel = client.post(
            confirmation, number="1", title=title, authors=f"{NAMES[0]} (架空第0大学)"
        ).location
        client.wait_for(panel)
    lines = [f"{number},{topic}の研究,{NAMES[-number]}" for number, topic in enumerate(TOPICS[:100], 1)]
    with timed("assign 100 submissions to a roster of 1,000"):
        file = "submissions.csv", "\n".join(["number,title,authors", *lines])
        return panel, client.upload("/assignments", submissions=file).location


def measure(client: Client) -> bool:
    panel, assignment = slow_work(client)
    views = {
        "start": "/",
        "past runs": "/runs",
        "shortlist": "/runs/run49?page=100",
        "changes": "/runs/run0/changes",
        "log": "/runs/run49/log",
        "researcher": "/researchers/r05000?among=分野1000",
        "all researchers, last page": "/researchers?page=333",
        "search, many hits": "/researchers?q=画像認識",
        "search, no hit": "/researchers?q=該当なし",
        "queue": "/verdicts",
        "manuscript": f"{panel}/confirm",
        "its shortlist": panel,
        "roster": "/roster",
        "assignment form": "/assignments",
        "assignment": assignment,
        "group": "/group",
        "group, a topic": "/group?topic=画像認識",
        "group, a member": f"/group/member?name={NAMES[0]}",
        "settings": "/settings",
    }
    times = {name: [milliseconds(client, path) for _ in range(REPEATS)] for name, path in views.items()}
    verdict = {"researcher": "r05000", "kind": "not_profile", "back": "/researchers/r05000"}
    times["an invitation, and its view"] = [
        milliseconds(client, f"{panel}/invitations", name=name, status="declined")
        for name in NAMES[1 : REPEATS + 1]
    ]
    times["a verdict, and its view"] = [
        milliseconds(client, "/verdicts", url=page_url(5000, rank), **verdict)
        for rank in range(1, REPEATS + 1)
    ]
    print(f"  {'ms':30}{'median':>8}{'slowest':>9}")
    for name, taken in times.items():
        median = statistics.median(taken)
        print(f"  {name:30}{median:8.0f}{max(taken):9.0f}{'  over the limit' * (median > LIMIT_MS)}")
    return all(statistics.median(taken) <= LIMIT_MS for taken in times.values())


@contextmanager
def empty_store(kind: str) -> Iterator[str]:
    with mongod() if kind == "mongodb" else tempfile.TemporaryDirectory() as place:
        yield f"{place}/desk" if kind == "mongodb" else f"sqlite:///{place}/desk.db"


def main() -> None:
    within_limit = []
    for kind in sys.argv[1:] or ("sqlite", "mongodb"):
        with empty_store(kind) as store_uri:
            with open_store(store_uri) as store:
                fill(store)
                print(f"{kind}: {store.count(RESEARCHERS):,} researchers, {store.count(PAGES):,} pages")
            with desk(store_uri) as client:
                within_limit.append(measure(client))
    sys.exit(not all(within_limit))


if __name__ == "__main__":
    main()
