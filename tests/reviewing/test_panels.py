import csv
import json
from datetime import date

import pytest

from researcher_crawler.reviewing.panels import Rules, choose_panel, next_candidate, shortlist
from researcher_crawler.reviewing.pool import Pool
from researcher_crawler.store.invitations import record_invitation
from researcher_crawler.store.roster import Member, load_roster, save_roster
from tests.reviewing.fiction import PAPERS, YEAR, paper, run, submission

AUTHOR = ("--author", "春野 一郎 (北架空大学)", "--papers", "papers.csv")


def names(candidates):
    return [each.expert.name for each in candidates]


def listed(store, papers=PAPERS, rules=Rules(), **options):  # noqa: B008
    return shortlist(Pool(store, papers, **options), submission(), rules)


def obstacles(candidates):
    return {each.expert.name: each.obstacles for each in candidates if each.obstacles}


def test_a_panel_leaves_out_authors_conflicts_students_and_each_others_coauthors(own_store):
    candidates = listed(own_store)
    panel = choose_panel(candidates)
    assert "春野 一郎" not in names(candidates)
    assert obstacles(candidates) == {
        "夏川 二郎": ("conflict",),
        "月島 五郎": ("conflict",),
        "若葉 学": ("student",),
    }
    assert set(names(panel.members)) == {"秋山 三郎", "星川 花子", "雲井 桃子"}
    assert names(panel.alternates) == ["雪平 梅子", "風見 桜子"]
    assert {each.expert.name: each.expert.seniority for each in panel.members}["星川 花子"] == "unknown"


def test_students_can_be_allowed(own_store):
    assert "若葉 学" not in obstacles(listed(own_store, rules=Rules(students=True)))


def test_colleagues_do_not_sit_together(own_store):
    papers = [paper("機械翻訳", "星川 花子 (東京大学)"), paper("翻訳", "雲井 桃子 (東大)")]
    assert names(choose_panel(listed(own_store, papers)).members) == ["星川 花子"]


def test_the_best_fit_is_given_up_if_that_fills_the_panel(own_store):
    others = ["星川 花子", "雲井 桃子", "雪平 梅子"]
    papers = [paper(f"機械翻訳 {n}", f"若葉 学、{name}、秋山 三郎") for n, name in enumerate(others)]
    candidates = listed(own_store, papers)
    assert names(candidates)[0] == "秋山 三郎"
    assert set(names(choose_panel(candidates).members)) == set(others)


def test_the_shortlist_grows_past_people_who_are_held_back(own_store):
    lab = [
        paper("機械翻訳のリランキング", f"春野 一郎、{name}")
        for name in ("松井 甲子", "竹井 乙子", "梅井 丙子")
    ]
    assert (
        names(listed(own_store, [*lab, paper("翻訳", "星川 花子")], Rules(candidates=2)))[-1] == "星川 花子"
    )


def test_a_decline_brings_the_next_candidate(store):
    for name, status in {"秋山三郎": "accepted", "星川　花子": "invited", "雲井 桃子": "invited"}.items():
        record_invitation(store, "M-1", name, status)
    record_invitation(store, "ｍ－１", "星川花子", "declined")
    candidates = listed(store)
    assert set(names(choose_panel(candidates).members)) == {"秋山 三郎", "雲井 桃子", "雪平 梅子"}
    assert next_candidate(candidates).expert.name == "雪平 梅子"


def test_somebody_asked_from_outside_the_pool_keeps_a_seat(own_store):
    record_invitation(own_store, "M-1", "外山 八郎", "accepted")
    members = names(choose_panel(listed(own_store)).members)
    assert (members[0], len(members)) == ("外山 八郎", 3)


