"""How often the name, affiliation and position read from a profile page are right.

    python -m benchmarks.facts [train] [dev] [--errors] [--perturb]

A fact is right if it agrees with the page's label, or if both are empty:
- name: the label's letters (spacing, case and variant kanji aside; Latin names in either order), in Japanese
  if the label has it so, and otherwise in Latin letters;
- affiliation: the same institution under any of its names;
- position: the same words, spacing and case aside. For a student, the same degree course.

--perturb asks whether the rules lean on one line: it removes the title and the first line that names the
labelled position, then the second too, provided that a later line still names it with the institution.
"""

import argparse
import json
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from w3lib.encoding import html_to_unicode

from classifier.page import PageText, strip_html
from researcher_crawler.people.facts import MAX_LINES, Facts, read_facts
from researcher_crawler.people.identity import judge_identity
from researcher_crawler.people.institutions import same_institution
from researcher_crawler.people.names import Match, match_names, name_key, normalise
from researcher_crawler.people.positions import is_student, position_in
from researcher_crawler.people.records import Person

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
FACTS = ("name", "affiliation", "position")


def labels(row: dict[str, str]) -> dict[str, str]:
    name = row["subject"] or row["subject_latin"] or ""
    return {"name": name, "affiliation": row["affiliation"] or "", "position": row["position"] or ""}


def is_right(fact: str, label: str, facts: Facts) -> bool:
    value: str = getattr(facts, fact)
    if not label or not value:
        return label == value
    if fact == "name":
        return Match.SAME in (match_names(label, value), match_names(label, facts.latin_name))
    if fact == "affiliation":
        return same_institution(label, value)
    return _position_key(label) == _position_key(value)


def _position_key(position: str) -> str:
    if not is_student(position):
        return name_key(position)
    return "master's" if re.search(r"修士|前期|^M\d|master", position, re.IGNORECASE) else "doctoral"


def profiles(part: str) -> list[tuple[dict[str, str], str]]:
    """Return the labels and the HTML of a part's profile pages."""
    rows = map(json.loads, (CORPUS / f"{part}.jsonl").read_text("utf-8").splitlines())
    return [
        (
            row,
            html_to_unicode(f"text/html; charset={row['encoding']}", (CORPUS / row["file"]).read_bytes())[1],
        )
        for row in rows
        if row["label"] == "profile"
    ]


def without_answers(page: PageText, wanted: dict[str, str]) -> Iterator[PageText]:
    """Yield a page less its first statement of the position, then less two, while one is left."""
    lines = page.main.split("\n")
    giving = [
        number
        for number, line in enumerate(lines[:MAX_LINES])
        if is_right("position", wanted["position"], Facts(position=position_in(normalise(line))))
    ]
    beside = (" ".join(lines[number : number + 2]) for number in giving)
    last = max(
        (n for n, text in enumerate(beside) if same_institution(wanted["affiliation"], text)), default=0
    )
    for count in range(1, min(last, 2) + 1):
        main = "\n".join("-" if number in giving[:count] else line for number, line in enumerate(lines))
        yield replace(page, title="", main=main, text=page.text.replace(page.main, main))


def perturb(part: str, show_errors: bool) -> None:
    right, pages = dict.fromkeys(FACTS[1:], 0), 0
    for row, html in profiles(part):
        wanted = labels(row)
        for page in without_answers(strip_html(html), wanted) if all(wanted.values()) else ():
            pages += 1
            facts = read_facts(page, html)
            for fact in right:
                right[fact] += (agrees := is_right(fact, wanted[fact], facts))
                if show_errors and not agrees:
                    print(f"{row['file']} {fact}: {getattr(facts, fact)!r}, labelled {wanted[fact]!r}")
    shares = ", ".join(f"{fact} {count / pages:.1%}" for fact, count in right.items())
    print(f"{part}, {pages} perturbed profiles: {shares}")


def measure(part: str, show_errors: bool) -> None:
    rows = profiles(part)
    right, labelled, right_if_labelled = (dict.fromkeys(FACTS, 0) for _ in range(3))
    stripping = reading = 0.0
    for row, html in rows:
        wanted = labels(row)
        person = Person(wanted["name"], affiliations=(wanted["affiliation"],), coauthors=("架空 太郎",))
        start = time.process_time()
        page = strip_html(html)
        stripped = time.process_time()
        facts = read_facts(page, html, row["url"])
        judge_identity(person, page, facts, row["url"])
        stripping += stripped - start
        reading += time.process_time() - stripped
        for fact, label in wanted.items():
            agrees = is_right(fact, label, facts)
            right[fact] += agrees
            labelled[fact] += bool(label)
            right_if_labelled[fact] += agrees and bool(label)
            if show_errors and not agrees:
                print(f"{row['file']} {fact}: {getattr(facts, fact)!r}, labelled {label!r}")
    shares = ", ".join(f"{fact} {count / len(rows):.1%}" for fact, count in right.items())
    print(f"{part}, {len(rows)} profiles: {shares}")
    known = ", ".join(f"{fact} {right_if_labelled[fact] / labelled[fact]:.1%}" for fact in FACTS)
    print(f"  where the label has the fact: {known}")
    milliseconds = 1000 * reading / len(rows)
    print(f"  facts and identity: {milliseconds:.2f} ms a page, {reading / stripping:.1f}x stripping it")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["train", "dev"])
    parser.add_argument("--errors", action="store_true", help="list each wrong fact")
    parser.add_argument("--perturb", action="store_true", help="remove the lines that gave the answer")
    arguments = parser.parse_args()
    for part in arguments.parts:
        (perturb if arguments.perturb else measure)(part, arguments.errors)


if __name__ == "__main__":
    main()
