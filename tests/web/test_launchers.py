import os
import shutil
import subprocess
from pathlib import Path

import pytest

LAUNCHERS = Path(__file__).parents[2] / "launchers"


@pytest.mark.skipif(os.name == "nt", reason="a shell script")
def test_the_macos_launcher_starts_uv_in_its_own_folder(tmp_path):
    folder = tmp_path / "査読 ツール（編集部）"
    shutil.copytree(LAUNCHERS, folder / "launchers")
    # The real uv would download every library.
    (uv := tmp_path / "uv").write_text('#!/bin/sh\npwd -P\necho "$@"\n')
    uv.chmod(0o755)
    output = subprocess.check_output(
        [folder / "launchers" / "start-macos.command", "--port", "0"],
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        encoding="utf-8",
    )
    *_, place, arguments = output.splitlines()
    assert Path(place).samefile(folder)
    assert arguments.endswith("requirements.txt python -m researcher_crawler serve --browser --port 0")


def test_the_windows_launcher_reads_the_same_in_every_code_page():
    script = (LAUNCHERS / "start-windows.bat").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n")  # With bare line feeds, cmd.exe misses labels.
