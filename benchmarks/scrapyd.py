"""Real Scrapyd workers on loopback, for the benchmark and the tests."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import urlopen

from benchmarks.replay import free_port, running

CONFIGURATION = """
[scrapyd]
bind_address = 127.0.0.1
http_port = {port}
poll_interval = 0.1

[settings]
default = researcher_crawler.settings
"""


@dataclass
class Worker:
    url: str

    def call(self, name: str, data: list[tuple[str, object]] | None = None) -> dict[str, Any]:
        with urlopen(f"{self.url}/{name}.json", urlencode(data).encode() if data else None) as reply:
            answer = dict(json.load(reply))
        if answer["status"] != "ok":
            raise RuntimeError(answer["message"])
        return answer

    def schedule(self, arguments: Mapping[str, object], settings: Mapping[str, object]) -> str:
        data = [("project", "default"), ("spider", "researchers"), *arguments.items()]
        return str(
            self.call("schedule", data + [("setting", f"{key}={value}") for key, value in settings.items()])[
                "jobid"
            ]
        )

    def wait_for(self, job: str, state: str = "finished", seconds: float = 600) -> dict[str, Any]:
        for _ in range(int(seconds * 10)):
            for each in self.call("listjobs")[state]:
                if each["id"] == job:
                    return dict(each)
            time.sleep(0.1)
        raise TimeoutError(f"The job never became {state}")

    def warm_up(self) -> None:
        """Wait until it listens, and let it list the spiders, which it does once."""
        for _ in range(600):
            try:
                with urlopen(f"{self.url}/listspiders.json?project=default"):
                    return
            except URLError:
                time.sleep(0.1)
        raise TimeoutError("Scrapyd did not start")


@contextmanager
def worker(store_uri: str) -> Iterator[Worker]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "scrapy.cfg").write_text(CONFIGURATION.format(port=port), "utf-8")
        environment = os.environ | {"STORE_URI": store_uri}
        with running(
            [sys.executable, "-m", "scrapyd"],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ):
            started = Worker(f"http://127.0.0.1:{port}")
            started.warm_up()
            yield started
