"""The fictional web's content: people's pages, and stand-ins for J-STAGE and SearXNG."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from classifier.page import strip_html
from researcher_crawler.people.names import name_key

HTML = "text/html"
YEARS_SPANNED = 6


class Reply(NamedTuple):
    body: bytes
    type: str = HTML
    status: int = 200


@dataclass(frozen=True)
class Character:
    name: str
    latin: str
    institution: str = ""
    position: str = ""
    papers: dict[str, int] = field(default_factory=dict)
    interests: list[str] = field(default_factory=list)
    site: str = ""
    reading: str = ""
    school: str = "情報学"
    coauthor: str = ""
    former_institution: str = ""
    namesake_at: str = ""
    unlisted: bool = False

    @property
    def slug(self) -> str:
        return self.latin.split()[-1].lower()


class FictionalPaper(NamedTuple):
    number: int
    title: str
    year: int
    authors: list[Character]


class FictionalWeb:
    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._year = datetime.now(UTC).year
        self._templates = Environment(loader=PackageLoader(__package__, "pages"), autoescape=True)
        cast = tomllib.loads(files(__package__).joinpath("people.toml").read_text("utf-8"))
        self._topics: dict[str, list[str]] = cast["fields"]
        self.people = [self._with_interests(Character(**each), n) for n, each in enumerate(cast["people"])]
        self.papers = [FictionalPaper(n, *paper) for n, paper in enumerate(self._write_papers())]
        self.pages: dict[str, Reply] = {
            "/robots.txt": Reply(b"User-agent: *\nDisallow: /private/\n", "text/plain")
        }
        self._results: list[dict[str, str]] = []
        for person in self.people:
            self._publish(person)

    @property
    def keywords(self) -> list[str]:
        return list(self._topics)

    def _with_interests(self, person: Character, number: int) -> Character:
        main_field = next(iter(person.papers))
        topics = self._topics[main_field]
        return replace(
            person, interests=[main_field, topics[number % len(topics)], topics[(number + 1) % len(topics)]]
        )

    def _write_papers(self) -> Iterator[tuple[str, int, list[Character]]]:
        by_name = {person.name: person for person in self.people}
        committee = Character("架空学会編集委員会", "Editorial Committee")
        for person in self.people:
            for subject, count in person.papers.items():
                for n in range(count):
                    topic = person.interests[1 + n % 2]
                    title = f"{subject}における{topic}の{('検討', '評価', '高速化')[n % 3]}（第{n + 1}報）"
                    partners = [by_name[person.coauthor]] if person.coauthor and n < 2 else []
                    yield title, self._year - 1 - n % YEARS_SPANNED, [person, *partners]
        for subject in self._topics:
            yield f"{subject}特集号の発行にあたって", self._year - 1, [committee]

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(year=self._year, origin=self._origin, **values)

    def _add(self, path: str, template: str, person: Character, listed: bool = True) -> None:
        html = self._render(
            f"{template}.html", p=person, papers=[each for each in self.papers if person in each.authors]
        )
        self.pages[path] = Reply(html.encode("cp932" if template == "old_homepage" else "utf-8"))
        if listed:
            page = strip_html(html)
            self._results.append({"url": self._origin + path, "title": page.title, "content": page.main})

    def _publish(self, person: Character) -> None:
        folder = f"/~{person.slug}"
        self._add(f"/seminars/{person.slug}.html", "talk", person)
        self._add(f"{folder}/papers.html", "papers", person)
        self._add(f"{folder}/members.html", "members", person)
        self.pages[f"{folder}/slides.pdf"] = Reply(b"%PDF-1.4", "application/pdf")
        self._results.append(
            {"url": f"{self._origin}{folder}/slides.pdf", "title": "講演資料", "content": person.name}
        )
        if person.site:
            self._add(f"{folder}/index.html", person.site, person, listed=not person.unlisted)
        if person.namesake_at:
            fields = ["循環器内科学", "心不全", "不整脈"]
            namesake = replace(
                person, institution=person.namesake_at, position="教授", school="医学", interests=fields
            )
            self._add(f"/medicine/{person.slug}.html", "directory", namesake)

    def answer(self, path: str, query: Mapping[str, str]) -> Reply:
        if path == "/searchapi/do":
            return Reply(
                self._render("jstage.xml", papers=self._search_papers(query)).encode(), "application/xml"
            )
        if path == "/search":
            return Reply(json.dumps({"results": self._search_pages(query)}).encode(), "application/json")
        articles = {f"/article/{paper.number}": paper for paper in self.papers}
        if path in articles:
            return Reply(self._render("article.html", paper=articles[path]).encode())
        return self.pages.get(path, Reply(b"Not found", "text/plain", 404))

    def _search_papers(self, query: Mapping[str, str]) -> list[FictionalPaper]:
        years = range(int(query.get("pubyearfrom", 0)), int(query.get("pubyearto", 9999)) + 1)
        words, author = query.get("article", "").split(), name_key(query.get("author", ""))
        return [
            paper
            for paper in self.papers
            if paper.year in years
            and (
                all(word in paper.title for word in words)
                if words
                else author in [name_key(each.name) for each in paper.authors]
            )
        ]

    def _search_pages(self, query: Mapping[str, str]) -> list[dict[str, str]]:
        words = [name_key(word) for word in query.get("q", "").split()]
        hits = [each for each in self._results if all(word in name_key(each["content"]) for word in words)]
        return (
            [each | {"content": each["content"][:120]} for each in hits]
            if query.get("pageno", "1") == "1"
            else []
        )
