"""The people here are fictional, and none of these pages is a training page."""

import math
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from classifier.cues import find_cues
from classifier.evaluation import judge
from classifier.features import url_tokens
from classifier.filters import Lesson, load_filter
from classifier.page import PageText, strip_html

FILTER = load_filter()
PROFILE = """<title>山田 花子</title><h1>山田 花子</h1><p>架空大学 工学部 准教授<h2>研究分野</h2><p>画像認識
<h2>略　歴</h2><p>2005年 架空大学 卒業<p>2010年 同大学院 博士課程修了、博士（工学）"""
PROFILES = {
    "japanese": PROFILE,
    "english": """<title>Taro Suzuki</title><h1>Taro Suzuki</h1><p>I am an associate professor at Example
        University. My interests are in number theory.<h2>Education</h2><p>2010 Ph.D., Example University""",
    "database": """<title>研究者総覧</title><table><tr><th>氏名<td>佐藤 誠<tr><th>所属<td>架空大学 文学部
        <tr><th>職名<td>教授<tr><th>学位<td>博士（文学）<tr><th>専門分野<td>国語学<tr><th>所属学会<td>架空学会""",
}
OTHERS = {
    "publications": """<title>業績 | 山田 花子</title><h1>業績</h1><p>H. Yamada, Edges, Journal, vol. 3,
        pp. 1-9, 2020.<p>山田花子, 輪郭の抽出, 架空大学紀要, 2019.""",
    "members": """<title>メンバー</title><h1>メンバー</h1><h2>山田 花子</h2>教授<h2>佐藤 誠</h2>助教
        <h2>鈴木 太郎</h2>博士課程""",
    "talk": """<title>第3回 架空セミナー</title><h1>架空セミナー</h1><p>日時：5月1日<p>会場：本館
        <p>講演者：山田 花子 氏（架空大学 准教授）<h2>講師略歴</h2>2010年 博士課程修了。専門は画像認識。""",
    "empty": "",
}


def score(chosen, html, url=""):
    return chosen.score(chosen.tokenize(strip_html(html), url))


@pytest.mark.parametrize("url", ["", "https://example.ac.jp/a/b.html"])
@pytest.mark.parametrize("kind", PROFILES | OTHERS)
def test_kinds_of_page(kind, url):
    assert FILTER.accepts(score(FILTER, (PROFILES | OTHERS)[kind], url)) == (kind in PROFILES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("所属学会", {"societies": "所属学会"}),
        ("更新履歴", {"news": "更新履歴"}),
        ("略 歴", {"career": "略 歴"}),
        ("EDUCATION／Ph.D.", {"career": "EDUCATION", "degree": "Ph.D"}),
        ("Professorship, myth", {}),
    ],
)
def test_cues(text, expected):
    assert find_cues(text) == expected


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://profile.example/ja/index.html?cv=1", ["url:[top page]"]),
        ("https://example.jp/people/CV/", ["url:cv", "url:[profile]", "url:[under members]"]),
        ("http://[", ["url:[top page]"]),
    ],
)
def test_url_tokens(url, expected):
    assert list(url_tokens(url)) == expected


def test_the_evidence_is_on_the_page_and_adds_up_to_the_score(fictional):
    every_token = load_filter(tokens_per_page=1_000)
    for example in fictional:
        tokens = every_token.tokenize(example.page, example.url)
        evidence = every_token.explain(tokens)
        weights = [item.weight for item in evidence]
        assert every_token.score(tokens).log_odds == approx(every_token.score({}).log_odds + sum(weights))
        assert weights == sorted(weights, key=abs, reverse=True)
        assert all(item.word in f"{example.page.title}\n{example.page.text}" for item in evidence)


def test_the_bias_multiplies_the_odds():
    assert score(load_filter(bias=3), PROFILE).log_odds == approx(
        score(FILTER, PROFILE).log_odds + math.log(3)
    )


@given(st.text(), st.lists(st.text()), st.text(), st.lists(st.integers(0, 9)), st.text())
def test_any_stored_page_is_scored(title, headings, text, link_lines, url):
    page = PageText(title, headings, text, text, link_lines)
    assert 0 < FILTER.score(FILTER.tokenize(page, url)).probability < 1


def house_style(name):
    return f"<title>{name}｜教室だより</title><h1>横顔</h1><h2>歩んだ道</h2><h2>夢中なこと</h2><p>助教"


def test_verdicts_carry_over_to_pages_like_them():
    names = ["山田 花子", "佐藤 誠", "鈴木 太郎", "田中 空", "高橋 一郎", "伊藤 海", "中村 森", "小林 光"]
    taught = FILTER.taught([Lesson(strip_html(house_style(name)), "", True) for name in names])
    assert taught.accepts(score(taught, house_style("加藤 泉")))
    assert not FILTER.accepts(score(FILTER, house_style("加藤 泉")))
    assert not any(taught.accepts(score(taught, html)) for html in OTHERS.values())


def test_many_refusals_do_not_make_the_filter_stricter_with_doubtful_profiles(fictional):
    refusals = [example for example in fictional if not example.is_profile]
    doubtful = [one for one in fictional if one.is_profile and judge(FILTER, one).score.probability < 0.9]

    def loss(start):
        taught = start.taught(refusals)
        return fmean(judge(start, one).score.log_odds - judge(taught, one).score.log_odds for one in doubtful)

    assert loss(FILTER) < 0.3 < 0.6 < loss(replace(FILTER, anchor={}))


def test_the_version_follows_the_verdicts_and_not_their_order(fictional):
    assert FILTER.taught(fictional).version == FILTER.taught(fictional[::-1]).version != FILTER.version
    assert FILTER.taught([]).version == load_filter(threshold=0.2).version == FILTER.version


def test_no_one_mistaken_verdict_overturns_a_clear_page(fictional):
    clear = [example for example in fictional if abs(judge(FILTER, example).score.log_odds) > 3]
    assert len(clear) > 20
    for mistaken in clear:
        misled = FILTER.taught([replace(mistaken, is_profile=not mistaken.is_profile)])
        assert not any(judge(misled, example).wrong for example in clear if example is not mistaken)
