"""Forgetting a person, and backing up a store."""

import json

import pytest

from researcher_crawler.people.records import Author, Paper
from researcher_crawler.store.base import Collection, StoreError
from researcher_crawler.store.coauthors import save_bibliography
from researcher_crawler.store.invitations import record_invitation
from researcher_crawler.store.opening import META, UNFINISHED_COPY, open_store
from researcher_crawler.store.roster import Member, save_roster
from researcher_crawler.store.verdicts import lessons

AOBA, TAKAMINE = "青葉 千尋", "髙嶺 宗介"


def everything(uri):
    with open_store(uri) as store:
        found = {name: list(store.scan(Collection(name))) for name in store.collection_names()}
    return {name: documents for name, documents in found.items() if documents}


@pytest.fixture
def filled(world, store_uri):
    world.store_uri = store_uri
    theirs = world.add(TAKAMINE, "/takamine.html")
    world.add(AOBA, "/aoba.html")
    world.results[AOBA].append(theirs)
    world.crawl(FETCH_ALL_LINKS=True)
    world.cli("label", theirs, "profile")
    with open_store(store_uri) as store:
        save_roster(store, [Member(TAKAMINE, email="takamine@example.jp"), Member(AOBA)])
        record_invitation(store, "2027-1", TAKAMINE, "invited")
        save_bibliography(store, AOBA, [Paper("", (Author(AOBA), Author("高嶺宗介")), 2026)], 2024)
    return world


def test_a_forgotten_person_is_gone_and_stays_gone(filled):
    world = filled
    assert world.cli("forget", "高嶺宗介").exit_code == 0
    for crawled_again in (False, True):
        if crawled_again:
            result = world.crawl(FETCH_ALL_LINKS=True, FRESH_DAYS=0, SEARCH_AGAIN_DAYS=0)
            assert (result.row["name"], result.row["rank"], result.row["status"]) == (AOBA, "1", "found")
        kept = json.dumps(everything(world.store_uri), ensure_ascii=False)
        kept += b"".join(path.read_bytes() for path in world.folder.glob("store.db*")).decode(
            "utf-8", "ignore"
        )
        assert AOBA in kept
        assert "宗介" not in kept
        assert "takamine" not in kept
    with open_store(world.store_uri) as store:
        assert lessons(store) == []


def test_a_backup_moves_between_the_back_ends_whole(filled, mongod, tmp_path):
    world, original = filled, everything(filled.store_uri)
    assert {"verdicts", "judged_texts", "roster", "invitations", "texts"} < original.keys()
    feed = world.cli("export").stdout
    for target in (f"{mongod}/moved_{tmp_path.name[-9:]}{id(world)}", f"sqlite:///{tmp_path / '控え.db'}"):
        assert world.cli("backup", target).exit_code == 0
        assert "already holds data" in world.cli("backup", target).stderr
        world.store_uri = target
        assert (everything(target), world.cli("export").stdout) == (original, feed)


def test_a_mistyped_store_gives_no_empty_backup(world, tmp_path):
    result = world.cli("backup", tmp_path / "backup.db")
    assert (result.exit_code, (tmp_path / "backup.db").exists()) == (1, False)
    assert "nothing to copy" in result.stderr


def test_an_unfinished_copy_is_refused(store, store_uri):
    store.put(META, [{"_id": UNFINISHED_COPY}])
    with pytest.raises(StoreError, match="never finished"):
        open_store(store_uri)
