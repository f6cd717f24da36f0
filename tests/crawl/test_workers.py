"""Several workers on one MongoDB, with real Scrapyd processes."""

import json
import os
import signal
import subprocess
import threading
import uuid
from contextlib import ExitStack

from benchmarks.scrapyd import worker
from tests.crawl.world import profile
from tests.loopback import Reply

NAMES = ["青葉 千尋", "髙嶺 宗介", "白峰 理沙", "月岡 奏", "霧島 悠真", "風間 律子"]


def six_keywords(world):
    for number, name in enumerate(NAMES):
        world.add(name, f"/{number}.html", keyword=f"分野{number}")
        world.authors[f"分野{number}"].append(NAMES[number - 1])
    return "、".join(world.authors)


def test_three_workers_give_the_export_of_one_even_if_a_job_is_killed(world, mongod):
    keywords = six_keywords(world)
    world.crawl()
    alone = world.cli("export").stdout
    assert alone.count(",found,") == 12

    asked, answer = threading.Event(), threading.Event()
    world.site.routes["/0.html"] = lambda hit: (asked.set(), answer.wait(60), profile(NAMES[0]))[-1]
    world.store_uri = f"{mongod}/test_{uuid.uuid4().hex}"
    with ExitStack() as stack:
        workers = [stack.enter_context(worker(world.store_uri)) for _ in range(3)]

        def schedule(number):
            return workers[number].schedule({"keyword": keywords, "part": f"{number + 1}/3"}, world.settings)

        doomed = schedule(0)
        assert asked.wait(60)
        os.kill(workers[0].wait_for(doomed, "running")["pid"], getattr(signal, "SIGKILL", signal.SIGTERM))
        workers[0].wait_for(doomed)
        answer.set()
        for number, job in enumerate([schedule(number) for number in range(3)]):
            workers[number].wait_for(job)
    assert world.cli("export").stdout == alone


def run_parts(world, keywords, **settings):
    commands = [
        world.command("researchers", {"keyword": keywords, "part": f"{n}/2"}, **settings) for n in (1, 2)
    ]
    crawls = [
        subprocess.Popen(command, env=os.environ | {"SERPER_KEY": "fictional-key"}) for command in commands
    ]
    return [crawl.wait(120) for crawl in crawls]


def test_a_services_delay_holds_for_all_workers_together(world, mongod):
    world.store_uri = f"{mongod}/test_{uuid.uuid4().hex}"
    assert run_parts(world, "分野1、分野2、分野3、分野4", DOWNLOAD_DELAY=0.5) == [0, 0]
    times = sorted(hit.at for hit in world.services.hits)
    assert len(times) == 12
    # Over any three gaps, since a busy machine may be late with one request.
    assert min(later - earlier for earlier, later in zip(times, times[3:], strict=False)) > 1.2


def test_the_paid_budget_holds_for_all_workers_together(world, mongod):
    keywords = six_keywords(world)
    world.store_uri = f"{mongod}/test_{uuid.uuid4().hex}"
    world.services.routes["/search"] = Reply(json.dumps({"searchParameters": {}, "organic": []}))
    statuses = run_parts(
        world, keywords, PAGE_SOURCES="serper", SERPER_URL=world.services.url, PAID_CALLS_PER_RUN=5
    )
    assert 1 in statuses
    assert world.services.paths.count("/search") == 5
