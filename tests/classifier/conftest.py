from pathlib import Path

import pytest

from researcher_crawler.library.labelled import read_labelled


@pytest.fixture(scope="session")
def fictional_labels():
    return Path(__file__).parents[2] / "data" / "training" / "fictional.jsonl"


@pytest.fixture(scope="session")
def fictional(fictional_labels):
    return read_labelled(fictional_labels)
