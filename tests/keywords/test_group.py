"""All people and papers here are fictional."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from classifier.errors import InputError
from researcher_crawler.library import sharing
from researcher_crawler.library.collecting import Added, add_papers
from researcher_crawler.people.records import Author, Manuscript
from researcher_crawler.store import group
from researcher_crawler.store.opening import open_store


def paper(title, text="", **facts):
    return Manuscript("id", title, text=text, **facts)


DIALECT = paper("方言音声の機械翻訳", "対訳コーパスを集め、方言音声を訳す。内緒の一文である。")
LEGAL = paper("法令文の機械翻訳", "対訳コーパスで法令文を訳す。")
REEF = paper("Coral Reef Monitoring", "Hydrophone arrays record a fish chorus.")
BUOY = paper("Sonar Buoys", "We moor hydrophone arrays.")


@pytest.fixture
def lab(store):
    add_papers(store, "山田 太郎", [DIALECT])
    add_papers(store, "鈴木", [DIALECT, LEGAL, REEF])
    add_papers(store, "Jo", [REEF, BUOY])
    return store


def test_profiles(lab):
    found = sharing.profiles(lab, top=1)
    assert [(one.member, one.papers, one.keywords[0].phrase.lower()) for one in found[::2]] == [
        ("山田 太郎", 1, "方言音声"),
        ("Jo", 2, "hydrophone arrays"),
    ]
    assert sharing.profiles(lab, "山田太郎", top=1) == found[:1]


@pytest.mark.parametrize(
    ("topic", "members"),
    [
        ("機械翻訳", ["鈴木", "山田 太郎"]),
        ("翻訳", ["鈴木", "山田 太郎"]),
        ("機械翻訳と法令文", ["鈴木"]),
        ("Hydrophone Array", ["Jo", "鈴木"]),
        ("phone", []),
    ],
)
def test_who_cares(lab, topic, members):
    assert [interest.member for interest in sharing.who_cares(lab, topic)] == members


def test_recommendations_are_close_and_new(lab):
    [found] = sharing.recommend(lab, "山田 太郎")
    assert (found.paper.title, found.collected_by) == (LEGAL.title, ["鈴木"])
    assert set(found.because) == {"機械翻訳", "対訳コーパス"}
    assert sharing.recommend(lab, "jo") == []


def test_a_paper_added_twice_counts_once(lab):
    before = sharing.profiles(lab)
    assert add_papers(lab, "山田　太郎", [DIALECT, DIALECT]) == Added("山田 太郎", new=0, repeated=2)
    assert sharing.profiles(lab) == before
    assert lab.count(group.PAPERS) == 4


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        pytest.param(REEF, paper("CORAL REEF-MONITORING."), 1, id="a citation of it"),
        pytest.param(REEF, replace(REEF, text=REEF.text + " It is loud."), 1, id="a revision"),
        pytest.param(paper("A", doi="10.1/X"), paper("B", doi="https://doi.org/10.1/x"), 1, id="one DOI"),
        pytest.param(
            replace(DIALECT, english_title="Dialects"), paper("Dialects"), 1, id="its English title"
        ),
        pytest.param(paper("A", doi="10.1/x"), paper("A", doi="10.1/y"), 2, id="two DOIs"),
        pytest.param(paper("巻頭言", LEGAL.text), paper("巻頭言", REEF.text), 2, id="two texts"),
        pytest.param(
            paper("巻頭言", authors=(Author("山田 太郎"),)),
            paper("巻頭言", authors=(Author("鈴木 花子"),)),
            2,
            id="two authors",
        ),
    ],
)
def test_what_is_one_paper(store, first, second, count):
    assert add_papers(store, "Jo", [first, second, first, second]).new == count
    assert len(sharing.papers_of(store, "Jo")) == count


@pytest.mark.parametrize("step", [1, -1])
def test_copies_pool_what_they_know(store, step):
    add_papers(store, "Jo", [REEF, paper(REEF.title, year=2020)][::step])
    [kept] = sharing.papers_of(store, "Jo")
    assert kept.year == 2020
    assert "fish chorus" in [phrase for _, phrase, _ in kept.terms]


def test_the_text_is_not_stored(lab):
    assert "内緒の一文" not in str([lab.find(c) for c in (group.PAPERS, group.HOLDINGS, group.MEMBERS)])


def test_members_may_add_at_once(store, store_uri):
    def add(member):
        with open_store(store_uri) as own:
            add_papers(own, member, [REEF, BUOY])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, "ABCD"))
    assert (store.count(group.PAPERS), store.count(group.HOLDINGS)) == (2, 8)


def test_removing_keeps_what_others_collected(lab):
    reef, buoy = (found.id for found in sharing.papers_of(lab, "Jo"))
    with pytest.raises(InputError, match="no paper with the id wrong"):
        sharing.remove_papers(lab, "Jo", [reef, "wrong"])
    sharing.remove_papers(lab, "Jo", [reef])
    assert [found.id for found in sharing.papers_of(lab, "Jo")] == [buoy]
    assert sharing.remove_member(lab, "Jo") == 1
    assert [one.papers for one in sharing.profiles(lab)] == [1, 3]
    assert lab.count(group.PAPERS) == 3


def test_wrong_names(lab):
    with pytest.raises(InputError, match="did you mean 山田 太郎"):
        sharing.recommend(lab, "山田")
    with pytest.raises(InputError, match="needs a letter"):
        add_papers(lab, " - ", [REEF])
