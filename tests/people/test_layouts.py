"""The facts of the fictional pages in layouts/, whose form README.txt there describes."""

from html import escape
from pathlib import Path

import pytest

from classifier.page import strip_html
from researcher_crawler.people.facts import read_facts
from researcher_crawler.people.institutions import same_institution

BLOCKS = {"#": "<h2>{}</h2>", "@": "<p><a href='x.html'>{}</a></p>", "^": "<nav>{}</nav>"}


def pages():
    for path in sorted(Path(__file__).with_name("layouts").glob("pages-*.txt")):
        for number, page in enumerate(path.read_text("utf-8").strip().split("\n\n")):
            marks = [pytest.mark.xfail(reason="a known miss", strict=True)] * page.startswith("?")
            yield pytest.param(*page.removeprefix("?").split("\n"), id=f"{path.stem}-{number}", marks=marks)


def html_of(title, blocks):
    body = (
        BLOCKS[block[0]].format(escape(block[1:])) if block[0] in BLOCKS else f"<p>{escape(block)}</p>"
        for block in blocks.split(" ¦ ")
    )
    return f"<title>{escape(title)}</title>{''.join(body)}"


def plain(text):
    return text.replace(" ", "").lower()


@pytest.mark.parametrize(("wanted", "head", "blocks"), list(pages()))
def test_layout(wanted, head, blocks):
    name, affiliation, position = (fact.strip() for fact in wanted.split(";"))
    title, _, url = head.partition(" ¦ ")
    html = html_of(title, blocks)
    facts = read_facts(strip_html(html), html, url)
    institution = affiliation if same_institution(facts.affiliation, affiliation) else facts.affiliation
    assert (plain(facts.name), institution, plain(facts.position)) == (
        plain(name),
        affiliation,
        plain(position),
    )