@pytest.mark.parametrize(
    ("records", "limit", "expected"),
    [
        ([("A", "invited"), ("B", "accepted"), ("C", "accepted")], None, ("full load",)),
        ([("A", "invited"), ("B", "done"), ("C", "declined")], None, None),
        ([("A", "accepted")], 1, ("full load",)),
        ([], 0, ("full load",)),
        ([("A", "unavailable", date(YEAR + 1, 12, 31))], None, ("unavailable",)),
        ([("M-1", "unavailable", date(YEAR - 1, 1, 1))], None, None),
    ],
)
def test_load_and_absence(store, records, limit, expected):
    save_roster(store, [Member("星川花子", max_load=limit)])
    for number, *answer in records:
        record_invitation(store, number, "星川 花子", *answer)
    assert obstacles(listed(store)).get("星川 花子") == expected


def test_members_only_includes_those_known_by_keywords_alone(store):
    save_roster(store, [Member("前野 九郎")])
    save_roster(
        store,
        [Member("星川花子"), Member("新村 十郎", keywords=["機械翻訳"]), Member("雲井 桃子", excluded=True)],
    )
    candidates = listed(store, only=load_roster(store))
    assert set(names(candidates)) == {"星川花子", "新村 十郎", "雲井 桃子"}
    assert obstacles(candidates) == {"雲井 桃子": ("excluded",)}


def test_a_namesake_elsewhere_lends_an_exclusion_but_no_address(own_store):
    save_roster(
        own_store, [Member("星川 花子", affiliation="京都大学", email="other@u.example", excluded=True)]
    )
    (candidate,) = listed(own_store, [paper("機械翻訳", "星川 花子 (東京大学)")])
    assert (candidate.expert.email, candidate.obstacles) == ("", ("excluded",))


def test_from_roster_to_export_on_the_command_line(folder):
    people = ["秋山 三郎", "星川 花子", "雲井 桃子", "雪平 梅子"]
    lines = ["氏名,メール", *(f"{name},r{n}@u.example" for n, name in enumerate(people))]
    (folder / "roster.csv").write_text("\r\n".join(lines), "cp932")
    assert run("roster", "import", "roster.csv").stdout.startswith("4 on the roster: 4 with e-mail")
    assert run("invite", "M-1", "星川花子", "declined").stdout.split() == ["M-1", "星川花子", "declined"]

    result = run(
        "panel", "M-1.txt", *AUTHOR, "-O", "out.csv", "--language", "ja", "--hotcrp-users", "users.csv"
    )
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    chosen = {row["氏名"]: (row["メールアドレス"], row["共著"]) for row in rows if row["区分"] == "査読者"}
    assert chosen == {people[n]: (f"r{n}@u.example", "該当なし") for n in (0, 2, 3)}
    assert "Ask next:" in result.stdout
    assert "r0@u.example,秋山 三郎,東架空大学,,no" in (folder / "users.csv").read_text("utf-8").splitlines()

    run("invite", "M-1", "星川 花子", "--remove")
    panel = json.loads(run("panel", "M-1.txt", *AUTHOR, "--json").stdout)["panel"]
    assert "星川 花子" in [each["name"] for each in panel]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["panel", "M-1.txt", "--look-up-authors"], "--author"),
        (["panel", "M-1.txt", *AUTHOR, "-O", "papers.csv"], "reads or writes it"),
        (["panel", "M-1.txt", *AUTHOR, "--members-only"], "roster is empty"),
        (["panel", "M-1.txt", *AUTHOR, "--hotcrp-users", "users.csv"], "e-mail"),
        (["invite", "M-1", "星川花子", "unavailable"], "date"),
        (["invite", "M-1", "declined"], "name"),
        (["invite", "M-1", "星川花子", "--remove"], "Nothing is recorded"),
    ],
)
def test_refusals(folder, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_an_answer_under_a_name_that_was_not_invited_is_pointed_out():
    run("invite", "M-1", "星川 花子")
    assert "not recorded as invited" in run("invite", "M-1", "星河花子", "declined").stderr
    assert run("invite", "M-1", "星川花子", "declined").stderr == ""
