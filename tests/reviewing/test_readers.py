from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.errors import InputError
from researcher_crawler.exports.sheets import write_table
from researcher_crawler.library.paper_lists import (
    parse_authors,
    read_paper_list,
    read_submissions,
    split_entries,
)
from researcher_crawler.library.rosters import read_members
from researcher_crawler.store.roster import Member


@pytest.mark.parametrize(
    ("byline", "affiliations", "expected"),
    [
        ("春野一郎（北大）、夏川二郎（(株)架空）", "", [("春野一郎", "北大"), ("夏川二郎", "(株)架空")]),
        ("春野一郎，夏川二郎（北大）", "", [("春野一郎", "北大"), ("夏川二郎", "北大")]),
        ("Jane Roe (A Univ., Japan); John Doe", "", [("Jane Roe", "A Univ., Japan"), ("John Doe", "")]),
        ("春野一郎、夏川二郎", "北大、東大", [("春野一郎", "北大"), ("夏川二郎", "東大")]),
        ("春野一郎", "北大、東大", [("春野一郎", "北大; 東大")]),
        ("", "北大", []),
        ("春野一郎1), 夏川二郎2)", "", [("春野一郎", ""), ("夏川二郎", "")]),
        ("春野一郎(2)、夏川二郎(1)", "北大、東大", [("春野一郎", "北大; 東大"), ("夏川二郎", "北大; 東大")]),
        ("春野一郎2、夏川二郎1", "北大、東大", [("春野一郎", "北大; 東大"), ("夏川二郎", "北大; 東大")]),
        ("春野一郎（学生会員）【北大】、夏川二郎（同上", "", [("春野一郎", "北大"), ("夏川二郎", "北大")]),
        ("Jane Roe <jane@u.example>", "", [("Jane Roe", "")]),
    ],
)
def test_authors(byline, affiliations, expected):
    assert [(each.name, each.affiliation) for each in parse_authors(byline, affiliations)] == expected


@given(st.text("春野 Ab,、;()（）", max_size=30), st.text(max_size=10))
def test_any_byline_gives_only_names_with_letters(byline, affiliations):
    assert all(any(map(str.isalpha, each.name)) for each in parse_authors(byline, affiliations))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "題目,著者,発行年\n手話の認識,春野 一郎、夏川 二郎,令和６年\n"),
        ("a.tsv", "Title\tAuthors\tDate\n手話の認識\t春野 一郎; 夏川 二郎\t3/1/2024\n"),
        ("a.jsonl", '{"title": "手話の認識", "authors": [{"name": "春野 一郎"}, "夏川 二郎"], "year": 2024}'),
        ("b.jsonl", '{"title": "手話の認識", "authors": "春野 一郎・夏川 二郎", "year": "２０２４"}'),
        ("c.jsonl", '{"title": "手話の認識", "authors": ["春野 一郎（北大）、夏川 二郎"], "year": 2024}'),
        ("a.bib", "@article{a, title={手話の認識}, author={春野 一郎 and 夏川 二郎}, year=2024}"),
    ],
)
def test_each_format_gives_the_same_paper(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    (paper,) = read_paper_list(tmp_path / name)
    assert (paper.title, paper.year) == ("手話の認識", 2024)
    assert [each.name for each in paper.authors] == ["春野 一郎", "夏川 二郎"]


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("著者１,所属１,著者２,所属２,著者３", "春野一郎,北大,夏川二郎,東大,なし"),
        ("筆頭著者,所属,共著者", "春野一郎,北大,夏川二郎（東大）"),
        ("氏名,著者,所属", "春野一郎,春野一郎、夏川二郎,北大、東大"),
        ("著者（所属）", "春野一郎（北大）、夏川二郎（東大）"),
    ],
)
def test_no_column_of_authors_is_passed_over(tmp_path, header, cells, encoding):
    (tmp_path / "a.csv").write_text(f"第１回　投稿一覧\n題目,{header}\n手話,{cells}", encoding)
    (paper,) = read_paper_list(tmp_path / "a.csv")
    assert {each.name: each.affiliation for each in paper.authors} == {"春野一郎": "北大", "夏川二郎": "東大"}


