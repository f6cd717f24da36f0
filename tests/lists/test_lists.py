"""Keyword and name lists as people save them. Everybody here is fictional."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.errors import InputError
from researcher_crawler.exports.files import replacing
from researcher_crawler.exports.sheets import write_table
from researcher_crawler.files import read_text
from researcher_crawler.library.lists import read_keywords, read_people, split_keywords
from researcher_crawler.library.tables import read_table

KEYWORDS = ["画像認識", "深層学習 医療", "3D CG"]


def saved(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "一覧.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "画像認識\n深層学習 医療\n3D CG",
        "キーワード\r\n\r\n画像認識\r\n,\r\n深層学習　医療\r\n３Ｄ ＣＧ\r\n画像認識\r\n",
        "画像認識、深層学習 医療，3D CG",
        "Keywords\n画像認識,深層学習 医療\n3D CG",
        "Keywords,\n画像認識,深層学習 医療\n3D CG,",
        "# comment, with a comma\n画像認識\r深層学習 医療\r3D CG",
        "2027年度 特集号\n\nNo.\tキーワード\t備考\n1\t画像認識\t急ぎ\n2\t深層学習 医療\t\n3\t3D CG\t",
        'sep=;\nkeyword;note\n画像認識;"a, b"\n深層学習 医療;\n3D CG;',
        "1,画像認識\n2,深層学習 医療\n3,3D CG",
    ],
)
def test_keyword_lists(tmp_path, text, encoding):
    assert read_keywords(saved(tmp_path, text, encoding)) == KEYWORDS


def test_unseen_characters_and_rules_are_dropped(tmp_path):
    assert read_keywords(saved(tmp_path, "画像\u200b認識\n----\n深層学習 医療\0\n\ufeff3D CG")) == KEYWORDS
    assert read_people(saved(tmp_path, "氏名\n\u202a青葉 千尋\u202c"))[0].name == "青葉 千尋"


@pytest.mark.parametrize(
    ("piece", "times", "limit"),
    [
        ("\n", 2_000_001, "2,000,000 lines"),
        (",", 1_000_001, "1,000,000 characters"),
        ("語\n", 500_001, "500,000 rows"),
    ],
)
def test_a_table_past_a_limit_is_refused(tmp_path, piece, times, limit):
    with pytest.raises(InputError, match=f"the limit of {limit}"):
        read_keywords(saved(tmp_path, piece * times))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
@pytest.mark.parametrize("word", ["癌", "AI", "免疫", "ロボット", "髙分子", "ﾛﾎﾞｯﾄ", "量子計算\r\n", "がん"])
def test_a_one_word_file_is_not_misread(tmp_path, word, encoding):
    assert read_text(saved(tmp_path, word, encoding)) == word


def test_a_workbook_with_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["表紙"])
    sheet = book.create_sheet()
    for row in [["特集号"], [], [None, "キーワード"], *([None, keyword] for keyword in KEYWORDS)]:
        sheet.append(row)
    book.save(path := tmp_path / "list.XLSX")
    assert read_keywords(path) == KEYWORDS


@pytest.mark.parametrize(
    "text",
    [
        "氏名,所属\n青葉 千尋,北架空大学\n髙嶺 宗介,",
        "名簿\n\n所属機関\t備考\t氏　名\n北架空大学\tx\t青葉　千尋\n\t\t髙嶺 宗介",
        "姓,名,所属\n青葉,千尋,北架空大学\n髙嶺,宗介,",
        "青葉 千尋、北架空大学\n髙嶺 宗介\n高嶺宗介",
    ],
)
def test_name_lists(tmp_path, text):
    people = read_people(saved(tmp_path, text, "cp932"))
    assert [(each.name, each.affiliations) for each in people] == [
        ("青葉 千尋", ("北架空大学",)),
        ("髙嶺 宗介", ()),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no names"),
        ("青葉, 千尋", "line 1: cannot tell"),
        ("氏名,所属\n,北架空大学", "line 2: no name"),
        ("氏名,所属\n青葉, 千尋,北架空大学", "line 2: more cells than the header"),
        ("氏名,名前\n青葉,千尋", "both mean name"),
        ('氏名,所属\n"青葉 千尋,北架空大学\n髙嶺 宗介,\n', "line 2: a quotation mark is never closed"),
    ],
)
def test_ambiguous_name_lists(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_people(saved(tmp_path, text))


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_formulas_are_written_as_text_and_read_back(tmp_path, name):
    cells = ["=1+1", "+81", "-x", "@SUM(A1)", "𠮷田"]
    write_table(path := tmp_path / name, [["name"], *([cell] for cell in cells)])
    assert [row["name"] for row in read_table(path, {"name": ()}, ["name"])] == cells
    if name == "t.csv":
        assert path.read_text("utf-8").split() == ["\ufeffname", "'=1+1", "'+81", "'-x", "'@SUM(A1)", "𠮷田"]
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "feed.csv").write_text("old")
    with pytest.raises(InputError, match="No space"), replacing(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("feed.csv", "old")]


@given(st.text("画像aＡ 　、,，\n;"))
def test_split_keywords_survive_being_joined(text):
    keywords = split_keywords(text)
    assert split_keywords("、".join(keywords)) == keywords
