"""A real mongod on loopback, for the tests and the benchmarks."""

import shutil
import socket
import subprocess
import warnings
from pathlib import Path

# pymongo's TLS code warns of its own use of an old algorithm.
with warnings.catch_warnings(action="ignore", category=UserWarning):
    import pymongo

PROGRAM = shutil.which("mongod") or shutil.which(
    "mongod", path=Path(__file__).parent.parent / ".tools/mongodb/bin"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mongod:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.uri = f"mongodb://127.0.0.1:{self.port}"

    def start(self):
        options = [
            "--bind_ip",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--dbpath",
            self.folder,
            "--nounixsocket",
        ]
        self.process = subprocess.Popen([PROGRAM, *options], stdout=subprocess.DEVNULL)
        with pymongo.MongoClient(self.uri, serverSelectionTimeoutMS=60_000) as client:
            client.admin.command("ping")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
