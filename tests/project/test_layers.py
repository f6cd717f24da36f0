"""Imports point one way, as docs/architecture.md draws them."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENTRY_POINTS = {"__init__", "__main__", "settings"}
# Each library may be imported by this layer and those above it.
LOWEST_USER = {
    "click": "cli",
    "fastapi": "web",
    "scrapy": "pipelines",
    "twisted": "pipelines",
    "pymongo": "store",
    "sqlite3": "store",
}


def heights():
    table = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Packages")[1].split("\n## ")[0]
    layers = [re.findall(r"`(\w+)`", cell) for cell in re.findall(r"^\| (`.*?)\|", table, re.MULTILINE)]
    return {package: height for height, layer in enumerate(reversed(layers)) for package in layer}


def package_of(parts):
    return parts[1].removesuffix(".py") if parts[0] == "researcher_crawler" else parts[0]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_package_imports_from_its_own_layer_or_above():
    height, wrong = heights(), []
    for file in [*(ROOT / "classifier").rglob("*.py"), *(ROOT / "researcher_crawler").rglob("*.py")]:
        if (own := package_of(file.relative_to(ROOT).parts)) in ENTRY_POINTS:
            continue
        for used in {package_of(name.split(".")) for name in imports(file)} - {own}:
            if height.get(used, -1) >= height[own] or height.get(LOWEST_USER.get(used), -1) > height[own]:
                wrong.append(f"{file.relative_to(ROOT)} imports {used}")
    assert wrong == []
