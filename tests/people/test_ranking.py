"""Every person here is fictional."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifier.errors import InputError
from researcher_crawler.people.ranking import papers_to_read, rank_authors, same_person
from researcher_crawler.people.records import Author, Paper, Person
from researcher_crawler.people.terms import shorter_terms


def paper(*authors, year=2024, title="画像認識の研究"):
    return Paper(title, tuple(Author(a) if isinstance(a, str) else a for a in authors), year)


def counts(papers, top=10, **options):
    ranking = rank_authors(papers, "画像認識", top, **options)
    return [(author.person.name, author.count) for author in ranking.authors]


def yamadas(papers):
    return sorted(count for name, count in counts(papers) if name == "山田 太郎")


def yamada(affiliation="", **fields):
    return Author("山田 太郎", affiliation=affiliation, **fields)


def test_people_count_once_a_paper_and_keep_their_spelling():
    papers = [
        paper("髙橋 一郎", "高橋一郎", "架空学会編集部"),
        paper("髙橋 一郎", "Jane Example"),
        paper("一郎 高橋", "やまもと学"),
    ]
    assert counts(papers) == [("髙橋 一郎", 3), ("やまもと学", 1)]
    assert ("Jane Example", 1) in counts(papers, japanese_only=False)


def test_romanised_names():
    papers = [
        paper(yamada(latin_name="Taro YAMADA")),
        paper("Yamada Tarou", Author("Jane Example", affiliation="Kyoto University"), "John Example"),
        paper("Hanako Suzuki"),
    ]
    assert dict(counts(papers)) == {"山田 太郎": 2, "Jane Example": 1, "Hanako Suzuki": 1}


def test_relevant_recent_work_outweighs_a_plain_count():
    papers = [paper("山田 太郎", year=1995) for _ in range(3)]
    papers += [paper("佐藤 次郎", title="土壌の水分") for _ in range(3)]
    papers += [paper("鈴木 花子", title="土壌と画像"), paper("鈴木 花子")]
    assert [name for name, _ in counts(papers)] == ["鈴木 花子", "佐藤 次郎", "山田 太郎"]
    assert counts(papers, method="count")[-1] == ("鈴木 花子", 2)
    best = rank_authors(papers, "画像認識", 1).authors[0]
    assert [p.title for p in best.papers] == ["画像認識の研究", "土壌と画像"]
    assert best.person.field_words == ("画像", "認識", "土壌")


def test_a_tie_at_the_cut_is_reported():
    papers = [paper("山田 太郎", "鈴木 花子"), paper("山田 太郎", "佐藤 次郎")]
    assert [rank_authors(papers, "画像認識", top).tied for top in (1, 2, 3)] == [False, True, False]


def test_an_unknown_method_is_named():
    with pytest.raises(InputError, match="citations"):
        rank_authors([], "画像認識", 5, method="citations")


@pytest.mark.parametrize(
    ("first", "second", "years", "expected"),
    [
        pytest.param(yamada("京都大学"), yamada("九州大学"), (2018, 2024, 2019, 2023), [2, 2], id="at-once"),
        pytest.param(yamada("京都大学"), yamada("九州大学"), (2015, 2019, 2019, 2023), [4], id="moved"),
        pytest.param(yamada("東工大"), yamada("東京科学大学"), (2018, 2024, 2019, 2023), [4], id="renamed"),
        pytest.param(yamada("京都大学"), yamada(), (2018, 2024, 2019, 2023), [4], id="no-evidence"),
        pytest.param(yamada("京都大学"), yamada("九州大学"), (None,) * 4, [4], id="no-years"),
        pytest.param(
            yamada("京大", ids={"orcid": "1"}),
            yamada("京大", ids={"orcid": "2"}),
            (2024,) * 4,
            [2, 2],
            id="ids",
        ),
        pytest.param(
            yamada("京大", ids={"orcid": "1"}),
            yamada("九大", ids={"orcid": "1"}),
            (2024,) * 4,
            [4],
            id="one-id",
        ),
        pytest.param(
            yamada(ids={"openalex": "1"}), yamada(ids={"openalex": "2"}), (2024,) * 4, [4], id="loose-ids"
        ),
        pytest.param(
            yamada(latin_name="Taro Yamada"), yamada(latin_name="Taro Yamata"), (2024,) * 4, [4], id="voicing"
        ),
        pytest.param(
            yamada(latin_name="Taro Yamada"),
            yamada(latin_name="Motoo Yamada"),
            (2024,) * 4,
            [2, 2],
            id="reading",
        ),
    ],
)
def test_namesakes(first, second, years, expected):
    papers = [paper(first, "鈴木 花子", year=year) for year in years[:2]]
    papers += [paper(second, "佐藤 次郎", year=year) for year in years[2:]]
    assert yamadas(papers) == expected


@pytest.mark.parametrize(("venue", "expected"), [("第2回架空学会大会", [4]), ("別の学会誌", [1, 3])])
def test_a_stray_paper_in_their_own_venue_is_a_second_post(venue, expected):
    home = [paper(yamada("京大"), "鈴木 花子", year=year) for year in (2020, 2022, 2024)]
    stray = replace(paper(yamada("理研"), "佐藤 次郎", year=2022), venue=venue)
    assert yamadas([*(replace(each, venue="第1回架空学会大会") for each in home), stray]) == expected


def test_a_shared_coauthor_joins_two_institutions_latest_first():
    papers = [
        paper(yamada(place), "鈴木 花子", year=year) for place, year in [("京大", 2020), ("九大", 2024)]
    ]
    person = next(
        a.person for a in rank_authors(papers, "画像認識", 5).authors if a.person.name == "山田 太郎"
    )
    assert (person.affiliations, person.coauthors) == (("九大", "京大"), ("鈴木 花子",))


def test_papers_to_read_are_the_latest_and_one_of_each_other_team():
    papers = [paper("山田 太郎", "鈴木 花子", year=year) for year in range(2015, 2025)]
    assert [p.year for p in papers_to_read(papers, "画像認識", 1)] == [2024]
    papers += [paper("山田 太郎", "佐藤 次郎", year=year) for year in (2010, 2011)]
    assert {2024, 2011} <= {p.year for p in papers_to_read(papers, "画像認識", 1)}
    assert papers_to_read([paper(yamada("京大")) for _ in range(5)], "画像認識", 1) == []


def test_an_unknown_affiliation_gets_a_second_try_in_another_journal():
    papers = [
        Paper("画像認識", (Author("山田 太郎"),), year, f"https://example.jp/{year}", venue=venue)
        for year, venue in [(2024, "甲"), (2023, "甲"), (2022, "乙")]
    ]
    assert papers_to_read(papers, "画像認識", 1, read={papers[0].url}) == papers[2:]
    assert papers_to_read(papers[:2], "画像認識", 1, read={papers[0].url}) == []


AUTHORS = st.builds(
    Author,
    st.sampled_from(["山田 太郎", "山田太郎", "鈴木 花子", "Taro Yamada"]),
    affiliation=st.sampled_from(["", "京大", "九大"]),
)


@given(
    st.lists(st.tuples(st.lists(AUTHORS, max_size=3), st.none() | st.integers(2018, 2024)), max_size=8),
    st.randoms(),
)
def test_the_order_of_papers_does_not_matter(rows, dice):
    papers = [paper(*authors, year=year, title=f"第{n}報") for n, (authors, year) in enumerate(rows)]
    assert rank_authors(dice.sample(papers, len(papers)), "画像", 3) == rank_authors(papers, "画像", 3)


KNOWN = Person(
    "山田 太郎", "Taro Yamada", ("京都大学",), {"kaken": "00000001"}, ("鈴木 花子",), ("画像", "認識")
)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (Person("山田太郎"), True),
        (Person("山田 次郎", affiliations=("京都大学",)), False),
        (Person("Taro Yamada", affiliations=("Kyoto University",)), True),
        (Person("Taro Yamada"), False),
        (Person("山田 太郎", affiliations=("九州大学",)), False),
        (Person("山田 太郎", affiliations=("九州大学", "京大")), True),
        (Person("山田 太郎", affiliations=("九州大学",), coauthors=("鈴木花子",)), True),
        (Person("山田 太郎", affiliations=("九州大学",), field_words=("画像", "認識")), True),
        (Person("山田 太郎", "", ("九州大学",), {}, ("佐藤 次郎",), ("画像", "認識")), False),
        (Person("山田 太郎", affiliations=("京都大学",), ids={"kaken": "00000002"}), False),
        (Person("佐藤 太郎", ids={"kaken": "1000000000001"}), True),
    ],
)
def test_same_person(other, expected):
    assert same_person(KNOWN, other) is same_person(other, KNOWN) is expected


@pytest.mark.parametrize(
    ("keyword", "terms"),
    [
        ("深層学習を用いた医用画像", ["深層学習", "医用画像", "深層", "学習", "医用"]),
        ("労働運動史", ["労働運動", "運動史", "労働", "運動"]),
        ("graph neural networks", ["graph neural", "neural networks", "graph", "neural", "networks"]),
        ("画像", []),
        ("", []),
    ],
)
def test_shorter_terms(keyword, terms):
    assert shorter_terms(keyword) == terms
