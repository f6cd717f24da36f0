"""All people and papers here are fictional."""

import json
import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from classifier.errors import InputError
from researcher_crawler.library.bylines import read_authors
from researcher_crawler.library.lines import text_lines
from researcher_crawler.library.manuscripts import read_all, read_manuscripts, read_papers
from researcher_crawler.library.sections import parse_manuscript, split_keywords
from researcher_crawler.people.records import Author, Paper

JAPANESE = (
    "方言音声の機械翻訳\n山田 太郎\n概要\n方言を訳す。\nキーワード：機械翻訳、方言\n1. はじめに\n本文。\n"
)


def parse(text):
    return parse_manuscript("name", text_lines(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_text_as_windows_saves_it(write, encoding):
    [paper] = read_manuscripts(write("a.TXT", JAPANESE.replace("\n", "\r\n").encode(encoding)))
    assert (paper.title, paper.abstract, paper.keywords) == (
        "方言音声の機械翻訳",
        "方言を訳す。",
        ("機械翻訳", "方言"),
    )
    assert paper.text == "概要\n方言を訳す。\n1. はじめに\n本文。"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# Reef **Sounds**\n\nText.", "Reef Sounds"),
        ('---\ndate: 2024\ntitle: "Reef Sounds"\n---\nText.', "Reef Sounds"),
        ("架空学会論文誌 Vol.3\n方言の翻訳\n本文。", "方言の翻訳"),
        ("題目：方言の翻訳\n本文。", "方言の翻訳"),
        ("【タイトル】\n方言の翻訳\n本文。", "方言の翻訳"),
        ("方言を訳す。次に評価する。", "方言を訳す。"),
        ("Abstract: We record reefs. They are loud.", "We record reefs."),
        ("Abstract Interpretation of Reef Programs\nText.", "Abstract Interpretation of Reef Programs"),
        ("Keyword Extraction from Reef Papers\nText.", "Keyword Extraction from Reef Papers"),
        ("Summary Statistics for Reefs\nAbstract\nText.", "Summary Statistics for Reefs"),
        ("キーワード抽出の研究\n本文。", "キーワード抽出の研究"),
        ("⾃然⾔語の⻑い⽂\n本文。", "自然言語の長い文"),
    ],
)
def test_title(text, title):
    assert parse(text).title == title


@pytest.mark.parametrize(
    "heading",
    ["References", "7. REFERENCES", "## Bibliography", "参考文献", "文　献", "【引用文献】", "References:"],
)
def test_the_reference_list_is_left_out(heading):
    assert parse(f"Reefs\nThey are loud.\n{heading}\nA. Nobody (2001). Gravity.\n").text == "They are loud."


def test_references_in_a_table_of_contents_cut_nothing():
    text = "Reefs\nContents\nReferences\n" + "They are loud.\n" * 9 + "[1] Gravity.\n[2] Strings.\n"
    assert parse(text).text.endswith("References" + "\nThey are loud." * 9)


@pytest.mark.parametrize(
    ("sentence", "width"), [("Coral reef monitoring is hard. ", 70), ("自然言語処理は難しい。", 36)]
)
def test_wrapped_text_is_joined(sentence, width):
    assert parse("Title\n\n" + textwrap.fill(sentence * 20, width)).text == (sentence * 20).strip()


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        ("coral reefs; wavelets.", ("coral reefs", "wavelets")),
        ("機械翻訳 方言 Deep Learning", ("機械翻訳", "方言", "Deep Learning")),
        ("機械翻訳・方言", ("機械翻訳", "方言")),
        ("ヒューマン・インタフェース、方言", ("ヒューマン・インタフェース", "方言")),
    ],
)
def test_split_keywords(text, keywords):
    assert split_keywords(text) == keywords


@pytest.mark.parametrize(
    ("lines", "authors"),
    [
        (["山田 太郎 鈴木 花子", "架空大学"], [("山田 太郎", "架空大学"), ("鈴木 花子", "架空大学")]),
        (
            ["山田太郎† 鈴木花子‡", "†架空大学 ‡見本研究所"],
            [("山田太郎", "架空大学"), ("鈴木花子", "見本研究所")],
        ),
        (["○山田太郎, 鈴木花子(架空大)"], [("山田太郎", "架空大"), ("鈴木花子", "架空大")]),
        (["山田太郎、鈴木花子", "架空大学", "見本大学"], [("山田太郎", ""), ("鈴木花子", "")]),
        (["Jane Q. Fictional and Taro Yamada"], [("Jane Q. Fictional", ""), ("Taro Yamada", "")]),
        (["Taro Yamada Hanako Suzuki"], [("Taro Yamada", ""), ("Hanako Suzuki", "")]),
        (["Anonymous Author(s)", "Paper ID 1234"], []),
        (["Machine Translation", "機械翻訳 方言"], []),
    ],
)
def test_bylines(lines, authors):
    assert [(author.name, author.affiliation) for author in read_authors(lines)] == authors


