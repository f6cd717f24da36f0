import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from researcher_crawler.people.names import Match
from researcher_crawler.people.records import Manuscript
from researcher_crawler.reviewing.experts import experts_from_papers
from researcher_crawler.reviewing.matching import Matcher
from researcher_crawler.reviewing.name_index import NameIndex, compare_names
from researcher_crawler.reviewing.terms import propose_terms
from tests.reviewing.fiction import PAPERS, paper, run, submission


def matches(papers, title, top=10):
    return Matcher(experts_from_papers(papers)).match(Manuscript("M", title), top)


@pytest.mark.parametrize(
    ("title", "name", "phrase"),
    [
        ("深層学習による手話認識と音声翻訳の遅延", "雪平 梅子", "音声翻訳"),
        ("文書検索の高速化", "雲井 桃子", "文書検索"),
        ("ＢＥＲＴと対話", "花村 六郎", "BERT"),
        ("Fast dependency parsing", "草野 七郎", "dependency parsing"),
    ],
)
def test_the_best_match_and_its_reason(title, name, phrase):
    more = [
        paper("BERTの圧縮", "花村 六郎"),
        paper("係り受け解析", "草野 七郎", english_title="Dependency Parsing"),
    ]
    best = matches([*PAPERS, *more], title)[0]
    assert (best.expert.name, best.papers) == (name, best.expert.papers)
    assert phrase in best.phrases


def test_recent_work_counts_for_more():
    papers = [paper("手話の認識", "古田 一郎", age=15), paper("手話の認識", "新田 二郎")]
    assert [each.expert.name for each in matches(papers, "手話の認識")] == ["新田 二郎", "古田 一郎"]


def test_many_papers_on_other_subjects_do_not_outrank_one_on_the_subject():
    prolific = [paper(f"画像の認識 第{n}報", "多田 一郎") for n in range(40)]
    assert matches([*PAPERS, *prolific], "手話の認識")[0].expert.name == "風見 桜子"


def test_people_with_nothing_in_common_are_not_listed():
    assert matches(PAPERS, "Protein folding") == []


def test_the_authors_play_no_part():
    matcher, manuscript = Matcher(experts_from_papers(PAPERS)), submission().manuscript
    assert matcher.match(manuscript, 10) == matcher.match(replace(manuscript, authors=()), 10)


def test_spellings_of_a_name_are_one_person():
    experts = experts_from_papers([paper("甲", "髙橋 架空"), paper("乙", "高橋架空", age=2)])
    assert [(each.name, len(each.papers)) for each in experts] == [("髙橋 架空", 2)]


@given(st.lists(st.text(), max_size=4), st.text(st.characters(exclude_categories=())))
def test_any_text_gives_fits_from_zero_to_one(titles, title):
    found = matches([paper(each, "春野 一郎") for each in titles], title)
    assert all(0 <= each.fit < 1 for each in found)


SPELLINGS = [
    "山田 太郎",
    "太郎 山田",
    "山田太郎",
    "Taro Yamada",
    "YAMADA, Tarou",
    "YamadaTaro",
    "TaroYamada",
    "yamadataro",
    "やまだ たろう",
    "T. Yamada",
    "山田 花子",
    "Hanako Yamada",
    "佐々木 健",
    "Ken Sasaki",
    "John Doe",
    "Doe, John",
]


@pytest.mark.parametrize("name", SPELLINGS)
def test_the_name_index_finds_what_comparing_every_pair_does(name):
    assert NameIndex(zip(SPELLINGS, SPELLINGS, strict=True)).find(name) == [
        other for other in SPELLINGS if compare_names(name, other) >= Match.BY_READING
    ]


@pytest.mark.parametrize(
    ("title", "wanted", "coined"),
    [
        (
            "ZqRank: 多段階自己蒸留型リランキングによる機械翻訳",
            {"リランキング", "機械翻訳"},
            ["ZqRank", "蒸留型リランキング"],
        ),
        ("QxParse: Neural dependency parsing for speech recognition", {"speech recognition"}, ["QxParse"]),
    ],
)
def test_proposed_terms_are_established_ones(title, wanted, coined):
    terms = {term.phrase for term in propose_terms(Manuscript("M", title))}
    assert wanted <= terms
    assert not [term for term in terms for word in coined if word in term]


def test_a_term_of_the_background_goes_before_one_of_the_proposal():
    abstract = "画像検索は難しい。本研究では輪郭照合を提案する。"
    assert propose_terms(Manuscript("M", "輪郭照合と画像検索", abstract))[0].phrase == "画像検索"


def test_a_short_word_is_a_reason_but_no_search_term():
    assert "手話" in matches(PAPERS, "手話と音楽")[0].phrases
    assert propose_terms(Manuscript("M", "手話と音楽")) == []


def test_an_acronym_is_proposed_once_known_papers_use_it():
    manuscript = Manuscript("M", "BERTによる文書要約")
    known = ["BERTの圧縮", "BERTの解釈", "手話の認識"]
    assert "BERT" not in [term.phrase for term in propose_terms(manuscript)]
    assert ("BERT", 2) in [(term.phrase, term.known_papers) for term in propose_terms(manuscript, known)]


def test_match_prints_json_and_goes_on_past_a_bad_file(folder):
    (folder / "two.jsonl").write_text(
        '{"id": "a", "title": "手話"}\n{"id": "b", "title": "文書検索"}', "utf-8"
    )
    result = run("match", "missing.pdf", "two.jsonl", "--papers", "papers.csv", "--top", 1, "--json")
    records = map(json.loads, result.stdout.splitlines())
    assert {each["id"]: [one["name"] for one in each["reviewers"]] for each in records} == {
        "a": ["風見 桜子"],
        "b": ["雲井 桃子"],
    }
    assert (result.exit_code, "missing.pdf" in result.stderr) == (1, True)


def test_match_on_an_empty_store_says_what_to_do(folder):
    result = run("match", "M-1.txt")
    assert (result.exit_code, "--papers" in result.stderr) == (1, True)
