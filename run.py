"""Set up this checkout's environment if it needs it, then run a command there.

python3 run.py researcher-crawler demo
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def set_up() -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    mark = ENVIRONMENT / f"installed-{hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()[:12]}"
    if mark.exists():
        return
    print("Installing into .venv, which takes a few minutes the first time…", file=sys.stderr)
    is_new = not ENVIRONMENT.exists()
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [PROGRAMS / "python", "-m", "pip", "install", "-q", "-r", "requirements.txt", "-e", "."]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        if is_new:  # It would stay tied to this Python.
            shutil.rmtree(ENVIRONMENT)
        sys.exit("The installation failed; pip's message is above. Python 3.11 to 3.14 are known to work.")
    mark.touch()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be running this file
        sys.exit("researcher-crawler needs Python 3.11 or newer.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    set_up()
    command = subprocess.Popen([PROGRAMS / sys.argv[1], *sys.argv[2:]])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the command too, which ends in its own way.
    sys.exit(command.wait())
