"""Small synthetic replies of kinds that have broken other tools. The people are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from researcher_crawler.people.records import Author, Person
from researcher_crawler.sources.base import Busy, Call, Query, Refused, Reply, SourceError
from researcher_crawler.sources.byline import Byline, parse_byline
from researcher_crawler.sources.choice import known_sources
from tests.sources import fakes


def source(name, **settings):
    return known_sources()[name]({"ROBOTSTXT_EXEMPT_HOSTS": "scholar.google.com", **settings}, "key")


def reply(fake):
    return Reply(fake.body.encode(), fake.status, fake.type)


def papers(name, fake, query=None, **settings):
    asked = source(name, **settings)
    return asked.parse_papers(reply(fake), asked.paper_calls(query or Query("words"))[0]).items


BOTH = ("山田太郎", "鈴木花子")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("山田太郎， 鈴木花子…\xa0- 架空学会誌, 2020 - example.jp", Byline(BOTH, "架空学会誌", 2020)),
        ("山田太郎， 鈴木花子 - 架空学会誌, 2020", Byline(BOTH, "架空学会誌", 2020)),
        ("山田太郎， 鈴木花子 -  - example.jp", Byline(BOTH)),
        ("山田太郎， 鈴木花子 - example.jp", Byline(BOTH)),
        ("山田太郎， 鈴木花子 - 架空学会誌", Byline(BOTH, "架空学会誌")),
        ("山田太郎，鈴木花子... - 2020 - 架空出版", Byline(BOTH, "", 2020)),
        ("林， 森 - 架空学会誌， 1999 - example.jp", Byline(("林", "森"), "架空学会誌", 1999)),
        (
            "…, T Yamada-Smith, H Suzuki…\xa0- Fiction - Part A\xa0…, 2020 - Press",
            Byline(("T Yamada-Smith", "H Suzuki"), "Fiction - Part A", 2020),
        ),
        ("T Yamada - Workshop 2019 - example.jp", Byline(("T Yamada",), "Workshop 2019")),
        ("架空学会誌, 2020 - example.jp", Byline((), "架空学会誌", 2020)),
        ("2020 - example.jp", Byline((), "", 2020)),
        ("example.jp", Byline()),
        ("山田 太郎", Byline(("山田 太郎",))),
        ("", Byline()),
    ],
)
def test_byline(text, expected):
    assert parse_byline(text) == expected


words = st.text("山田髙𠮷花子やまアーTYamdé'", min_size=1, max_size=6)
names = st.lists(words, min_size=1, max_size=2).flatmap(lambda w: st.sampled_from([" ".join(w), "-".join(w)]))
spaces = st.sampled_from([" ", "\xa0", "\n   ", "\u3000"])


@given(
    st.lists(names, min_size=1, max_size=6),
    st.sampled_from([", ", "， ", "，"]),
    st.tuples(st.sampled_from(["", "…, "]), st.sampled_from(["", "…"])),
    st.lists(names, max_size=2).map(" - ".join),
    st.none() | st.integers(1900, 2030),
    st.sampled_from(["example.jp", "Fictional Press"]),
    spaces,
)
def test_a_byline_gives_back_its_parts(authors, comma, omitted, venue, year, host, space):
    middle = ", ".join(str(part) for part in (venue, year) if part)
    text = f"{omitted[0]}{comma.join(authors)}{omitted[1]}{space}- {middle} -{space}{host}"
    assert parse_byline(text) == Byline(tuple(authors), venue, year)


@given(st.text() | st.text("山a -,，…\xa0.2019"))
def test_any_text_gives_clean_names(text):
    for name in parse_byline(text).names:
        assert name == " ".join(name.split()) != ""
        assert name in " ".join(text.split())
        assert not set(name) & set(",，…")


@pytest.mark.parametrize("label", ["被引用数: 12", "引用元 12", "Cited by 12"])
def test_citations_in_any_language(label):
    footer = f'<a href="/scholar?q=related">関連記事 3</a> <a href="/scholar?cites=1">{label}</a>'
    assert (
        papers("scholar", fakes.scholar_page([fakes.scholar_result("論文", footer=footer)]))[0].citations
        == 12
    )


def test_only_a_relative_link_gains_scholars_host():
    results = [
        fakes.scholar_result("論文", href)
        for href in ("https://example.ac.jp/a", "/citations?user=AAAAAAAAAAAJ")
    ]
    assert [paper.url for paper in papers("scholar", fakes.scholar_page(results))] == [
        "https://example.ac.jp/a",
        "https://scholar.google.com/citations?user=AAAAAAAAAAAJ",
    ]


def test_a_captcha_in_the_normal_page_is_a_block():
    with pytest.raises(Refused):
        papers("scholar", fakes.CAPTCHA)


def test_serpapi_gives_authors_without_a_profile_too():
    about = {
        "summary": "山田太郎， 鈴木花子 - 架空学会誌, 2020",
        "authors": [{"name": "鈴木花子", "author_id": "A" * 12}],
    }
    (paper,) = papers(
        "serpapi", fakes.as_json({"organic_results": [{"title": "論文", "publication_info": about}]})
    )
    assert paper.authors == (Author("山田太郎"), Author("鈴木花子", ids={"scholar": "A" * 12}))


def test_jstage_statuses():
    entry = fakes.jstage_entry(
        "<i>E. coli</i> &apos;の&apos; a<b の研究", "https://example.jp/", year="2019-2020"
    )
    (paper,) = papers("jstage", fakes.jstage_feed([entry], status="WARN_002"))
    assert (paper.title, paper.year) == ("E. coli 'の' a<b の研究", 2019)
    assert papers("jstage", fakes.jstage_feed(status="ERR_001")) == []
    with pytest.raises(Busy):
        papers("jstage", fakes.jstage_feed(status="ERR_003"))
    with pytest.raises(SourceError, match="ERR_012"):
        papers("jstage", fakes.jstage_feed(status="ERR_012"))


@pytest.mark.parametrize(
    ("japanese", "latin", "expected"),
    [
        (["山田 太郎"], ["Taro YAMADA"], [Author("山田 太郎", "Taro YAMADA")]),
        (["山田 太郎", "鈴木 花子"], ["Hanako SUZUKI"], [Author("山田 太郎"), Author("鈴木 花子")]),
        ([], ["Taro YAMADA"], [Author("Taro YAMADA", "Taro YAMADA")]),
    ],
)
def test_jstage_pairs_names_only_when_it_can(japanese, latin, expected):
    (paper,) = papers(
        "jstage", fakes.jstage_feed([fakes.jstage_entry("論文", "https://example.jp/", japanese, latin)])
    )
    assert list(paper.authors) == expected


@pytest.mark.parametrize(
    "tags", [("citation_author", "citation_author_institution"), ("authors", "authors_institutions")]
)
@pytest.mark.parametrize(
    ("order", "expected"),
    [
        pytest.param("山田 甲大学 乙大学 鈴木 丙大学", ["甲大学", "丙大学"], id="two-posts"),
        pytest.param("山田 鈴木 丙大学", ["", "丙大学"], id="one-has-none"),
        pytest.param("山田 鈴木 甲大学 丙大学", ["甲大学", "丙大学"], id="names-first"),
        pytest.param("山田 鈴木 佐藤 甲大学 丙大学", ["", "", ""], id="names-first-unequal"),
    ],
)
def test_jstage_affiliations(tags, order, expected):
    page = "".join(f'<meta name="{tags["大学" in word]}" content="{word}">' for word in order.split())
    authors = source("jstage").parse_details(reply(fakes.as_html(page)), Call("")).authors
    assert [author.affiliation for author in authors] == expected


@pytest.mark.parametrize(
    ("identifiers", "expected"),
    [
        ([("RESEARCHMAP", "https://researchmap.jp/fictional/")], {"researchmap": "fictional"}),
        (
            [("RESEARCHMAP", "fictional"), ("ORCID", fakes.ORCID)],
            {"researchmap": "fictional", "orcid": fakes.ORCID},
        ),
        (
            [("NRID", "9000000000001"), ("NRID", "1000000000001"), ("KAKEN_RESEARCHERS", "00000001")],
            {"kaken": "00000001"},
        ),
        ([("RESEARCHMAP", "one"), ("RESEARCHMAP", "namesake")], {}),
    ],
)
def test_cinii_ids(identifiers, expected):
    ids = [{"@type": kind, "@value": value} for kind, value in identifiers]
    record = {
        "@type": "Article",
        "creator": {"foaf:name": {"@value": "山田, 太郎, 1970-"}, "personIdentifier": ids},
    }
    authors = source("cinii").parse_details(reply(fakes.as_json(record)), Call("")).authors
    assert authors == (Author("山田 太郎", ids=expected),)


@pytest.mark.parametrize("value", ["..", "a/../b", "https://example.jp/a", "a b", "@example.jp", ""])
def test_a_malformed_id_makes_no_link(value):
    assert (
        source("ids").held_links(
            Person("山田 太郎", ids=dict.fromkeys(("researchmap", "kaken", "orcid"), value))
        )
        == []
    )


@pytest.mark.parametrize(
    ("settings", "query", "expected"),
    [
        ({}, Query("robot"), ["山田 太郎"]),
        ({"OPENALEX_COUNTRY": "de"}, Query("robot"), ["Jane Example"]),
        ({"OPENALEX_COUNTRY": "any"}, Query("robot"), ["山田 太郎", "Jane Example"]),
        ({}, Query("Taro Yamada", by_author=True), ["山田 太郎", "Jane Example"]),
    ],
)
def test_openalex_country(settings, query, expected):
    work = fakes.work("Robots", fakes.authorship("太郎 山田"), fakes.authorship("Jane Example", "DE"))
    work["abstract_inverted_index"] = {"walk": [2], "Robots": [0, 3], "that": [1]}
    (paper,) = papers("openalex", fakes.as_json({"meta": {"count": 1}, "results": [work]}), query, **settings)
    assert [author.name for author in paper.authors] == expected
    assert paper.abstract == "Robots that walk Robots"


def test_a_keyword_cannot_add_a_filter_at_openalex():
    (call,) = source("openalex").paper_calls(Query("robots,is_oa:true|x", (2020, None)))
    assert call.params["filter"].split(",") == [
        "title_and_abstract.search:robots is_oa true x",
        "is_retracted:false",
        "authorships.institutions.country_code:JP",
        "from_publication_date:2020-01-01",
    ]


def test_duckduckgo_leaves_out_advertisements_and_decodes_a_link_once():
    results = [
        ("web-result result--ad", "https://advert.example/"),
        ("web-result", "//duckduckgo.com/l/?uddg=https%3A%2F%2Fexample.jp%2F%257Et%3Fa%3D1&amp;rut=0"),
        ("web-result", "https://example.jp/l/?uddg=kept"),
    ]
    page = "".join(
        f'<div class="{kind}"><a class="result__a" href="{href}">頁</a></div>' for kind, href in results
    )
    links = (
        source("duckduckgo")
        .parse_links(reply(fakes.as_html(f'<div id="links">{page}</div>')), Call(""))
        .items
    )
    assert [link.url for link in links] == ["https://example.jp/%7Et?a=1", "https://example.jp/l/?uddg=kept"]
