"""Identity, the choice of a page, and the links to read. Every page and person here is fictional."""

from dataclasses import replace

import pytest

from classifier.page import strip_html
from researcher_crawler.people.choice import THEIRS, Candidate, choose, is_sure
from researcher_crawler.people.facts import read_facts
from researcher_crawler.people.identity import judge_identity
from researcher_crawler.people.leads import links_to_follow, order_links
from researcher_crawler.people.records import Link, Person

YAMADA = Person(
    "山田 太郎", "Taro Yamada", ("京大",), {"researchmap": "fictional_taro"}, ("鈴木 花子",), ("画像", "認識")
)
NAME_ONLY = Person("山田太郎")
AT_KYOTO = "<h1>山田 太郎</h1><p>京都大学 教授"
AT_KYUSHU = "<h1>山田 太郎</h1><p>九州大学 教授"
MOVED = f"{AT_KYUSHU}<h2>職歴</h2><p>京都大学 助教"
OLD = f"{AT_KYOTO}<p>Last modified: 2003"


def candidate(html, url="https://a.example/", person=YAMADA, probability=0.99, log_odds=4.6):
    page = strip_html(html)
    facts = read_facts(page, html, url)
    return Candidate(url, probability, log_odds, judge_identity(person, page, facts, url), facts)


@pytest.mark.parametrize(
    ("person", "html", "is_theirs"),
    [
        pytest.param(YAMADA, AT_KYOTO, True, id="short-institution"),
        pytest.param(YAMADA, "<h1>YAMADA Tarō</h1><p>Professor, Kyoto University", True, id="english"),
        pytest.param(YAMADA, MOVED, True, id="moved"),
        pytest.param(YAMADA, f"{AT_KYUSHU}<h2>論文</h2><p>鈴木花子: 画像認識", True, id="moved-with-team"),
        pytest.param(NAME_ONLY, AT_KYUSHU, True, id="no-affiliation-known"),
        pytest.param(Person("高橋一郎"), "<h1>髙橋 一郎</h1>", True, id="variant-kanji"),
        pytest.param(Person("Taro Yamada", "", ("Kyoto University",)), AT_KYOTO, True, id="romanised-author"),
        pytest.param(YAMADA, AT_KYUSHU, False, id="namesake"),
        pytest.param(
            YAMADA, f"{AT_KYOTO}<a href='https://researchmap.jp/other'>researchmap</a>", False, id="other-id"
        ),
        pytest.param(YAMADA, "<h1>山田 太朗 (Taro Yamada)</h1><p>京都大学 教授", False, id="other-kanji"),
        pytest.param(NAME_ONLY, "<h1>Taro Yamada</h1><p>Professor", False, id="only-a-sound"),
        pytest.param(
            Person("林 健"), "<title>小林 健太郎</title><p>京都大学 教授", False, id="inside-a-name"
        ),
        pytest.param(
            YAMADA,
            "<h1>佐藤 次郎</h1><p>京都大学 博士課程<p>指導教員: 山田 太郎<p>鈴木 花子 画像認識",
            False,
            id="student",
        ),
        pytest.param(
            YAMADA,
            "<title>山田太郎研究室</title><h1>Jiro Sato</h1><p>京都大学 博士課程",
            False,
            id="lab-member",
        ),
        pytest.param(
            YAMADA,
            "<title>山田 太郎 研究室</title><h1>佐藤 次郎</h1><p>京都大学 博士課程",
            False,
            id="lab-title",
        ),
        pytest.param(
            YAMADA, "<h1>Jiro Yamada</h1><p>Kyoto University<p>共同研究者: 山田 太郎", False, id="relative"
        ),
        pytest.param(
            YAMADA, "<h1>講演会</h1><p>京都大学 教授<p>共同研究者: 山田 太郎", False, id="mentioned"
        ),
    ],
)
def test_identity(person, html, is_theirs):
    identity = candidate(html, person=person).identity
    assert (identity.probability >= THEIRS) is is_theirs, identity.reasons


def test_their_id_in_the_address_outweighs_a_changed_name():
    page = candidate("<h1>佐藤 太郎</h1><p>九州大学 教授", "https://researchmap.jp/fictional_taro")
    assert page.identity.probability >= THEIRS
    assert "the address has their id" in page.identity.reasons


@pytest.mark.parametrize(
    ("pages", "status", "shown"),
    [
        pytest.param({}, "not_found", None, id="nothing"),
        pytest.param({"a": "<h1>佐藤 次郎</h1><p>京都大学 教授"}, "not_found", None, id="stranger"),
        pytest.param({"a": AT_KYUSHU}, "unsure", "a", id="perhaps-a-namesake"),
        pytest.param({"a": AT_KYUSHU, "b": AT_KYOTO}, "found", "b", id="not-the-namesake"),
        pytest.param({"a": OLD, "b": MOVED}, "found", "b", id="current-over-old"),
        pytest.param({"a.example/publications.html#": AT_KYOTO}, "unsure", "a", id="side-page"),
    ],
)
def test_choice(pages, status, shown):
    choice = choose(
        YAMADA, [candidate(html, f"https://{host}.example/") for host, html in pages.items()], 0.5
    )
    page = choice.best if status == "found" else choice.doubtful
    assert (choice.status, page and page.url[8], len(choice.ranked)) == (status, shown, len(pages))


