"""Every page and person here is fictional."""

import json
from dataclasses import asdict
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.page import strip_html
from researcher_crawler.people.facts import read_facts


def facts_of(html, url=""):
    return read_facts(strip_html(html), html, url)


def lines(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def table(**cells):
    return f"<table>{''.join(f'<tr><th>{label}<td>{value}' for label, value in cells.items())}</table>"


PAGES = {
    "staff-database": (
        "<title>研究者詳細 - 架空大学 研究者総覧</title><h1>架空大学 研究者総覧</h1>"
        + table(
            氏名="山田　太郎（ヤマダ　タロウ）<br>YAMADA Taro",
            所属="文学部 史学科",
            職名="准教授",
            研究分野="日本近世史、村落史",
        )
        + "<h2>経歴</h2>"
        + lines("2010年4月 - 2015年3月 京都大学 助教"),
        {
            "name": "山田 太郎",
            "latin_name": "YAMADA Taro",
            "reading": "ヤマダ タロウ",
            "affiliation": "架空大学",
            "position": "准教授",
            "interests": ["日本近世史", "村落史"],
        },
    ),
    "kaken": (
        "<title>KAKEN — 研究者をさがす | 山田 太郎 (00000001)</title><h1>山田 太郎 YAMADA Taro</h1>"
        "<table><tr><th>研究者番号<td>00000001<tr><th>所属 (現在)<td>2026年度: 架空大学, 医学部, 教授"
        "<tr><th>所属 (過去の研究課題情報に基づく)"
        "<td>2015年度 – 2020年度: 京都大学, 医学研究科, 講師</table>",
        {"name": "山田 太郎", "affiliation": "架空大学", "position": "教授", "ids": {"kaken": "00000001"}},
    ),
    "wikipedia": (
        "<title>山田太郎 (歴史学者) - Wikipedia</title><h1>山田太郎 (歴史学者)</h1>"
        + table(生誕="1950年", 出身校="京都大学", 研究機関="九州大学")
        + lines("山田 太郎（やまだ たろう、1950年 - ）は、歴史学者。架空大学名誉教授。専門は中世史。"),
        {
            "name": "山田太郎",
            "reading": "やまだ たろう",
            "affiliation": "架空大学",
            "position": "名誉教授",
            "is_emeritus": True,
            "interests": ["中世史"],
        },
    ),
    "hospital": (
        "<title>スタッフ紹介 | 架空市民病院 循環器内科</title><h1>スタッフ紹介</h1>"
        "<h2>部長　鈴木 花子（すずき はなこ）</h2>"
        + table(専門="不整脈、心不全", 略歴="平成10年 京都大学医学部卒業"),
        {
            "name": "鈴木 花子",
            "affiliation": "架空市民病院",
            "position": "部長",
            "interests": ["不整脈", "心不全"],
        },
    ),
    "career-oldest-first": (
        "<h1>髙橋 一郎</h1><h2>職歴</h2>"
        + lines(
            "平成20年4月～平成25年3月 京都大学 助教",
            "平成25年4月 架空大学 講師",
            "令和2年4月 同 教授",
            "2021年～ 九州大学 非常勤講師",
        ),
        {"name": "髙橋 一郎", "affiliation": "架空大学", "position": "教授"},
    ),
    "prose": (
        "<title>著者紹介</title><h1>山田太郎</h1>"
        + lines("1970年生まれ。京都大学助手、九州大学准教授を経て、現在、架空大学教授。"),
        {"name": "山田太郎", "affiliation": "架空大学", "position": "教授"},
    ),
    "student": (
        "<title>山田太郎研究室</title><h1>佐藤 次郎</h1>"
        + lines("指導教員: 山田 太郎 教授", "架空大学 博士後期課程2年"),
        {"name": "佐藤 次郎", "position": "博士後期課程2年", "is_student": True},
    ),
    "english": (
        "<title>Jane Example's Homepage</title>"
        + lines(
            "I received my Ph.D. from Kyoto University. "
            "I am an Associate Professor at the University of Exampleton.",
            "Research interests: graph theory, algorithms",
        ),
        {
            "name": "Jane Example",
            "affiliation": "University of Exampleton",
            "position": "Associate Professor",
            "interests": ["graph theory", "algorithms"],
        },
    ),
    "moved": ("<h1>山田 太郎</h1>" + lines("このページは移転しました"), {"is_outdated": True}),
    "stale": (
        "<h1>山田 太郎</h1>" + lines("2003年 論文", "最終更新: 2005年4月1日"),
        {"is_outdated": True, "last_year": 2005},
    ),
    "fresh": (
        "<h1>山田 太郎</h1>" + lines("2001年", "2003年", f"{datetime.now(UTC).year}年"),
        {"is_outdated": False},
    ),
    "contact-is-no-interest": (
        "<h1>山田 太郎</h1><h2>研究分野</h2>"
        + lines("画像認識", "taro@example.jp", "075-000-0000", "taro [at] example.jp"),
        {"interests": ["画像認識"]},
    ),
    "only-own-ids": (
        "<h1>山田 太郎</h1><a href='https://researchmap.jp/fictional_taro/'>researchmap</a>"
        "<a href='https://orcid.org/0000-0000-0000-0001'>A</a>"
        "<a href='https://orcid.org/0000-0000-0000-0002'>B</a>",
        {"ids": {"researchmap": "fictional_taro"}},
    ),
    "a-coauthors-id": (
        "<h1>山田 太郎</h1>共著者: <a href='https://researchmap.jp/fictional_hanako'>鈴木 花子</a>",
        {"ids": {}},
    ),
    "researchmap": (
        "<h1 class='rm-researcher-name'>山田 太郎</h1>"
        "<div class='rm-ruby'>ヤマダ タロウ&nbsp;(Taro Yamada)</div>"
        "<dl class='rm-cv-basic-dl'><dt>所属<dd><a>架空大学</a> 文学部 教授"
        "<dt><dd><a>京都大学</a> 客員教授</dl>"
        "<ul class='rm-cv-research-interests'><li><a class='rm-cv-list-title'>方言</a></ul>",
        {
            "name": "山田 太郎",
            "latin_name": "Taro Yamada",
            "reading": "ヤマダ タロウ",
            "affiliation": "架空大学",
            "position": "教授",
            "interests": ["方言"],
        },
    ),
}


@pytest.mark.parametrize(("html", "expected"), PAGES.values(), ids=PAGES)
def test_facts(html, expected):
    facts = asdict(facts_of(html))
    assert {fact: facts[fact] for fact in expected} == expected


def test_the_recorded_researchmap_page(shared):
    html = (shared / "sources/recorded/researchmap/profile-page-2025.html").read_text("utf-8")
    facts = facts_of(html)
    assert strip_html(html).title.startswith(f"{facts.name} ({facts.latin_name})")
    assert (facts.affiliation[:4], facts.position, len(facts.interests)) == ("株式会社", "代表", 10)
    assert facts.reading
    assert set(facts.ids) == {"researchmap", "orcid", "kaken"}


PIECES = "<p>|<h1>|<title>|氏名|所属|:|山田|太郎|架空大学|教授|2020年|-|現在|同|専門|Taro |Yamada|(|)| |\0"


@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=40).map("".join))
def test_any_page_gives_plain_values(html):
    facts = asdict(facts_of(html))
    assert json.loads(json.dumps(facts)) == facts


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("架空大学 佐藤研究室（佐藤次郎 教授） D2", "D2"),
        ("架空大学 博士課程 (2099年3月修了予定)", "博士課程"),
        ("架空大学で助教をしています．京都大学出身です．", "助教"),
        ("架空大学 助教, 博士(工学), 学位は京都大学", "助教"),
        ("京都大学大学院修了，九州大学助教，2015年より架空大学准教授．", "准教授"),
        ("略歴|2010年 九州大学 准教授|2018年 架空大学 教授|2020年 架空学会 フェロー", "教授"),
        ("略歴|2005.4|-|2010.3|京都大学 助手|2010.4|-|現在|架空大学|教授", "教授"),
        ("職歴|H20.4 京都大学 助教|R2.4 架空大学 教授", "教授"),
        ("職歴|教授|架空大学|Apr 2017 – Present 神戸市|助教|京都大学|Jun 2013 – Mar 2017 京都市", "教授"),
        ("職歴|2010年 架空大学 講師|2015年 同 准教授", "准教授"),
        ("論文|講義|架空大学 教授", "教授"),
        ("職名|主査|所属|架空電機", "主査"),
        ("Ph.D. (Kyoto University)|Assoc. Prof., Dept. of Physics, Example Univ.", "Assoc. Prof."),
        ("I am a lecturer at Example University, where I was a student.", "lecturer"),
        ("I received my PhD from Kyoto University, and I am a lecturer at Example University.", "lecturer"),
        (
            "I am a research scientist at Example AI. Before that I was at Kyoto University.",
            "research scientist",
        ),
    ],
)
def test_the_present_post_in_many_layouts(text, position):
    facts = facts_of(f"<title>山田 太郎</title>{lines(*text.split('|'))}")
    assert facts.affiliation.startswith(("架空", "Example"))
    assert facts.position == position
