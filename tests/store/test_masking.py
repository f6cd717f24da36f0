import pytest
from hypothesis import given
from hypothesis import strategies as st

from researcher_crawler.store.masking import mask


@pytest.mark.parametrize(
    "address",
    [
        "taro.kaku+x@cs.example.ac.jp",
        "taro＠example.jp",
        "taro [at] example.ac.jp",
        "taro(at)example(dot)ac(dot)jp",
        "taro_at_example.jp",
        "taro at example.ac.jp",
        "taro at example dot org",
        "taro（アットマーク）example.jp",
        "taro★example.ac.jp",
    ],
)
def test_addresses_are_masked(address):
    assert mask(f"連絡先：{address}まで") == "連絡先：[***]まで"


@pytest.mark.parametrize(
    "number",
    [
        "03-1234-5678",
        "０３－１２３４－５６７８",
        "0242(37)2500",
        "090 1234 5678",
        "+81-3-1234-5678",
        "+81 (0)3 1234 5678",
        "0312345678",
    ],
)
def test_phone_numbers_are_masked(number):
    assert mask(f"TEL:{number}（直通）") == "TEL:[***]（直通）"


@pytest.mark.parametrize(
    "text",
    [
        "ORCID 0000-0002-1825-0097",
        "研究者番号 00123456",
        "〒060-0808 札幌市",
        "2020-04-01 - 2023-03-31",
        "doi:10.1000/0123456789",
        "Professor at Example Univ. since 2001",
        "@kaku_taro, recall@10 = 0.40",
        "09:00-10:30",
    ],
)
def test_other_text_stays(text):
    assert mask(text) == text


@given(st.text("a0-@. \n[]t1+"))
def test_lines_keep_their_numbers(text):
    assert mask(text).count("\n") == text.count("\n")