@pytest.mark.parametrize(
    ("cell", "added"),
    [
        ("春野一郎・夏川二郎", ["春野一郎", "夏川二郎"]),
        ("春野一郎（北大）", ["春野一郎"]),
        ("春野一郎先生", ["春野一郎"]),
        ("Jane Roe (MIT)", ["Jane Roe"]),
        ("Roe, Jane", ["Roe", "Jane"]),
        ("架空大学 情報学研究科", []),
        ("2027-014", []),
    ],
)
def test_a_conflict_is_kept_as_typed_and_by_its_names(cell, added):
    assert split_entries(cell) == [cell, *added]


def test_a_roster_from_a_form(tmp_path):
    (tmp_path / "a.csv").write_text(
        "氏名,所属,会員種別,専門分野1,専門分野2\n"
        "春野一郎 先生,北大,正会員,手話,翻訳\n夏川二郎（旧姓 秋山）,〃,学生会員,,\n冬木四郎（架空大学）",
        "cp932",
    )
    assert read_members(tmp_path / "a.csv") == [
        Member("春野一郎", affiliation="北大", keywords=["手話", "翻訳"]),
        Member("夏川二郎", affiliation="北大", position="学生会員"),
        Member("冬木四郎", affiliation="架空大学"),
    ]


def test_a_roster_as_typed(tmp_path):
    header = ("姓", "名", "所属", "E-mail", "専門分野", "除外", "利益相反", "上限")
    rows = [
        ("春野", "一郎", "北大", "ｈａｒｕ＠u.example", "手話、翻訳", "○", "夏川二郎；東大", "２件"),
        ("春野", "一郎", "東大", "-", "", "", "なし", 0),
    ]
    write_table(tmp_path / "r.xlsx", [("会員名簿",), header, *rows])
    assert read_members(tmp_path / "r.xlsx") == [
        Member(
            "春野 一郎", "", "北大", "", "haru@u.example", ["手話", "翻訳"], True, ["夏川二郎", "東大"], 2
        ),
        Member("春野 一郎", affiliation="東大", max_load=0),
    ]


def numbered(path):
    return read_submissions(path, numbered=True)


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_members, "氏名,メール\n春野一郎,haru", "line 2: 'haru' is not one e-mail"),
        (read_members, "氏名,除外\n春野一郎,×", "not yes or no"),
        (read_members, "氏名,上限\n春野一郎,-1", "not a whole number"),
        (read_members, "氏名\n春野一郎\n春野 一郎", "line 3: 春野 一郎 repeats line 2"),
        (read_members, "氏名,メール\n春野一郎,a@u.example\n夏川二郎,A@u.example", "repeats line 2"),
        (read_members, "氏名,上限\n合計,5", "from 1 to"),
        (read_members, "春野一郎,北大", "headed name or 氏名"),
        (read_paper_list, "題目\n手話", "has an author under authors or 著者"),
        (read_paper_list, "題目,著者\n手話,", "none of the papers has an author"),
        (read_paper_list, "題目,著者,年\n手話,春野一郎,24", "not a year"),
        (read_paper_list, "題目,著者,年\n手話,春野一郎,令和六年", "not a year"),
        (numbered, "題目\n手話", "no column is headed id"),
        (numbered, "番号,題目\n1,手話\n００１,翻訳", "two submissions have the number"),
        (numbered, "番号,題目\n1,手話\n2,", "line 3: no title"),
    ],
)
def test_refusals(tmp_path, read, content, cause):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    with pytest.raises(InputError, match=cause):
        read(tmp_path / "a.csv")


@given(st.lists(st.text(max_size=8), min_size=7, max_size=7))
def test_any_cells_give_a_named_member_or_a_message(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    write_table(
        path, [("name", "email", "excluded", "max_load", "conflicts", "keywords", "affiliation"), cells]
    )
    with suppress(InputError):
        assert all(member.name for member in read_members(path))
