import json
from dataclasses import asdict
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.filters import FILTER_NAMES, load_filter
from classifier.page import MAX_TAGS, MAX_TEXT_CHARACTERS, PageText, strip_html


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        pytest.param("<p>架空<b>大学</b></p>教授", ["架空大学", "教授"], id="inline"),
        pytest.param(
            "<table><tr><th>職名<td>教授<tr><td>学位</table>後", ["職名", "教授", "学位", "後"], id="cells"
        ),
        pytest.param("<dl><dt>所属</dt>架空大学<dd>理学部</dl>", ["所属", "架空大学", "理学部"], id="dl"),
        pytest.param("a<BR>b</br>c<Br/>d<P ALIGN=center>e", list("abcde"), id="old-html"),
        pytest.param("<ruby>山田<rp>(</rp><rt>やまだ</rt><rp>)</rp></ruby>花子", ["山田花子"], id="furigana"),
        pytest.param("a<script>'<p>'</script><style>p{}</style><!-- <p>c -->b", ["ab"], id="unseen"),
        pytest.param("<p> 山田\u3000花子&nbsp;\n 教授 </p>", ["山田 花子 教授"], id="spaces"),
        pytest.param("<pre>2001 卒業\n2003 修了</pre>", ["2001 卒業", "2003 修了"], id="pre"),
        pytest.param("<p>前\0後</p><p>次", ["前後", "次"], id="nul"),
        pytest.param("a<title>t</title>b", ["ab"], id="title-in-body"),
        pytest.param("<frameset><frame src=a></frameset>", [""], id="frames"),
    ],
)
def test_lines(html, lines):
    assert strip_html(html).text.split("\n") == lines


def test_zones():
    page = strip_html(
        """<svg><title>icon</title></svg><title> 山田\n花子 </title>
        <nav><a href=a>略歴</a><div class="x menu">内</div>外</nav>
        <h1>山田<br>花子</h1><h2></h2><h2>略歴</h2><p><a href=b>論文</a><p><a href=c>架空大学</a> 教授
        <footer>©</footer>"""
    )
    assert page == PageText(
        title="山田 花子",
        headings=["山田 花子", "略歴"],
        text="略歴\n内\n外\n山田\n花子\n略歴\n論文\n架空大学 教授\n©",
        main="山田\n花子\n略歴\n論文\n架空大学 教授",
        link_lines=[3],
    )


def test_an_unclosed_menu_does_not_hide_the_page():
    assert strip_html("<div id=menu>目次<p>本文").main == "目次\n本文"


HOSTILE = {
    "one-line": "あ" * 1_000_000,
    "hyphens": "a-" * 500_000,
    "nesting": "<ul><li>" * 300_000,
    "attributes": "<a " + " ".join(f"a{number}=1" for number in range(300_000)) + ">",
    "reopened-styling": "<p>" + "".join(f"<b id={number}>" for number in range(5_000)) + "<p>x" * 5_000,
    "surrogate": "\ud800\0あ",
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_page_is_cut_and_scored(kind):
    page = strip_html("<p>略歴</p>" + HOSTILE[kind])
    assert page.text.startswith("略歴")
    assert len(page.text) <= MAX_TEXT_CHARACTERS
    for chosen in map(load_filter, FILTER_NAMES):
        assert "略歴" in [item.word for item in chosen.explain(chosen.tokenize(page))]


def test_reading_stops_at_the_cap_on_tags():
    assert strip_html("<p>x" * (MAX_TAGS + 5)).text.count("x") == MAX_TAGS


TAGS = ["p", "nav", "h1", "a", "table", "td", "pre", "title", "svg", "b", "div class=menu", "select", "body"]
SOUP = st.lists(
    st.sampled_from([f"<{tag}>" for tag in TAGS] + [f"</{tag}>" for tag in TAGS] + ["\0(", "&#0;", "教授"])
    | st.text(max_size=5),
    max_size=40,
).map("".join)


@given(SOUP)
def test_any_soup_gives_tidy_lines_that_survive_json(html):
    page = strip_html(html)
    lines, main = page.text.split("\n"), page.main.split("\n")
    assert all(line == " ".join(line.split()) and "\0" not in line for line in lines)
    assert set(main) <= set(lines)
    assert all(number < len(main) for number in page.link_lines)
    assert PageText(**json.loads(json.dumps(asdict(page)))) == page


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1))
def test_no_text_is_lost(paragraphs):
    assert strip_html("".join(f"<p>{escape(text)}</p>" for text in paragraphs)).text == "\n".join(paragraphs)
