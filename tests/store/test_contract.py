"""One contract, held by both back ends."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from researcher_crawler.store.base import Above, Below, Collection, Contains
from researcher_crawler.store.opening import FORMAT_VERSION, META, open_store
from researcher_crawler.store.turns import take_turn

THINGS = Collection("things", (("kind", "size"),))
DOCUMENTS = [
    {"_id": "a", "kind": "髙", "size": 2, "text": "a.c 100%"},
    {"_id": "b", "kind": "髙", "size": 10, "text": "abc"},
    {"_id": "c", "kind": "𠮷'", "size": 0.5, "text": "ABC"},
]


def test_documents_come_back_as_they_went_in(store):
    document = {"_id": "鍵", "yes": True, "no": None, "x": 0.1 + 0.2, "deep": {"a.b": [1, "\0", {"$c": []}]}}
    for _ in range(2):
        store.put(THINGS, [document])
    store.put(THINGS, [])
    assert repr(store.find(THINGS)) == repr([document])
    assert store.get(THINGS, "other") is None
    assert store.update(THINGS, "鍵", lambda old: old | {"yes": False})["deep"] == document["deep"]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({}, "abc"),
        ({"kind": "髙"}, "ab"),
        ({"kind": "𠮷'"}, "c"),
        ({"kind": "髙", "size": 10}, "b"),
        ({"_id": ["c", "a", "z"]}, "ac"),
        ({"_id": []}, ""),
        ({"size": Below(2)}, "c"),
        ({"size": Above(2)}, "b"),
        ({"text": Contains("a.c")}, "a"),
        ({"text": Contains("%")}, "a"),
        ({"text": Contains("AB")}, "c"),
    ],
)
def test_conditions(store, where, expected):
    store.put(THINGS, DOCUMENTS)
    assert "".join(each["_id"] for each in store.find(THINGS, where, order=["_id"])) == expected
    assert store.count(THINGS, where) == store.delete(THINGS, where) == len(expected)
    assert store.count(THINGS) == 3 - len(expected)


def test_order_and_paging(store):
    store.put(THINGS, DOCUMENTS)
    assert [each["_id"] for each in store.find(THINGS, order=["-size"], offset=1, limit=1)] == ["a"]
    assert store.find(THINGS, limit=0) == []
    assert store.collection_names() == ["meta", "things"]
    assert store.get(META, "format")["version"] == FORMAT_VERSION


def test_no_update_is_lost_between_connections(store_uri):
    def count_up(_):
        with open_store(store_uri) as store:
            for _ in range(25):
                store.update(THINGS, "n", lambda old: old | {"n": old.get("n", 0) + 1})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_up, range(4)))
    with open_store(store_uri) as store:
        assert store.get(THINGS, "n")["n"] == 100


def test_turns_at_a_service_are_a_delay_apart(store):
    first, second, third = (take_turn(store, "api.example", 100) for _ in range(3))
    assert (second - first, third - second) == pytest.approx((100, 100))
    assert take_turn(store, "other.example", 100) < second


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's data folder private by its own rules")
def test_store_files_are_private(tmp_path):
    with open_store(f"sqlite:///{tmp_path / '新規' / 'store.db'}"):
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "新規").iterdir()}
    assert modes == {0o600}
