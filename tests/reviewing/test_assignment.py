import json
from itertools import combinations, product

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from researcher_crawler.exports.sheets import write_table
from researcher_crawler.reviewing import solver
from researcher_crawler.reviewing.assignment import assign
from researcher_crawler.reviewing.solver import best_assignment
from researcher_crawler.store.roster import Member
from tests.reviewing.fiction import run, submission


def merit(chosen, fits, wanted):
    """Fewest and most evenly spread empty slots first, then fit."""
    gaps = wanted - chosen.sum(axis=1)
    return -(gaps * (gaps + 1)).sum(), round(fits[chosen].sum(), 6)


def every_assignment(allowed, wanted, caps):
    choices = [
        [c for n in range(wanted + 1) for c in combinations(np.flatnonzero(row), n)] for row in allowed
    ]
    for picks in product(*choices):
        chosen = np.array([[each in pick for each in range(len(caps))] for pick in picks])
        if (chosen.sum(axis=0) <= caps).all():
            yield chosen


@given(
    st.integers(1, 3),
    st.lists(st.integers(0, 3), min_size=1, max_size=4),
    st.integers(1, 2),
    st.integers(0, 999),
)
def test_the_solver_equals_brute_force(papers, caps, wanted, seed):
    chance = np.random.default_rng(seed)
    fits, allowed = chance.random((papers, len(caps))).round(1), chance.random((papers, len(caps))) > 0.25
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "PAIRS_A_ROUND", 0)  # So that even these cases take several rounds.
        chosen = best_assignment(fits, wanted, caps, lambda *pair: allowed[pair])
    assert (chosen <= allowed).all()
    assert (chosen.sum(axis=0) <= caps).all()
    assert merit(chosen, fits, wanted) == max(
        merit(each, fits, wanted) for each in every_assignment(allowed, wanted, caps)
    )


def test_the_solver_equals_another_algorithm_where_everybody_wants_the_same_few():
    chance = np.random.default_rng(0)
    fits = np.outer(chance.random(120), chance.random(120)) * chance.uniform(0.8, 1, (120, 120))
    chosen = best_assignment(fits, 1, [1] * 120, lambda *_: True)
    assert fits[chosen].sum() == pytest.approx(fits[linear_sum_assignment(fits, maximize=True)].sum())


def test_the_default_cap_rises_where_conflicts_need_it(own_store):
    committee = [Member("星川 花子", affiliation="北架空大学"), Member("雲井 桃子")]
    result = assign(own_store, [submission(number="1"), submission(number="2")], committee, per_paper=1)
    assert [each.papers for each in result.workloads] == [0, 2]


@pytest.fixture
def conference(folder):
    submissions = [
        ("論文番号", "題目", "著者"),
        (1, "機械翻訳のリランキング", "春野 一郎（北架空大学）"),
        (2, "=手話の認識", "風見 桜子（虹ヶ丘大学）"),
    ]
    committee = [
        ("氏名", "所属", "メール", "専門分野", "上限", "除外"),
        ("夏川 二郎", "南架空大学", "natsu@u.example", "", "", ""),  # wrote with the author of 1
        ("風見 桜子", "虹ヶ丘大学", "kaza@u.example", "", "", ""),  # wrote 2
        ("星川 花子", "星見台大学", "hoshi@u.example", "", 1, ""),
        ("新村 十郎", "=架空電機", "nii@u.example", "手話", 1, ""),
        ("雲井 桃子", "夢見工科大学", "kumo@u.example", "", "", "○"),
    ]
    write_table(folder / "submissions.xlsx", submissions)
    write_table(folder / "committee.csv", committee)
    return lambda *more: run("assign", "submissions.xlsx", "committee.csv", "--papers", "papers.csv", *more)


def test_assign_writes_hotcrps_files(conference, folder):
    result = conference(
        "-k", 1, "--json", "--hotcrp-users", "users.csv", "--hotcrp-assignments", "reviews.csv"
    )
    alternates = [
        [each["name"] for each in json.loads(line)["alternates"]] for line in result.stdout.splitlines()
    ]
    assert alternates[0] == ["風見 桜子", "新村 十郎"]
    reviews = (folder / "reviews.csv").read_text("utf-8")
    assert reviews == "paper,action,email\n1,primary,hoshi@u.example\n2,primary,nii@u.example\n"
    users = (folder / "users.csv").read_text("utf-8").splitlines()
    assert (users[0], users[-1]) == (
        "email,name,affiliation,roles,notify",
        "nii@u.example,新村 十郎,架空電機,+pc,no",
    )


def test_unfilled_slots_are_named_and_spread(conference, folder):
    result = conference("-O", "out.xlsx", "--language", "ja")
    book = openpyxl.load_workbook(folder / "out.xlsx")
    assert book.sheetnames == ["割当", "予備", "未充足", "担当数"]
    assert [(row[0], row[2] if row[3] is None else row[3]) for row in list(book["割当"].values)[1:]] == [
        ("1", "星川 花子"), ("1", "風見 桜子"), ("1", "未充足"),
        ("2", "新村 十郎"), ("2", "夏川 二郎"), ("2", "未充足"),
    ]  # fmt: skip
    assert list(book["未充足"].values)[2] == ("2", "=手話の認識", 1, "担当数が上限")
    assert book["未充足"]["B3"].data_type == "s"
    assert "Unfilled: 1 lacks 1 (full load)" in result.stderr


def test_a_number_that_hotcrp_would_take_for_a_search_is_refused(conference, folder):
    write_table(folder / "submissions.xlsx", [("id", "title"), ("all", "手話")])
    result = conference("--hotcrp-assignments", "reviews.csv")
    assert (result.exit_code, "plain digits" in result.stderr, (folder / "reviews.csv").exists()) == (
        1,
        True,
        False,
    )


def test_submissions_without_authors_are_named(folder):
    (folder / "s.csv").write_text("番号,題目,著者\n1,手話,花村 六郎\n2,翻訳,", "utf-8")
    (folder / "c.csv").write_text("氏名\n雲井 桃子", "utf-8")
    assert "No authors were read for 2," in run("assign", "s.csv", "c.csv", "-k", 1).stderr
