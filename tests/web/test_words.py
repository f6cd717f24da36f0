import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

import researcher_crawler
from researcher_crawler.store import researchers, runs, verdicts
from researcher_crawler.web import display
from researcher_crawler.web.language import catalogue, preferred_language, translated, words
from researcher_crawler.web.views.settings import FIELDS

PACKAGE = Path(researcher_crawler.__file__).parent


def _holes(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_text_is_in_both_languages():
    for section in catalogue("words").values():
        for key, (english, japanese) in section.items():
            assert english and japanese, key
            assert _holes(english) == _holes(japanese), key


def test_every_key_that_is_used_exists():
    files = [*PACKAGE.glob("web/templates/*.html"), *PACKAGE.glob("web/**/*.py")]
    code = "".join(file.read_text("utf-8") for file in files)
    used = set(re.findall(r"""(?:\b(?:t|say)\(|(?<=[^~] else ))["']([a-z]+\.\w+)["'](?! ~)""", code))
    kinds = re.findall(r'empty\("(\w+)"', code)
    families = {
        "empty": [*kinds, *(f"{kind}_next" for kind in kinds)],
        "done": re.findall(r'done="(\w+)"', code),
        "status": get_args(researchers.Status),
        "state": get_args(runs.State),
        "change": get_args(researchers.Change.__annotations__["kind"]),
        "verdict": [prefix + kind for prefix in ("", "said_") for kind in get_args(verdicts.Kind)],
        "advice": display.ADVICE,
        "setting": [name for group in FIELDS.values() for name in group],
    }
    used |= {f"{section}.{key}" for section, keys in families.items() for key in keys}
    assert len(used) > 200
    assert used - words("ja").keys() == set()


def test_every_translated_message_is_still_said_by_the_library():
    trees = (ast.parse(file.read_text("utf-8")) for file in PACKAGE.rglob("*.py"))
    said = "\n".join(
        str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)
    )
    assert [
        each for each in catalogue("messages") if not all(part in said for part in each.split("{}"))
    ] == []


@pytest.mark.parametrize(
    ("message", "japanese"),
    [
        ("only 3 papers; try 量子", "論文が 3 件しかありません。次の語もお試しください：量子"),
        ("投稿.csv, line 4: no title", "投稿.csv の 4 行目：題目がありません"),
        ("something {new}", "something {new}"),
    ],
)
def test_translated(message, japanese):
    assert (translated(message, "ja"), translated(message, "en")) == (japanese, message)


@pytest.mark.parametrize(
    ("cookie", "header", "language"),
    [
        (None, "ja-JP,en;q=0.8", "ja"),
        (None, "de,en;q=0.9,ja;q=0.8", "en"),
        ("en", "ja", "en"),
        ("xx", "", "en"),
    ],
)
def test_preferred_language(cookie, header, language):
    assert preferred_language(cookie, header) == language


def test_whole_words_are_highlighted():
    pieces = display.highlighted("准教授 CV cvs", {"教授": 1, "准教授": 2, "cv": -1})
    assert [piece for piece in pieces if piece[1]] == [("准教授", 2), ("CV", -1)]


@given(st.text(), st.dictionaries(st.text(min_size=1, max_size=3), st.floats(-1, 1)))
def test_highlighting_loses_no_text(text, weights):
    assert "".join(piece for piece, _ in display.highlighted(text, weights)) == text
