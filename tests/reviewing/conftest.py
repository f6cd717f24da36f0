import pytest

from researcher_crawler.exports.sheets import write_table
from researcher_crawler.store.opening import open_store
from tests.reviewing.fiction import BYLINES, YEAR


@pytest.fixture
def own_store():
    """The store that commands use in this test."""
    with open_store() as opened:
        yield opened


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the fictional society's papers.csv and a manuscript."""
    monkeypatch.chdir(tmp_path)
    write_table(
        tmp_path / "papers.csv", [("題目", "著者", "年"), *((*row, YEAR - 1) for row in BYLINES.items())]
    )
    (tmp_path / "M-1.txt").write_text("機械翻訳のリランキング\n\n概要\n訳文の候補を並べ替える。\n", "utf-8")
    return tmp_path
