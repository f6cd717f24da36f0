import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("classifier", "researcher_crawler")


def test_the_wheel_is_whole_and_runs_the_demo_from_an_empty_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed, empty = tmp_path / "installed", tmp_path / "空のフォルダ"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.suffix != ".pyc")
    assert [
        file for file in files if file.is_file() and not (installed / file.relative_to(ROOT)).exists()
    ] == []

    empty.mkdir()
    demo = [sys.executable, "-m", "researcher_crawler", "demo", "-O", "feed.csv"]
    subprocess.run(demo, cwd=empty, env=os.environ | {"PYTHONPATH": str(installed)}, check=True)
    assert (empty / "feed.csv").read_text("utf-8").count(",found,") == 13
