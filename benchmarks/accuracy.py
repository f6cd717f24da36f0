"""The right page of the right person: real crawls of the replay, with filters cross-validated by site.

python -m benchmarks.accuracy [train] [dev]
"""

import json
import sys

from benchmarks.folds import held_out_filters
from benchmarks.replay import Replay, mongod, replay
from researcher_crawler.settings import ITEM_PIPELINES


def held_out_settings(web: Replay, name: str) -> dict[str, object]:
    held_out_filters(name, train_only=[path.stem for path in web.labels] == ["train"], save_to=web.folder)
    model_of = json.loads((web.folder / f"{name}-sites.json").read_text("utf-8"))
    sites = sorted(
        {json.loads(line)["site"] for path in web.labels for line in path.read_bytes().splitlines()}
    )
    # The replay numbers its hosts in the order of the sites' names.
    by_host = {
        f"127.1.{n // 250}.{n % 250 + 1}": str(web.folder / model_of[site]) for n, site in enumerate(sites)
    }
    (models := web.folder / f"{name}-hosts.json").write_text(json.dumps(by_host), "utf-8")
    pipelines = {
        path: order
        for path, order in ITEM_PIPELINES.items()
        if not (".tokenize." in path or ".score." in path)
    }
    pipelines |= dict.fromkeys(ITEM_PIPELINES.keys() - pipelines.keys()) | {
        "benchmarks.held_out.HeldOutPipeline": 300
    }
    return {"PROFILE_FILTER": name, "HELD_OUT_MODELS": models, "ITEM_PIPELINES": json.dumps(pipelines)}


def report(web: Replay, label: str, command: list[object]) -> float:
    _, requests = web.run(command)
    score = web.score()
    people = score["people"]
    print(
        f"| {label} | {score['accuracy']:.3f} | {score['wrong_page']} | {score['missed']} | "
        f"{score['ranked_right']} of {people} | {score['extra_rows']} | "
        f"{requests['page_requests'] / people:.1f} |",
        flush=True,
    )
    return sum(requests.values())


def main(parts: list[str]) -> None:
    print("| Crawl | Accuracy | Wrong page | Missed | Ranked right | Extra rows | Page requests a person |")
    with replay(*parts) as web, mongod() as mongo:
        report(web, "stock.py (trained on train)", web.stock())
        report(
            web,
            "The paper's filter, every link",
            web.ours(web.new_store(), FETCH_ALL_LINKS=True, **held_out_settings(web, "paper")),
        )
        settings = held_out_settings(web, "zoned")
        report(web, "Default, MongoDB", web.ours(web.new_store(mongo), **settings))
        command = web.ours(web.new_store(), **settings)
        first, feed = report(web, "Default, SQLite", command), web.feed.read_bytes()
        for label, extra in (("A second run", []), ("A run with everything stale", ["--set=FRESH_DAYS=0"])):
            requests = sum(web.run([*command, *extra])[1].values())
            is_same = web.feed.read_bytes() == feed
            print(f"{label}: {requests} requests against {first}; the same feed: {is_same}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["train", "dev"])
