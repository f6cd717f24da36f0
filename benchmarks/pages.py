"""How well each filter tells profiles from other pages, on sites that it has not seen.

python -m benchmarks.pages [--train-only]

Use --train-only while changing a filter, so that dev stays unseen. Fictional pages count in no figure.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from benchmarks.folds import corpus, held_out_filters, trained_as_shipped
from classifier.evaluation import Outcome, brier_score, false_positives_at_recall, judge, tabulate
from classifier.filters import DEFAULT_FILTER, FILTER_NAMES, ProfileFilter
from classifier.scoring import Example

BANDS = (0, 0.1, 0.5, 0.9, 1.001)


def row(pages: str, name: str, outcomes: Sequence[Outcome]) -> None:
    table = tabulate(outcomes)
    print(
        f"| {pages} | {name} | {table.precision:.3f} | {table.recall:.3f} | {table.f1:.3f} "
        f"| {false_positives_at_recall(outcomes):.1%} | {brier_score(outcomes):.3f} |"
    )


def rows(
    pages: str, name: str, examples: Sequence[Example], filters: dict[str, ProfileFilter]
) -> list[Outcome]:
    outcomes = [judge(filters[example.site], example) for example in examples]
    row(pages, name, outcomes)
    if name == DEFAULT_FILTER:
        row(pages, f"{name}, no URL", [judge(filters[one.site], replace(one, url="")) for one in examples])
    return outcomes


def calibration(outcomes: Sequence[Outcome]) -> None:
    print("\n| Probability | Pages | Mean probability | Profiles |\n|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if band := [outcome for outcome in outcomes if low <= outcome.score.probability < high]:
            said = sum(outcome.score.probability for outcome in band) / len(band)
            true = sum(outcome.example.is_profile for outcome in band) / len(band)
            print(f"| {low} to {min(high, 1)} | {len(band)} | {said:.1%} | {true:.1%} |")


def main(train_only: bool) -> None:
    print("| Pages | Filter | Precision | Recall | F1 | False positives at 94.4% recall | Brier |")
    print("|---" * 7 + "|")
    examples = train = corpus("train")
    folded = {n: rows("train, 5 folds", n, train, held_out_filters(n, train_only=True)) for n in FILTER_NAMES}
    if not train_only:
        dev = corpus("dev")
        for name in FILTER_NAMES:
            [trained] = trained_as_shipped(name, train, [train])
            rows("dev, trained on train", name, dev, {example.site: trained for example in dev})
        examples = train + dev
        folded = {n: rows("both, 5 folds", n, examples, held_out_filters(n)) for n in FILTER_NAMES}
    calibration(folded[DEFAULT_FILTER])
    print()
    for outcome in sorted(folded[DEFAULT_FILTER], key=lambda outcome: outcome.score.log_odds):
        if outcome.wrong:
            print(f"{outcome.score.probability:.3f} {outcome.example.kind} {outcome.example.file}")


if __name__ == "__main__":
    main("--train-only" in sys.argv)
