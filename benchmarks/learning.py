"""The learning curve: a filter trained without laboratories' sites is taught verdicts on some of them.

python -m benchmarks.learning [--train-only]

Each of five rounds holds out a fifth of the laboratories' sites and a fifth of the rest. The verdicts are the
labels of pages drawn at random from the other laboratories' sites, in several draws.
"""

import random
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.folds import FOLDS, corpus, site_folds
from classifier.evaluation import Outcome, brier_score, judge, tabulate
from classifier.filters import FILTER_NAMES, load_filter
from classifier.scoring import Example
from classifier.training import train_filter

VERDICTS = (0, 10, 25, 50, 100, 200)
DRAWS = {"zoned": 10, "paper": 2}


def figures(outcomes: Sequence[Outcome], draws: int) -> str:
    errors = sum(outcome.wrong for outcome in outcomes) / draws
    return f"{tabulate(outcomes).f1:.3f} | {errors:.1f} | {brier_score(outcomes):.4f}"


def curve(name: str, labs: list[Example], rest: list[Example]) -> None:
    fold_of = site_folds(labs) | site_folds(rest)
    untaught = [train_filter(name, [e for e in rest if fold_of[e.site] != fold]) for fold in range(FOLDS)]
    for count in VERDICTS:
        on_labs: list[Outcome] = []
        on_rest: list[Outcome] = []
        for fold in range(FOLDS):
            pool = [example for example in labs if fold_of[example.site] != fold]
            for draw in range(DRAWS[name]):
                taught = untaught[fold].taught(random.Random(draw).sample(pool, len(pool))[:count])
                on_labs += [judge(taught, example) for example in labs if fold_of[example.site] == fold]
                on_rest += [judge(taught, example) for example in rest if fold_of[example.site] == fold]
        print(f"| {name} | {count} | {figures(on_labs, DRAWS[name])} | {figures(on_rest, DRAWS[name])} |")


def mistakes(examples: list[Example]) -> None:
    """Teach the shipped filter one wrong verdict at a time, and count the other pages that change sides."""
    shipped = load_filter()
    pages = [shipped.tokenize(example.page, example.url) for example in examples]
    before = [shipped.accepts(shipped.score(tokens)) for tokens in pages]
    changes = []
    for number, example in enumerate(examples):
        misled = shipped.taught([replace(example, is_profile=not example.is_profile)])
        changed = [misled.accepts(misled.score(page)) != was for page, was in zip(pages, before, strict=True)]
        changes.append(sum(changed) - changed[number])
    mean = sum(changes) / len(changes)
    print(f"One mistaken verdict changes {mean:.1f} of {len(pages)} other pages, at worst {max(changes)}.")

    start = time.process_time()
    shipped.taught(examples[:500])
    print(f"Learning 500 verdicts takes {time.process_time() - start:.2f} s.")


def main() -> None:
    examples = corpus("train") if "--train-only" in sys.argv else corpus("train", "dev")
    lab_sites = {example.site for example in examples if example.kind in ("lab_top", "members")}
    labs = [example for example in examples if example.site in lab_sites]
    rest = [example for example in examples if example.site not in lab_sites]
    print(f"{len(labs)} pages of {len(lab_sites)} laboratories' sites; {len(rest)} other pages\n")
    print("| Filter | Verdicts | Labs: F1 | errors | Brier | The rest: F1 | errors | Brier |")
    print("|---" * 8 + "|")
    for name in FILTER_NAMES:
        curve(name, labs, rest)
    print()
    mistakes(examples)


if __name__ == "__main__":
    main()
