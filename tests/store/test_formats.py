"""A fictional store of each format version opens whole. Add to the stores in formats/; never change one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from researcher_crawler.store import group
from researcher_crawler.store.cases import recent_cases
from researcher_crawler.store.coauthors import COAUTHORS
from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.forgetting import ForgottenNames
from researcher_crawler.store.invitations import load_invitations
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.opening import FORMAT_VERSION, open_store
from researcher_crawler.store.pages import pages_of, texts_of
from researcher_crawler.store.preferences import load_preferences
from researcher_crawler.store.roster import load_roster
from researcher_crawler.store.rows import rows
from researcher_crawler.store.runs import recent_runs
from researcher_crawler.store.verdicts import lessons


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_store_of_each_format_opens_whole(version, store_uri, store, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((Path(__file__).parent / f"formats/{version}.sql").read_text("utf-8"))
    with open_store(f"sqlite:///{tmp_path / 'old.db'}") as opened:
        copy_store(opened, store_uri)

    first, second = rows(store, load_listings(store))
    assert (first.keyword, first.name, first.affiliation, first.position) == (
        "画像認識",
        "青葉 千尋",
        "北架空大学",
        "教授",
    )
    assert first.profile_url.endswith("/~aoba/index.html")
    assert "物体検出" in texts_of(store, pages_of(store, first.researcher_id))[first.profile_url].text
    assert [(each.url, each.is_profile) for each in lessons(store)] == [(second.profile_url, True)]
    assert [(run.state, run.statuses) for run in recent_runs(store, 5)] == [("finished", {"found": 2})]
    assert [each.email for each in load_roster(store)] == ["aoba@example.jp"]
    assert [(each.number, each.status) for each in load_invitations(store)] == [("2027-1", "accepted")]
    assert [case.terms for case in recent_cases(store, 5)] == [("リランキング",)]
    assert [paper.title for paper in group.papers(store).values()] == ["方言音声の機械翻訳"]
    assert list(group.member_names(store).values()) == ["青葉 千尋"]
    assert store.find(COAUTHORS)[0]["papers"][0]["authors"] == [["春野 一郎", ""], ["夏川 二郎", ""]]
    assert load_preferences(store) == {"AUTHORS_PER_KEYWORD": "7"}
    assert "水無瀬葵" in ForgottenNames(store)
