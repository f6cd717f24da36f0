"""Filters that have not seen a site, for any benchmark that scores corpus pages.

python -m benchmarks.folds FOLDER [--filter paper] [--train-only]     saves the five models
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from classifier.anonymity import NameSieve
from classifier.filters import DEFAULT_FILTER, FILTER_NAMES, ProfileFilter, model_bytes
from classifier.scoring import Example
from classifier.training import train_filter
from researcher_crawler.library.labelled import read_labelled

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT.parent / "shared" / "corpus"
FICTIONAL = ROOT / "data" / "training" / "fictional.jsonl"
FOLDS = 5


def corpus(*parts: str) -> list[Example]:
    """Return the pages of the named parts: "train", "dev"."""
    return read_labelled(*(CORPUS / f"{part}.jsonl" for part in parts))


def site_folds(examples: Sequence[Example]) -> dict[str, int]:
    """Deal the sites to the folds, largest first, so that the folds are of about one size."""
    sizes = Counter(example.site for example in examples)
    ordered = sorted(sizes, key=lambda site: (-sizes[site], site))
    return {site: number % FOLDS for number, site in enumerate(ordered)}


def trained_as_shipped(
    name: str, examples: Sequence[Example], parts: Iterable[Sequence[Example]]
) -> list[ProfileFilter]:
    """Return a filter for each part of the examples.

    The default filter also learns the fictional pages and leaves out names, as its shipped model does. The
    paper's filter keeps every word, as the paper does.
    """
    if name == "paper":
        return [train_filter(name, part) for part in parts]
    fictional = read_labelled(FICTIONAL)
    sieve = NameSieve([*examples, *fictional])
    return [train_filter(name, [*part, *fictional], sieve) for part in parts]


def held_out_filters(
    name: str = DEFAULT_FILTER, *, train_only: bool = False, save_to: Path | None = None
) -> dict[str, ProfileFilter]:
    """Return, for each corpus site, a filter trained on the four folds that lack that site.

    `save_to` gets NAME-0.json to NAME-4.json, for `load_filter`, and NAME-sites.json, which gives each
    site's model file.
    """
    examples = corpus("train") if train_only else corpus("train", "dev")
    fold_of = site_folds(examples)
    parts = ([example for example in examples if fold_of[example.site] != fold] for fold in range(FOLDS))
    filters = trained_as_shipped(name, examples, parts)
    if save_to:
        save_to.mkdir(parents=True, exist_ok=True)
        for fold, trained in enumerate(filters):
            (save_to / f"{name}-{fold}.json").write_bytes(model_bytes(trained))
        files = {site: f"{name}-{fold}.json" for site, fold in fold_of.items()}
        (save_to / f"{name}-sites.json").write_text(json.dumps(files, indent=1), encoding="utf-8")
    return {site: filters[fold] for site, fold in fold_of.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Save a model for each of five folds by site.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--filter", choices=FILTER_NAMES, default=DEFAULT_FILTER)
    parser.add_argument("--train-only", action="store_true")
    arguments = parser.parse_args()
    held_out_filters(arguments.filter, train_only=arguments.train_only, save_to=arguments.folder)
