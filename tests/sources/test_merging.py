from dataclasses import replace

import pytest

from researcher_crawler.crawling.merging import completed, same_papers
from researcher_crawler.people.records import Author, Paper

TARO = Author("山田 太郎", "Taro YAMADA")
PAPER = Paper("架空の研究（第1報）", (TARO,), 2020, source="jstage", english_title="A Fictional Study")


@pytest.mark.parametrize(
    ("own", "other", "is_same"),
    [
        (
            {},
            {
                "title": "架空の研究 (第１報)",
                "english_title": "",
                "authors": (Author("山田太郎"),),
                "year": 2021,
            },
            True,
        ),
        (
            {},
            {
                "title": "A fictional study.",
                "english_title": "",
                "authors": (Author("T Yamada"),),
                "year": None,
            },
            True,
        ),
        ({"doi": "10.0/A"}, {"doi": "10.0/a", "title": "別題", "english_title": "", "authors": ()}, True),
        ({"doi": "10.0/a"}, {"doi": "10.0/b"}, False),
        ({}, {"title": "架空の研究（第2報）", "english_title": ""}, False),
        ({}, {"authors": (Author("鈴木 花子"),)}, False),
        ({}, {"year": 2015}, False),
    ],
)
def test_same_paper(own, other, is_same):
    groups = same_papers([[replace(PAPER, **own)], [replace(PAPER, source="cinii", **other)]])
    assert len(groups) == (1 if is_same else 2)


def test_two_papers_of_one_title_stay_two():
    listings = [
        [replace(PAPER, source=source, url=f"{source}/{n}") for n in (1, 2)] for source in ("jstage", "cinii")
    ]
    assert [len(group) for group in same_papers(listings)] == [2, 2]


@pytest.mark.parametrize(
    ("others", "affiliation"),
    [
        ([("鈴木 花子", ""), ("山田, 太郎", "")], "大学1"),
        ([("Yamada Tarou", "")], "大学0"),
        ([("山田 太朗", "Taro YAMADA")], ""),
        ([("T Yamada", "")], ""),
        ([("山田 太郎", ""), ("山田 太郎", "")], ""),
    ],
)
def test_an_affiliation_goes_only_to_the_one_author_of_that_name(others, affiliation):
    authors = tuple(Author(name, latin, f"大学{n}") for n, (name, latin) in enumerate(others))
    assert completed(PAPER, Paper("", authors)).authors == (replace(TARO, affiliation=affiliation),)
