"""Services and sites on loopback, and real crawls of them. Everybody here is fictional."""

import csv
import io
import json
import subprocess
from dataclasses import dataclass

from click.testing import CliRunner

from researcher_crawler.cli.main import main
from researcher_crawler.crawling.launch import crawl_command
from researcher_crawler.people.names import name_key
from tests.loopback import Reply


def profile(name, institution="北架空大学", position="教授", extra=""):
    return f"""<meta charset="utf-8"><title>{name}のホームページ</title><h1>{name}</h1>
    <p>{institution} 情報学部 {position}</p><p>博士（工学）</p><h2>研究分野</h2><p>画像認識、機械学習</p>
    <h2>略歴</h2><ul><li>2005年3月 {institution} 大学院博士課程修了</li>
    <li>2024年4月 {institution} {position}（現職）</li></ul><h2>所属学会</h2><p>架空学会</p>{extra}"""


@dataclass
class Result:
    status: int
    output: str
    rows: list

    @property
    def row(self):
        (row,) = self.rows
        return row


def read_feed(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))) if path.is_file() else []


class World:
    def __init__(self, services, site, folder):
        self.services, self.site, self.folder = services, site, folder
        self.feed = folder / "feed.csv"
        self.store_uri = f"sqlite:///{folder / 'store.db'}"
        self.authors = {}  # keyword: names, the most prolific first
        self.institutions = {}
        self.results = {}  # name: URLs
        services.routes |= {"/searchapi/do": self.jstage, "/search": self.searxng, "/article": self.article}

    def add(self, name, path, page=None, institution="北架空大学", keyword="画像認識"):
        """Make somebody an author, with a page that a search for them finds."""
        if name not in self.authors.setdefault(keyword, []):
            self.authors[keyword].append(name)
        self.institutions[name] = institution
        url = self.site.url + path if path.startswith("/") else path
        if path.startswith("/"):
            self.site.routes[path] = profile(name, institution) if page is None else page
        self.results.setdefault(name, []).append(url)
        return url

    def jstage(self, hit):
        keyword = hit.query.get("article", "")
        names = self.authors.get(keyword, [])
        entries = [
            f"<entry><article_title><ja>{keyword}の研究 第{rank}-{n}報</ja></article_title><article_link><ja>"
            f"{self.services.url}/article?name={name.replace(' ', '+')}&amp;n={keyword}{n}</ja>"
            f"</article_link><author><ja><name>{name}</name></ja></author><pubyear>2026</pubyear></entry>"
            for rank, name in enumerate(names)
            for n in range(2 * (len(names) - rank) + 10)
        ]
        return Reply(
            '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
            f"<result><status>{'0' if entries else 'ERR_001'}</status></result>"
            f"<o:totalResults>{len(entries)}</o:totalResults>{''.join(entries)}</feed>",
            type="application/xml",
        )

    def article(self, hit):
        name = hit.query["name"]
        return (
            f'<meta charset="utf-8"><meta name="citation_author" content="{name}">'
            f'<meta name="citation_author_institution" content="{self.institutions[name]}">'
        )

    def searxng(self, hit):
        found = [
            {"url": url, "title": name, "content": f"{name} プロフィール"}
            for name, urls in self.results.items()
            if name_key(name) in name_key(hit.query["q"]) and hit.query["pageno"] == "1"
            for url in urls
        ]
        return Reply(json.dumps({"results": found}), type="application/json")

    @property
    def settings(self):
        return {
            "AUTHOR_SOURCES": "jstage",
            "JSTAGE_URL": self.services.url,
            "PAGE_SOURCES": "searxng",
            "SEARXNG_URL": self.services.url,
            "ALLOWED_PRIVATE_NETWORKS": "127.0.0.1/32",
            "DOWNLOAD_DELAY": 0,
            "STORE_URI": self.store_uri,
        }

    def command(self, spider="researchers", arguments=None, **settings):
        arguments = {"keyword": "、".join(self.authors)} if arguments is None else arguments
        return [*crawl_command(spider, arguments, self.settings | settings), "-O", str(self.feed)]

    def forget_hits(self):
        self.services.hits.clear()
        self.site.hits.clear()

    def run(self, *arguments, env=None, **settings):
        self.forget_hits()
        command = self.command(*arguments, **settings)
        done = subprocess.run(
            command, cwd=self.folder, env=env, capture_output=True, encoding="utf-8", timeout=120
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def crawl(self, *arguments, **settings):
        done = self.run(*arguments, **settings)
        return Result(done.returncode, done.stdout + done.stderr, read_feed(self.feed))

    def cli(self, *arguments):
        return CliRunner().invoke(
            main, [*map(str, arguments), "--store", self.store_uri], catch_exceptions=False
        )
