"""Run our crawl and the stock one against ../shared/tools/replay.py, and measure them."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from tests.mongod import Mongod, free_port

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


@dataclass(frozen=True)
class Cost:
    cpu: float  # seconds, child processes included
    wall: float
    megabytes: float


def measure(command: Sequence[object]) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)


def scrapy_crawl(keywords: Path, feed: Path, settings: Mapping[str, object]) -> list[object]:
    options = [f"--set={name}={value}" for name, value in settings.items()]
    return [
        sys.executable,
        "-m",
        "scrapy",
        "crawl",
        "researchers",
        f"-akeywords={keywords}",
        "-O",
        feed,
        *options,
    ]


@contextmanager
def running(command: Sequence[object], **options: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, command)), **options) as process:  # type: ignore[call-overload]
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def mongod() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, Mongod(folder) as server:
        yield server.uri


@dataclass
class Replay:
    labels: list[Path]
    port: int
    folder: Path
    runs: int = 0

    @property
    def feed(self) -> Path:
        return self.folder / "feed.csv"

    @property
    def keywords(self) -> Path:
        return self.folder / "keywords.txt"

    def get(self, path: str) -> bytes:
        with urlopen(f"http://127.0.0.1:{self.port}{path}") as reply:
            return bytes(reply.read())

    def stats(self) -> dict[str, float]:
        return dict(json.loads(self.get("/stats")))

    def new_store(self, mongo: str = "") -> str:
        self.runs += 1
        return f"{mongo}/run{self.port}_{self.runs}" if mongo else f"sqlite:///{self.folder}/{self.runs}.db"

    def settings(self) -> dict[str, object]:
        return {
            "AUTHOR_SOURCES": "jstage",
            "JSTAGE_URL": f"http://127.0.0.1:{self.port}",
            "PAGE_SOURCES": "searxng",
            "SEARXNG_URL": f"http://127.0.0.3:{self.port}",
            "ALLOWED_PRIVATE_NETWORKS": "127.0.0.0/8",
            "DOWNLOAD_DELAY": 0,
        }

    def ours(self, store: str, **settings: object) -> list[object]:
        return scrapy_crawl(self.keywords, self.feed, self.settings() | {"STORE_URI": store} | settings)

    def stock(self, *options: object) -> list[object]:
        script, model = [sys.executable, SHARED / "tools/stock.py"], self.folder / "stock.json"
        if not model.exists():
            measure([*script, "train", SHARED / "corpus/train.jsonl", model])
        return [*script, "crawl", model, self.feed, "--port", self.port, *options]

    def run(self, command: Sequence[object]) -> tuple[Cost, dict[str, float]]:
        """Return what a crawl cost, and the requests that the replay got from it."""
        before = self.stats()
        cost = measure(command)
        return cost, {key: count - before[key] for key, count in self.stats().items() if "request" in key}

    def score(self) -> dict[str, float]:
        command = [sys.executable, SHARED / "tools/replay.py", "score", *self.labels, "--csv", self.feed]
        return dict(json.loads(subprocess.check_output(command)))


@contextmanager
def replay(*parts: str, latency_ms: int = 0) -> Iterator[Replay]:
    labels, port = [SHARED / f"corpus/{part}.jsonl" for part in parts], free_port()
    options = ["--port", port, "--latency", latency_ms, "--minutes", 120]
    command = [sys.executable, SHARED / "tools/replay.py", "serve", *labels, *options]
    with running(command, stdout=subprocess.PIPE) as server, tempfile.TemporaryDirectory() as folder:
        assert server.stdout and server.stdout.readline().startswith(b"ready")
        web = Replay(labels, port, Path(folder))
        web.keywords.write_bytes(web.get("/keywords.txt"))
        yield web
