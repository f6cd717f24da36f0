from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from researcher_crawler.people import institutions
from researcher_crawler.people.domains import institution_of_mail, institution_of_site
from researcher_crawler.people.institutions import (
    different_institutions,
    institution_key,
    institutions_in,
    is_named_in,
    same_institution,
)
from researcher_crawler.people.names import fold


@pytest.mark.parametrize(
    "names",
    [
        ["東京工業大学", "東工大", "東京科学大学", "Tokyo Institute of Technology", "東京医科歯科大学病院"],
        [
            "東京大学",
            "東大院工",
            "東京大学 生産技術研究所",
            "Dept. of Physics, The Univ. of Tokyo",
            "UNIVERSITY OF TOKYO",
        ],
        [
            "京都大学",
            "国立大学法人京都大学大学院情報学研究科",
            "京大・理",
            "Graduate School of Medicine, Kyoto University",
        ],
        ["東京都立大学", "首都大学東京", "Tokyo Metropolitan University"],
        ["産総研", "国立研究開発法人産業技術総合研究所 人工知能研究センター", "ＡＩＳＴ"],
        ["NTT", "日本電信電話株式会社", "NTTコミュニケーション科学基礎研究所", "NTT Corporation"],
        ["架空大学", "架空大", "架空大学大学院 文学研究科"],
        ["架空工業高等専門学校", "架空高専"],
        ["株式会社カクウ", "カクウ株式会社 中央研究所", "（株）カクウ"],
        ["Example University", "Example Univ.", "School of Law, Example University"],
    ],
)
def test_one_institution(names):
    assert len({institution_key(name) for name in names} - {""}) == 1
    assert all(same_institution(names[0], name) for name in names)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("京都大学", "東京都立大学"),
        ("東京大学", "京大"),
        ("九州大学", "南九州大学"),
        ("京都大学", "南京大学"),
        ("東京大学", "東大阪大学"),
        ("大阪大学", "大阪公立大学"),
        ("Tokyo University of Science", "University of Tokyo"),
        ("Kyoto University", "Kyoto University of the Arts"),
        ("静岡大学", "University of Shizuoka"),
        ("NTT", "NTTドコモ"),
    ],
)
def test_two_institutions(a, b):
    assert different_institutions(a, b)
    assert not same_institution(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [("目白大学", "Mejiro University"), ("久留米高専", "National Institute of Technology, Kurume College")],
)
def test_names_outside_the_table_meet_by_sound(a, b):
    assert same_institution(a, b)


@pytest.mark.parametrize(
    "text", ["", "工学部", "情報学研究科", "数学専攻", "無所属", "Department of Physics"]
)
def test_no_institution(text):
    assert not same_institution("京都大学", text)
    assert not same_institution(text, "京都大学")
    assert institution_key(text) == ""
    assert not same_institution(text, text)
    assert not different_institutions(text, "京都大学")


def test_an_unknown_name_is_only_itself():
    assert same_institution("架空電機", "架空電機株式会社 研究部")
    assert not same_institution("京都大学", "架空電機ホールディングス")


def test_several_institutions():
    assert institutions_in("東大／JST さきがけ, 理研AIP") == ["東京大学", "科学技術振興機構", "理化学研究所"]


@pytest.mark.parametrize(
    ("place", "text", "expected"),
    [
        ("京大", "2010年 京都大学 助教", True),
        ("京大", "2010年 東京大学 助教", False),
        ("東京大学", "Tokyo University of Science", False),
        ("東京科学大学", "Ph.D., Tokyo Institute of Technology", True),
        ("NII", "Niigata", False),
    ],
)
def test_named_in_a_page(place, text, expected):
    assert is_named_in(place, fold(text)) is expected


def test_every_name_in_the_table_leads_to_its_own_line():
    lines = Path(institutions.__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    rows = [line.split("|") for line in lines if line and not line.startswith("#")]
    assert [name for row in rows for name in row if institution_key(name) != row[0]] == []


@given(
    st.lists(st.sampled_from([*"東京大学院研 ,(株)\0", "株式会社", "Univ", " of ", "Tokyo", "高専"])).map(
        "".join
    )
)
def test_an_institution_is_the_same_as_itself(text):
    assert same_institution(text, text) or not institution_key(text)


@pytest.mark.parametrize(
    ("host", "institution"),
    [
        ("lab.u-tokyo.ac.jp", "東京大学"),
        ("www.shizuoka.ac.jp", "静岡大学"),
        ("lab.hokudai.ac.jp", "北海道大学"),
        ("staff.aist.go.jp", "産業技術総合研究所"),
        ("lab.riken.jp", "理化学研究所"),
        ("www.u-shizuoka-ken.ac.jp", ""),
        ("kaken.nii.ac.jp", ""),
        ("jglobal.jst.go.jp", ""),
        ("kyoto-u.ac.jp.example", ""),
    ],
)
def test_the_institution_of_a_site(host, institution):
    assert institution_of_site(f"https://{host}/") == institution


def test_mail_addresses_give_an_institution_only_if_they_agree():
    assert institution_of_mail("fictional (at) math.kyoto-u.ac.jp") == "京都大学"
    assert institution_of_mail("fictional@kyoto-u.ac.jp, fictional@osaka-u.ac.jp") == ""
