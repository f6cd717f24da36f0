import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.errors import InputError
from classifier.keywords import METHODS, extract_keywords, keyword_profile
from classifier.keywords.matching import Agreement, agreement, searchable
from classifier.keywords.matsuyama import paper_keywords, smart_stop_list, word_weights


def phrases(keywords):
    return [keyword.phrase for keyword in keywords]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("本研究では自然言語処理の手法を提案する。", {"自然言語処理"}),
        ("近年大規模言語モデルが注目されている。", {"大規模言語モデル"}),
        ("文埋め込みを用い誤り訂正の性能を定量的に評価した。", {"文埋め込み", "誤り訂正"}),
        ("高精度な3次元形状復元で5ポイント上回った。", {"3次元形状復元"}),
        (
            "主成分分析と最近傍探索で加速度計と同時通訳を扱う。",
            {"主成分分析", "最近傍探索", "加速度計", "同時通訳"},
        ),
        ("形態素解析器MeCabを使う。", {"形態素解析器", "MeCab"}),
        ("第二言語学習者向けの各対話システム等", {"第二言語学習者", "対話システム"}),
        ("GPT-4oとBERT モデルによるEntity Linking", {"GPT-4o", "BERTモデル", "Entity Linking"}),
        ("画像認識　機械学習\nﾛﾎﾞｯﾄ制御", {"画像認識", "機械学習", "ロボット制御"}),
        ("We propose a novel wavelet transform for coral reefs.", {"wavelet transform", "coral reefs"}),
        ("The filter models the electrostatic potential.", {"filter", "electrostatic potential"}),
        ("Experimental GPUs: see https://example.org/reef or jo@example.org", {"Experimental GPUs"}),
        ("<i>Coral</i> reefs under CO<sub>2</sub> stress", {"Coral reefs", "CO2 stress"}),
        ("Related work. The results of this paper.", set()),
        ("機械翻訳の研究\nWe study dialect speech.", {"機械翻訳", "dialect speech"}),
    ],
)
def test_whole_terms_and_no_filler(text, terms):
    assert set(phrases(extract_keywords("", text))) == terms


def test_spellings_count_together_and_show_as_words():
    text = "We train neural networks. A neural network needs a file server."
    assert phrases(extract_keywords("Neural Networks", text)) == ["neural networks", "file server"]
    assert phrases(extract_keywords("分散サーバーと分散サーバ")) == ["分散サーバー"]


def test_the_title_and_repeats_rank_first():
    text = "A tidal gauge. " + "It is so. " * 50 + "A sonar buoy. A shrimp chorus. The shrimp chorus."
    found = extract_keywords("Coral reefs", text)
    assert phrases(found)[2:] == ["shrimp chorus", "sonar buoy"]
    assert found[0].weight == 1 > found[-1].weight > 0


def test_a_subject_that_returns_leads_the_profile():
    titles = ["俳句生成の研究", "画像認識の高速化", "医用画像認識の評価", "衛星画像認識の試み"]
    assert phrases(keyword_profile([(title, "") for title in titles])) == ["画像認識", "俳句生成"]


def test_one_long_paper_does_not_outweigh_two_short_ones():
    documents = [("Coral reefs", "Coral reefs are loud. " * 500), ("Sonar buoys", ""), ("On sonar buoys", "")]
    assert phrases(keyword_profile(documents)) == ["Sonar buoys", "Coral reefs"]


@pytest.mark.parametrize("method", METHODS)
@given(
    st.lists(st.tuples(st.text(), st.text(st.sampled_from("方言の翻訳をX aB-3.\n\0\ud800ー・"))), max_size=3)
)
def test_any_text_gives_distinct_keywords_in_order(method, documents):
    found = keyword_profile(documents, 5, method)
    assert len(set(phrases(found))) == len(found) <= 5
    assert sorted(found, key=lambda keyword: -keyword.weight) == found


def test_a_million_characters_on_one_line():
    assert phrases(extract_keywords("機械翻訳", "ア" * 20_000 + "の" + "a-" * 500_000))[0] == "機械翻訳"


def test_unknown_method():
    with pytest.raises(InputError, match="choose from default, paper, tf"):
        keyword_profile([], method="yake")


def test_the_crawl_loads_no_heavy_library():
    code = (
        "import sys; from classifier.keywords import *; extract_keywords('Coral reefs', '方言の翻訳');"
        "print({'numpy', 'nltk', 'textblob', 'RAKE'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_smart_stop_list():
    assert len(smart_stop_list()) == 570  # The list's 571 lines have "would" twice.


def test_equations_1_and_2():
    papers = [Counter(bid=10, result=30), Counter(text=5, result=5), Counter(text=1, result=8, rare=1)]
    weights = word_weights(papers)
    assert weights == pytest.approx(
        {"bid": 0.25 / 3, "text": 0.6 / 3 * (1 / 3), "rare": 0.1 / 3, "result": 0}
    )
    assert list(weights) == ["bid", "text", "rare", "result"]
    # At α itself a word keeps its whole weight.
    assert word_weights(papers, alpha=2 / 3)["text"] == pytest.approx(0.6 / 3)


def test_candidates_are_a_tenth_of_the_running_words():
    assert list(word_weights([Counter(a=9, b=5, c=3, d=2, e=1)], alpha=1)) == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        pytest.param("bidder agents. " * 3 + "bidder. " * 27, "bidder agents", id="3 times, a tenth"),
        pytest.param("bidder agents. " * 2 + "bidder. " * 17, "bidder", id="twice"),
        pytest.param("bidder agents. " * 3 + "bidder. " * 28, "bidder", id="under a tenth"),
        pytest.param("bidder of agents. " * 20, "bidder", id="stop word between"),
        pytest.param("auction site. " * 9 + "site. " * 9, "auction site", id="left"),
        pytest.param("web site map. " * 9 + "site. " * 9, "web site map", id="right, then left"),
        pytest.param("red big web site map. " * 20, "red big web site", id="four words at most"),
        pytest.param("summaries. " * 3 + "summary. " * 2, "summaries", id="the commonest spelling"),
        pytest.param("機械翻訳のこと。" * 20, "機械翻訳", id="japanese"),
    ],
)
def test_bigrams(text, first):
    assert next(paper_keywords([text])).phrase == first


def test_the_paper_s_method_demotes_what_every_paper_says():
    documents = [("", f"{'results. ' * 30}{f'{word}. ' * 10}") for word in ("auction", "bidder", "summary")]
    assert phrases(keyword_profile(documents, 3, "paper")) == ["auction", "bidder", "summary"]
    assert [(found.phrase, found.weight) for found in keyword_profile(documents, 1, "tf")] == [
        ("results", 90)
    ]


@pytest.mark.parametrize(
    ("part", "whole", "found"),
    [
        ("neural network", "Deep Neural-Networks", True),
        ("art", "particle", False),
        ("C++", "C compilers", False),
        ("ｻｰﾊﾞｰ", "分散サーバ設計", True),
        ("bert", "日本語BERTモデル", True),
    ],
)
def test_searchable(part, whole, found):
    assert (searchable(part) in searchable(whole)) == found


def test_precision_and_coverage():
    profile = ["auctions", "bidder agent", "summary", "system"]
    own = ["Auction", "agent system"]
    assert agreement(profile, own) == Agreement(precision=0.25, coverage=0.5, recall=0.5)
    assert agreement(profile, own, ["text summaries"]).coverage == 0.75
