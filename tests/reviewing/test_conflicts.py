import pytest

from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.store import coauthors
from researcher_crawler.store.coauthors import COAUTHORS, load_bibliography, save_bibliography
from researcher_crawler.store.roster import Member, save_roster
from tests.reviewing.fiction import YEAR, paper, submission

REVIEWER = "星川 花子"
OWN = paper("乙", "山田 太郎")


def conflicts(store, papers, manuscript, years=3):
    pool = Pool(store, papers)
    return pool.checker(manuscript, years).check(pool.experts[pool.places_of(REVIEWER)[0]])


@pytest.mark.parametrize(
    ("theirs", "byline", "outcome"),
    [
        ("東京工業大学", "山田 太郎 (東京科学大学 情報理工学院)", "conflict"),
        ("京都大学", "山田 太郎、春野 一郎 (Kyoto University)", "conflict"),
        ("京都大学", "山田 太郎 (東京都立大学)", "none found"),
        ("京都大学", "山田 太郎 (東京都立大学)、春野 一郎", "not checked"),
        ("京都大学", "山田 太郎 (情報学研究科)", "not checked"),
        ("京都大学", "", "not checked"),
        ("", "山田 太郎 (東京都立大学)", "not checked"),
    ],
)
def test_institution(own_store, theirs, byline, outcome):
    found = conflicts(own_store, [paper("甲", f"{REVIEWER} ({theirs})")], submission(byline))
    assert found.institution.outcome == outcome


def test_a_conflict_names_an_institution_that_is_not_the_one_shown(own_store):
    save_roster(own_store, [Member(REVIEWER, affiliation="京都大学")])
    found = conflicts(
        own_store, [paper("甲", f"{REVIEWER} (京都大学、東工大)")], submission("山田 太郎 (東京科学大学)")
    )
    assert found.institution.evidence == (f"山田 太郎: 東京科学大学 = {REVIEWER}: 京都大学、東工大",)


@pytest.mark.parametrize(
    ("papers", "years", "outcome"),
    [
        pytest.param([paper("甲", f"山田太郎、{REVIEWER}", age=3)], 3, "conflict", id="three-years-ago"),
        pytest.param(
            [paper("甲", f"山田太郎、{REVIEWER}", age=4), OWN], 3, "none found", id="four-years-ago"
        ),
        pytest.param([paper("甲", f"山田太郎、{REVIEWER}", age=4), OWN], 5, "conflict", id="longer-window"),
        pytest.param([paper("甲", f"山田太郎、{REVIEWER}", age=None)], 3, "conflict", id="undated"),
        pytest.param([paper("甲", f"Taro Yamada、{REVIEWER}")], 3, "conflict", id="in-latin-letters"),
        pytest.param([paper("甲", f"T. Yamada、{REVIEWER}"), OWN], 3, "not checked", id="by-an-initial"),
        pytest.param([paper("甲", f"小山田 太郎、{REVIEWER}"), OWN], 3, "none found", id="a-longer-name"),
        pytest.param([paper("甲", REVIEWER)], 3, "not checked", id="author-not-listed"),
        pytest.param(
            [paper("甲", REVIEWER, 9), paper("乙", "山田太郎", 9)], 3, "not checked", id="list-too-old"
        ),
    ],
)
def test_coauthorship_in_a_list(own_store, papers, years, outcome):
    assert conflicts(own_store, papers, submission("山田 太郎"), years).coauthorship.outcome == outcome


@pytest.mark.parametrize(
    ("byline", "complete_since", "outcome"),
    [
        (f"山田 太郎、{REVIEWER}", None, "conflict"),
        ("山田 太郎", YEAR - 3, "none found"),
        ("山田 太郎", YEAR - 2, "not checked"),
        ("山田 太郎", None, "not checked"),
    ],
)
def test_coauthorship_after_a_look_up(store, byline, complete_since, outcome):
    save_bibliography(store, "山田太郎", [paper("題目", byline, url="https://j.example/1")], complete_since)
    check = conflicts(store, [paper("甲", REVIEWER)], submission("山田 太郎")).coauthorship
    assert check.outcome == outcome
    assert check.evidence == (f"山田 太郎: {YEAR - 1} https://j.example/1",) * (outcome == "conflict")
    assert "題目" not in str(store.find(COAUTHORS))


def test_a_failed_look_up_loses_nothing_and_an_old_one_lapses(store, monkeypatch):
    save_bibliography(store, "山田太郎", [OWN], YEAR - 3)
    save_bibliography(store, "山田太郎", [], None)
    kept = load_bibliography(store, "山田 太郎")
    assert (len(kept.papers), kept.complete_since) == (1, YEAR - 3)
    monkeypatch.setattr(coauthors, "KEPT_DAYS", 0)
    assert load_bibliography(store, "山田 太郎").complete_since is None


def test_unconfirmed_authors_never_give_none_found(own_store):
    papers = [paper("甲", f"{REVIEWER} (京都大学)"), OWN]
    found = conflicts(own_store, papers, submission("山田 太郎 (東京大学)", authors_confirmed=False))
    assert {check.outcome for check in found.checks.values()} == {"not checked"}


@pytest.mark.parametrize(
    ("on_roster", "with_submission", "outcome"),
    [
        (["山田太郎"], (), "conflict"),
        (["東大"], (), "conflict"),
        (["ｍ－１"], (), "conflict"),
        ([], ("星川花子",), "conflict"),
        ([], ("Hoshi@u.example",), "conflict"),
        (["山田 次郎", "M-11"], ("星川 桃子",), "none found"),
        (None, (), "not checked"),
    ],
)
def test_declared(own_store, on_roster, with_submission, outcome):
    if on_roster is not None:
        save_roster(own_store, [Member(REVIEWER, email="hoshi@u.example", conflicts=on_roster)])
    manuscript = submission("山田 太郎 (東京大学)", conflicts=with_submission)
    assert conflicts(own_store, [paper("甲", REVIEWER)], manuscript).declared.outcome == outcome


@pytest.mark.parametrize("spelling", ["山田太郎", "Yamada, Taro", "TaroYamada", "やまだ たろう"])
def test_an_author_is_known_in_any_spelling(own_store, spelling):
    pool = Pool(own_store, [OWN])
    assert pool.checker(submission(spelling)).is_author(pool.experts[0])


def test_somebody_who_may_be_an_author_is_flagged(own_store):
    pool = Pool(own_store, [OWN])
    assert pool.checker(submission("T. Yamada")).check(pool.experts[0]).found