def test_a_subtitle_or_first_sentence_is_no_byline():
    paper = parse("Reef Sounds\nHidden Markov Models\nWe thank Example University.\n架空大学で方言を集めた。")
    assert paper.authors == ()
    assert paper.text.splitlines()[0] == "Hidden Markov Models"
    assert len(paper.text.splitlines()) == 3


PIECES = [
    "Abstract",
    "キーワード:",
    "References",
    "[1] ",
    "1 はじめに",
    "題目",
    "山田 太郎",
    "†",
    "(",
    "架空大学",
    "\n",
    "-",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=30).map("".join))
@example("題目")
def test_any_text_is_a_paper_with_a_title(text):
    if lines := text_lines(text):
        assert parse_manuscript("name", lines).title


def test_bibtex(write):
    path = write(
        "a.bib",
        r"""@string{j = "架空学会誌"}
        @Article{a, Title = {Caf\'{e} {GPU} at 50% \& $\alpha$}, journal = j, year = 2020, doi = {10.1/a\_b},
          author = {山田, 太郎 and van Fictie, Jo and others}}
        @book{a, title = "自然言語
           処理", abstract = {One} , journal = j, date = {2021-04-01}, note = {x}, note = {y}}
        @misc{untitled, note = {x}}""",
    )
    authors = (Author("山田 太郎"), Author("Jo van Fictie"))
    assert read_papers(path) == [
        Paper("Café GPU at 50% & α", authors, 2020, venue="架空学会誌", doi="10.1/a_b"),
        Paper("自然言語処理", year=2021, abstract="One", venue="架空学会誌"),
    ]


def test_json_lines(write):
    full = {
        "id": 7,
        "title": "方言",
        "authors": [{"name": "山田 太郎", "affiliation": None}, "鈴木花子"],
        "year": "2024",
    }
    lines = [json.dumps(full), "", '{"title": "A\u2028B", "abstract": null, "keywords": ["k"]}']
    first, second = read_manuscripts(write("p.jsonl", "\r\n".join(lines)))
    assert (first.id, first.year, first.authors) == ("7", 2024, (Author("山田 太郎"), Author("鈴木花子")))
    assert (second.id, second.title, second.keywords) == ("p:3", "A\u2028B", ("k",))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.bib", "@article{a, title={T}}\n@article{b, title={Open", "line 2: a broken BibTeX entry"),
        ("a.bib", "@article{a, title={T}\n year=2020}", "line 1: a broken BibTeX entry"),
        ("a.bib", "no entries", "holds no paper"),
        ("a.jsonl", '{"title": "T"}\n{"title": ', "line 2: not one whole JSON object"),
        ("a.jsonl", '{"id": 1}', 'line 1: no "title"'),
        ("a.jsonl", '[{"title": "T"}]', "not a JSON object"),
        ("a.jsonl", '{"title": "T", "authors": "Yamada, Taro"}', '"authors" must be a list'),
        ("a.jsonl", '{"title": "T", "year": "R6"}', '"year" must be a year'),
        ("a.txt", " \n", "holds no text"),
        ("a.xlsx", "", "not a PDF, DOCX"),
    ],
)
def test_bad_files_are_named_with_their_cause(write, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_manuscripts(write(name, content))


def test_folders(write, tmp_path):
    for name in ("b.txt", "deep/er/a.md", "old.doc", "figure.png", "~$open.docx", ".git/x.txt", "._b.txt"):
        write(f"papers/{name}", "Title\nText.")
    (tmp_path / "none").mkdir()
    readings = read_all([tmp_path / "papers", tmp_path / "none", tmp_path / "absent"])
    assert [(reading.path.name, reading.error.rpartition(": ")[2][:12]) for reading in readings] == [
        ("b.txt", ""),
        ("a.md", ""),
        ("old.doc", "not a PDF, D"),
        ("none", "the folder h"),
        ("absent", "No such file"),
    ]
