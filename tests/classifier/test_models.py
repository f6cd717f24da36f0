import json
import re
import subprocess
import sys

import pytest
from pytest import approx

from benchmarks.folds import corpus, held_out_filters, site_folds, trained_as_shipped
from classifier.anonymity import NameSieve
from classifier.errors import InputError
from classifier.evaluation import Outcome, false_positives_at_recall, judge, tabulate
from classifier.filters import FILTER_NAMES, load_filter, model_bytes
from classifier.page import PageText, strip_html
from classifier.scoring import Example, Score
from classifier.training import train_filter


@pytest.mark.parametrize("name", FILTER_NAMES)
def test_a_trained_model_knows_its_pages_and_survives_its_file(name, fictional, tmp_path):
    trained = train_filter(name, fictional)
    assert tabulate(judge(trained, example) for example in fictional).f1 > 0.8
    (tmp_path / "model.json").write_bytes(model_bytes(trained))
    assert load_filter(model=tmp_path / "model.json") == trained


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "best"}, "choose zoned or paper"),
        ({"threshold": 1.5}, "from 0 to 1"),
        ({"threshold": float("nan")}, "from 0 to 1"),
        ({"bias": 0}, "above 0"),
        ({"tokens_per_page": 0}, "1 or more"),
        ({"equation": 3}, "only the paper filter"),
        ({"name": "paper", "equation": 2}, "3, 4 or 5"),
    ],
)
def test_a_bad_setting_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        load_filter(**arguments)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a model"),
        ("[]", "not a model"),
        ('{"format": 1, "filter": "zoned", "prior": 0, "weights": {"a": "b"}}', "not a model"),
        ('{"format": 1, "filter": "paper", "profiles": 0, "others": 1, "counts": {}}', "not a model"),
        ('{"format": 1, "filter": "paper", "profiles": 1, "others": 1, "counts": {}}', "not of the zoned"),
        ('{"format": 2}', "newer release"),
    ],
)
def test_a_bad_model_is_named(content, cause, tmp_path):
    (tmp_path / "model.json").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load_filter("zoned", tmp_path / "model.json")


@pytest.mark.parametrize("name", FILTER_NAMES)
def test_the_sieve_keeps_fictional_names_out_of_a_model(name):
    names = ("山田", "Smith", "ヴォスクイレン", "桜")
    profile = strip_html(f"<title>{' '.join(names)} 教授 research</title><p>our research is by Smith.")
    other = strip_html("<title>献立</title>")
    examples = [
        Example(page, "", page is profile, site, names=("桜 一",))
        for site in "abc"
        for page in (profile, other)
    ]
    plain = model_bytes(train_filter(name, examples)).decode().lower()
    sieved = model_bytes(train_filter(name, examples, NameSieve(examples))).decode().lower()
    assert "山田" in plain
    assert "smith" in plain
    assert [word for word in (*names, "教授", "research") if word.lower() in sieved] == ["教授", "research"]


def test_false_positives_at_a_recall():
    scores = [(9, True), (8, False), (7, True), (7, False), (2, False), (1, True), (0, False)]
    page = PageText("", [], "")
    outcomes = [Outcome(Example(page, "", truth, ""), Score(0, value), True) for value, truth in scores]
    assert [false_positives_at_recall(outcomes, recall) for recall in (0.3, 0.6, 0.944)] == [0, 0.5, 0.75]
    assert false_positives_at_recall(outcomes[:1]) is None


def test_scoring_imports_no_numerical_library():
    code = "import sys, classifier.filters as f; f.load_filter().score({}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "scipy", "sklearn", "scrapy", "classifier"} & set(loaded.split()) == {"classifier"}


def test_the_shipped_default_is_what_training_gives(shared):
    examples = corpus("train", "dev")
    [trained] = trained_as_shipped("zoned", examples, [examples])
    shipped = load_filter()
    for example in examples:
        assert judge(shipped, example).score.log_odds == approx(
            judge(trained, example).score.log_odds, abs=0.05
        )


@pytest.mark.parametrize("name", FILTER_NAMES)
def test_no_shipped_model_has_the_name_of_a_person_in_the_corpus(name, shared):
    lines = [line for path in (shared / "corpus").glob("*.jsonl") for line in path.read_bytes().splitlines()]
    subjects = [row[key] or "" for row in map(json.loads, lines) for key in ("subject", "subject_latin")]
    parts = {part for subject in subjects for part in re.findall(r"[a-z]{3,}|[ぁ-鿿]{2,}", subject.lower())}
    assert len(parts) > 300
    assert not parts & set(re.findall(r"\w+", model_bytes(load_filter(name)).decode().lower()))


def test_the_default_filter_on_sites_that_it_has_not_seen(shared, tmp_path):
    examples = corpus("train")
    filters = held_out_filters(train_only=True, save_to=tmp_path)
    outcomes = [judge(filters[example.site], example) for example in examples]
    assert tabulate(outcomes).f1 >= 0.94
    assert false_positives_at_recall(outcomes) <= 0.02
    site, fold = site_folds(examples).popitem()
    assert load_filter(model=tmp_path / f"zoned-{fold}.json") == filters[site]
