from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.tokens import CHUNK_CHARACTERS, chunks, nouns, tagger


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("私は大学で画像を研究する。", ["大学", "画像", "研究"], id="no-pronoun"),
        pytest.param("AI と Robotics の研究", ["AI", "Robotics", "研究"], id="unknown"),
        pytest.param("大学\0教授\ud800研究", ["大学", "教授", "研究"], id="nul-and-surrogate"),
        pytest.param("", [], id="empty"),
    ],
)
def test_nouns(text, expected):
    assert nouns(text) == expected


@given(st.text("研究大学私はの名詞代猫走るAb1 -%\n\t。ｱ😀", max_size=40))
def test_the_fast_output_agrees_with_the_nodes(text):
    assert nouns(text) == [
        node.surface for node in tagger()(text) if node.is_unk or node.feature.pos1 == "名詞"
    ]


@given(st.text("あ。\n a", min_size=1, max_size=9), st.integers(0, 3_000))
def test_chunks_are_short_and_lose_nothing(piece, times):
    pieces = list(chunks(piece * times))
    assert "".join(pieces) == piece * times
    assert max(map(len, pieces)) <= CHUNK_CHARACTERS


def test_a_long_text_is_not_cut_inside_a_word():
    assert set(nouns("大学の教授。" * 2_000)) == {"大学", "教授"}


def test_each_thread_has_its_own_tagger():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(tagger).result() is not tagger()
    assert tagger() is tagger()
