"""Every person here is fictional."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from researcher_crawler.people.names import (
    is_japanese_name,
    is_person,
    name_key,
    normalise,
    same_name,
    split_names,
)
from researcher_crawler.people.naming import names_person
from researcher_crawler.people.records import Person

NAME_LIKE = st.text("山田太郎髙邊やまダタ ,・、()　ｱﾞＡ\u3099\0\ud800aoTY.'-…1") | st.text()


@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        (["山田 太郎", "山田　太郎", "山田, 太郎", "山田太郎", "山田，太郎"], "山田太郎"),
        (["髙橋 一郎", "高橋一郎"], "高橋一郎"),
        (["渡邊 花子", "渡邉花子", "渡辺 花子", "渡辺\U000e0101花子"], "渡辺花子"),
        (["𠮷田花子", "吉田 花子"], "吉田花子"),
        (["Taro YAMADA", "Ｔａｒｏ　Ｙａｍａｄａ"], "taroyamada"),
    ],
)
def test_spellings_share_a_key(spellings, key):
    assert {name_key(name) for name in spellings} == {key}


@pytest.mark.parametrize(
    "name", ["勅使河原花子", "やまもと学", "林 健", "服部 花子", "花子 長谷部", "ジョン・スミス", "T Yamada"]
)
def test_people(name):
    assert is_person(name)


@pytest.mark.parametrize(
    "name",
    [
        "架空学会編集部",
        "架空学会編集委員会",
        "架空県警察本部",
        "株式会社架空",
        "Example Study Group",
        "et al.",
        "他",
        "",
    ],
)
def test_not_people(name):
    assert not is_person(name)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("山田 太郎", True),
        ("やまもと学", True),
        ("Taro Yamada", True),
        ("SATOH Hanako", True),
        ("T Suzuki", True),
        ("Jane Example", False),
        ("Mario Rossi", False),
        ("Wei Wang", False),
        ("Maria Romano", False),
        ("Jane Doe", False),
        ("ヤマダ・タロウ", True),
        ("ヤマダタロウ", True),
        ("スミス ジョン", True),
        ("ジョン・スミス", False),
        ("ジョンスミス", False),
        ("J. スミス", False),
        ("マリア・ロッシ", False),
    ],
)
def test_japanese_names(name, expected):
    assert is_japanese_name(name) is expected


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("山田 太郎", "太郎 山田", True),
        ("山田太郎", "Taro Yamada", True),
        ("山田 太郎", "YAMADA, Tarou", True),
        ("山田 太郎", "やまだ たろう", True),
        ("山田太郎", "ヤマダタロウ", True),
        ("髙橋 一郎", "Itiro Takahasi", True),
        ("Shōji Ōno", "OHNO Syouzi", True),
        ("Jun'ichi Homma", "Honma Jun-ichi", True),
        ("Junichi Homma", "ほんま じゅんいち", True),
        ("Shinichiro Hattori", "ハットリ シンイチロウ", True),
        ("Kyoko Fujii", "フジイ キョウコ", True),
        ("Jane Q. Example", "Example, Jane", True),
        ("林 健", "小林 健太郎", False),
        ("山田 太郎", "山田 次郎", False),
        ("山田 太郎", "Hanako Yamada", False),
        ("Taro Yamada", "T. Yamada", False),
        ("伊藤 花子", "伊東 花子", False),
        ("", "", False),
    ],
)
def test_same_name(a, b, expected):
    assert same_name(a, b) is same_name(b, a) is expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("山田太郎， 鈴木花子…", ["山田太郎", "鈴木花子"]),
        ("山田, 太郎", ["山田, 太郎"]),
        ("山田, 太郎, 鈴木, 花子", ["山田, 太郎", "鈴木, 花子"]),
        ("林健, 森花子", ["林健", "森花子"]),
        ("山田 太郎、鈴木 花子 ほか", ["山田 太郎", "鈴木 花子"]),
        ("山田太郎・鈴木花子", ["山田太郎", "鈴木花子"]),
        ("山田太郎　鈴木花子", ["山田太郎", "鈴木花子"]),
        ("山田 太郎 鈴木 花子", ["山田 太郎", "鈴木 花子"]),
        ("勅使河原 花子", ["勅使河原 花子"]),
        ("ジョン・スミス；髙橋一郎", ["ジョン・スミス", "髙橋一郎"]),
        ("○山田太郎1（架空大, 架空研）, 鈴木花子2*", ["山田太郎", "鈴木花子"]),
        ("T Yamada, H Suzuki and J Example et al.", ["T Yamada", "H Suzuki", "J Example"]),
        ("Yamada, T., Suzuki, H.", ["Yamada, T.", "Suzuki, H."]),
        ("Yamada, Taro; Suzuki, Hanako", ["Yamada, Taro", "Suzuki, Hanako"]),
        (" , ", []),
    ],
)
def test_split_names(text, names):
    assert split_names(text) == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("小林 健太郎のページ", False),
        ("小林 健", False),
        ("林 健太", False),
        ("林　健のページ", True),
        ("架空大学教授林健氏", True),
        ("HAYASHI, Ken", True),
        ("Kentaro Kobayashi", False),
    ],
)
def test_a_name_in_running_text(text, expected):
    assert names_person(Person("林 健", "Ken Hayashi"), text) is expected


@given(NAME_LIKE)
def test_the_fast_normaliser_is_nfkc(text):
    assert normalise(text) == unicodedata.normalize("NFKC", text)


@given(NAME_LIKE, NAME_LIKE)
def test_matching_is_symmetric(a, b):
    assert same_name(a, b) == same_name(b, a)


@given(NAME_LIKE)
def test_splitting_gives_only_trimmed_names(text):
    assert all(name_key(name) and name == name.strip() for name in split_names(text))