def test_two_of_a_name_with_nothing_to_choose_between_them():
    pages = [candidate(AT_KYOTO, person=NAME_ONLY), candidate(AT_KYUSHU, "https://b.example/", NAME_ONLY)]
    assert choose(NAME_ONLY, pages[:1], 0.5).status == "found"
    assert not is_sure(NAME_ONLY, pages[:1], 0.5)
    assert choose(NAME_ONLY, pages, 0.5).status == "unsure"


def test_saturated_scores_do_not_outweigh_identity():
    pages = [
        candidate(AT_KYUSHU, probability=1, log_odds=200),
        candidate(AT_KYOTO, probability=1, log_odds=40),
    ]
    assert choose(YAMADA, pages, 0.9).best is pages[1]


def test_sure_only_of_a_current_clear_profile():
    assert is_sure(YAMADA, [candidate(AT_KYOTO)], 0.5)
    assert not is_sure(YAMADA, [candidate(OLD)], 0.5)
    assert not is_sure(YAMADA, [replace(candidate(AT_KYOTO), probability=0.6)], 0.5)


def test_links_are_ordered_and_hopeless_ones_dropped():
    wanted = [
        Link("https://researchmap.jp/fictional_taro"),
        Link("https://a.example/profile.html", "山田 太郎 - 京都大学", "教授"),
        Link("https://a.example/papers.html", "山田 太郎の論文"),
        Link("https://b.example/members.html", "メンバー", "教授 山田 太郎"),
    ]
    hopeless = [
        Link("https://researchmap.jp/other", "山田 太郎"),
        Link("https://www.amazon.co.jp/a", "山田 太郎"),
        Link("https://c.example/a.html", "佐藤 次郎", "共同研究者: 山田 太郎"),
        Link("https://c.example/b.html", "シンポジウム", "山田 太郎"),
        Link("https://[broken", "山田 太郎"),
    ]
    assert order_links(YAMADA, hopeless + wanted[::-1]) == wanted


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<title>メンバー</title><p>山田 太郎<p>佐藤 次郎", ["/taro"]),
        ("<title>山田太郎のホームページ</title>", ["/me", "/taro"]),
        ("<title>山田研究室</title>", ["/me", "/taro"]),
        ("<title>佐藤次郎のホームページ</title>", []),
    ],
)
def test_links_to_follow(html, expected):
    labels = {"/jiro": "佐藤 次郎", "/taro": "山田 太郎 教授", "/me#top": "プロフィール", "/#cv": "CV"}
    links = [Link(f"https://a.example{path}", label) for path, label in labels.items()]
    followed = links_to_follow(YAMADA, strip_html(html), "https://a.example/", 0.1, lambda: links)
    assert [link.url.removeprefix("https://a.example") for link in followed] == expected


@pytest.mark.parametrize(("folder", "status"), [("~taro", "found"), ("~jiro", "unsure")])
def test_a_nameless_cv_belongs_to_the_top_page_beside_it(folder, status):
    top = candidate(AT_KYOTO, "https://a.example/~taro/", probability=0.1)
    cv = candidate("<h1>略歴</h1><p>2020年 - 京都大学 教授", f"https://a.example/{folder}/cv.html")
    choice = choose(YAMADA, [top, cv], 0.5)
    assert (choice.status, choice.best) == (status, cv if status == "found" else None)


@pytest.mark.parametrize(
    ("html", "probability", "threshold", "status"),
    [
        pytest.param(AT_KYOTO, 0.3, 0.5, "found", id="name-institution-and-post"),
        pytest.param("<h1>山田 太郎</h1><p>京都大学", 0.3, 0.5, "unsure", id="no-post"),
        pytest.param(AT_KYOTO, 0.15, 0.5, "unsure", id="too-doubtful"),
        pytest.param(AT_KYOTO, 0.8, 0.9, "unsure", id="a-strict-threshold-holds"),
    ],
)
def test_facts_bear_out_a_page_that_the_filter_doubts(html, probability, threshold, status):
    assert choose(YAMADA, [candidate(html, probability=probability)], threshold).status == status


@pytest.mark.parametrize(("name", "is_followed"), [("Taro Yamada", True), ("Jiro Sato", False)])
def test_their_english_profile_leads_to_its_japanese_version(name, is_followed):
    page = strip_html(f"<title>Curriculum Vitae</title><p>{name}<p>Professor, Kyoto University")
    links = [Link("https://a.example/ja.html", "[日本語]"), Link("https://b.example/", "Japanese")]
    followed = links_to_follow(NAME_ONLY, page, "https://a.example/", 0.99, lambda: links)
    assert followed == links[:is_followed]


def test_a_page_with_no_name_on_it_is_its_authors():
    html = '<meta name=author content="山田 太郎"><h2>略歴</h2><p>2020年 - 京都大学 教授'
    assert candidate(html).facts.name == "山田 太郎"
    assert candidate(f"{html}<h1>佐藤 次郎</h1>").facts.name == "佐藤 次郎"
