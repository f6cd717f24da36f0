from dataclasses import replace

import pytest
from pytest import approx

from classifier.evaluation import Table
from classifier.page import PageText
from classifier.paper import PaperFilter
from classifier.scoring import Lesson

TABLE_2 = PaperFilter(profiles=50, others=50, counts={"A": (40, 10), "B": (5, 1), "C": (0, 1), "D": (9, 0)})


def tokens(words):
    return {word: word for word in words}


def test_table_1_counts_pages_and_not_occurrences():
    documents = ["氏名 、氏名 、氏名", "氏名 、氏名 、業績 、業績 、業績"]
    trained = PaperFilter().taught([Lesson(PageText("", [], text), "", True) for text in documents])
    assert (trained.profiles, trained.others) == (2, 0)
    assert trained.counts == {"氏名": (2, 0), "業績": (1, 0)}


@pytest.mark.parametrize(
    ("word", "probability", "by_4", "by_5"),
    [("A", 0.8, 32, 0.8), ("B", 0.83, 4.17, 0.83), ("C", 0.01, 0.99, 0.99)],
)
def test_table_2(word, probability, by_4, by_5):
    assert round(TABLE_2.word_probability(word), 2) == probability
    assert round(TABLE_2.feature_value(word), 2) == by_4
    assert round(replace(TABLE_2, equation=5).feature_value(word), 2) == by_5
    assert round(replace(TABLE_2, equation=3).feature_value(word) + 0.5, 2) == by_5


@pytest.mark.parametrize(("equation", "order"), [(4, "ADB"), (3, "DCB"), (5, "DCB")])
def test_the_equation_chooses_the_tokens(equation, order):
    chosen = replace(TABLE_2, equation=equation, tokens_per_page=3)
    assert "".join(item.word for item in chosen.explain(tokens("ABCD"))) == order


def test_equation_1_compares_rates_with_a_bias_and_a_clamp():
    assert replace(TABLE_2, others=200).word_probability("A") == approx(0.8 / (0.8 + 0.05))
    assert replace(TABLE_2, bias=2).word_probability("A") == approx(1.6 / (1.6 + 0.2))
    assert TABLE_2.word_probability("D") == 0.99


def test_equation_2():
    profile, other = 0.8 * (5 / 6) * 0.01, 0.2 * (1 / 6) * 0.99
    assert TABLE_2.score(tokens("ABCZ")).probability == approx(profile / (profile + other))
    assert replace(TABLE_2, tokens_per_page=1).score(tokens("ABC")).probability == approx(0.8)


def test_a_page_with_no_known_token_scores_a_half_and_the_threshold_must_be_passed():
    score = TABLE_2.score(tokens("XYZ"))
    assert score.probability == 0.5
    assert not replace(TABLE_2, threshold=0.5).accepts(score)


def test_log_odds_rank_pages_whose_probabilities_saturate():
    words = [str(number) for number in range(400)]
    sure = PaperFilter(1, 1, dict.fromkeys(words, (1, 0)), tokens_per_page=400)
    few, many = sure.score(tokens(words[:20])), sure.score(tokens(words))
    assert few.probability == many.probability == 1
    assert few.log_odds < many.log_odds
    assert replace(sure, counts=dict.fromkeys(words, (0, 1))).score(tokens(words)).probability == 0


def test_table_4():
    table = Table(found=85, false_alarms=170, missed=5, rejected=705)
    assert table.miss_rate == 5 / 90
    assert table.false_detection_rate == 170 / 255
    assert table.false_positive_rate == 170 / 875
    assert table.f1 == approx(2 / (255 / 85 + 90 / 85))
