"""`researcher-crawler evaluate`"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from classifier.evaluation import PAPER_RECALL, Table, false_positives_at_recall, judge, tabulate
from classifier.filters import load_filter
from researcher_crawler.cli.filter_options import filter_options, labels_argument
from researcher_crawler.cli.options import echo_json, echo_line, json_option
from researcher_crawler.library.labelled import read_labelled

RATES = {
    "miss_rate": "Miss rate (F&P / POSITIVE)",
    "false_detection_rate": "False detection rate (T&N / TRUE)",
    "false_positive_rate": "False positives (T&N / NEGATIVE)",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}


@click.command()
@labels_argument
@filter_options
@click.option("--mistakes", is_flag=True, help="Also list the pages that the filter gets wrong.")
@json_option
def command(labels: tuple[Path, ...], mistakes: bool, as_json: bool, **choice: Any) -> None:
    """Measure a profile filter on labelled pages, as the paper's Table 4 does.

    LABELS are JSON Lines files, as for `train`. Use pages of sites that the model has not learned.

    Example: researcher-crawler evaluate labels.jsonl --filter paper
    """
    profile_filter = load_filter(**choice)
    outcomes = [judge(profile_filter, example) for example in read_labelled(*labels)]
    table = tabulate(outcomes)
    rates = {rate: getattr(table, rate) for rate in RATES}
    at_recall = false_positives_at_recall(outcomes)
    wrong = [outcome for outcome in outcomes if outcome.wrong]
    if as_json:
        rest = {"false_positives_at_recall": at_recall, "mistakes": [one.example.file for one in wrong]}
        echo_json({"filter": profile_filter.version, **asdict(table), **rates, **rest})
        return

    sites = len({outcome.example.site for outcome in outcomes})
    click.echo(f"Filter {profile_filter.version}, threshold {profile_filter.threshold}\n")
    click.echo(f"{'':10}{'Sum':>8}{'A site':>8}\n{'Sites':10}{sites:8}")
    for row, count in _rows(table).items():
        click.echo(f"{row:10}{count:8}{count / sites:8.1f}")
    click.echo()
    for rate, value in rates.items():
        click.echo(f"{RATES[rate]:36}{_percent(value):>8}")
    click.echo(f"{f'False positives at {PAPER_RECALL:.1%} recall':36}{_percent(at_recall):>8}")
    for outcome in wrong if mistakes else []:
        kind = "false alarm" if outcome.accepted else "missed"
        echo_line(f"{kind:11}", f"{outcome.score.probability:.3f}", outcome.example.file)


def _rows(table: Table) -> dict[str, int]:
    return {
        "Total": table.found + table.missed + table.false_alarms + table.rejected,
        "POSITIVE": table.found + table.missed,
        "NEGATIVE": table.false_alarms + table.rejected,
        "TRUE": table.found + table.false_alarms,
        "FALSE": table.missed + table.rejected,
        "T&P": table.found,
        "T&N": table.false_alarms,
        "F&P": table.missed,
        "F&N": table.rejected,
    }


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.2%}"
