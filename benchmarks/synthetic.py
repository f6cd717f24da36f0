"""A fictional web of any size on loopback: five new people for every keyword, each on a host of their own.

python -m benchmarks.synthetic PORT PAGE_LATENCY_SECONDS
"""

import asyncio
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from benchmarks.replay import ROOT, free_port, running

FAMILIES = """青葉 白峰 黒羽 若松 月岡 霧島 朝霧 鷹野 雪村 風間
    花房 星野 森下 川瀬 松永 竹内 石原 藤井 中西 高木""".split()
GIVEN = [
    one + two
    for one in "健真和直正信秀弘達哲智康俊裕雅義克英光博"
    for two in "一二也之彦夫雄樹郎司人明志平介太治生行"
]
HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n"
HOSTS = 200
OTHER_PAGES = 4
FILLER = "<li>架空 太郎, 架空 花子: 架空の手法に関する検討, 架空学会論文誌, Vol. 1, pp. 1-9, 2025.</li>" * 80


def person(number: int) -> str:
    return f"{FAMILIES[number % len(FAMILIES)]} {GIVEN[number // len(FAMILIES)]}"


NUMBERS = {person(number): number for number in range(len(FAMILIES) * len(GIVEN))}


def papers(keyword: str, port: int) -> str:
    first = 5 * int(keyword.removeprefix("分野") or 0)
    entries = [
        f"<entry><article_title><ja>{keyword}における物体検出の研究 第{rank}-{n}報</ja></article_title>"
        f"<article_link><ja>http://127.0.0.1:{port}/article?person={first + rank}&amp;n={n}</ja>"
        f"</article_link><author><ja><name>{person(first + rank)}</name></ja></author>"
        "<pubyear>2026</pubyear></entry>"
        for rank in range(5 if keyword else 0)
        for n in range(12 - 2 * rank)
    ]
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<result><status>{'0' if entries else 'ERR_001'}</status></result>"
        f"<o:totalResults>{len(entries)}</o:totalResults>{''.join(entries)}</feed>"
    )


def results(query: dict[str, str], port: int) -> str:
    name = " ".join(query["q"].split()[:2])
    site = f"http://127.2.0.{NUMBERS[name] % HOSTS + 1}:{port}"
    # The profile looks no better than the others, and comes last.
    pages = [*range(1, OTHER_PAGES + 1), 0] if query["pageno"] == "1" else []
    return json.dumps(
        {"results": [{"url": f"{site}/page?person={NUMBERS[name]}&n={n}", "title": name} for n in pages]}
    )


def answer(path: str, query: dict[str, str], port: int) -> str:
    if path == "/searchapi/do":
        return papers(query.get("article", ""), port)
    if path == "/search":
        return results(query, port)
    if "person" not in query:
        return ""
    name = person(int(query["person"]))
    if path == "/article":
        return (
            f'<meta name="citation_author" content="{name}">'
            '<meta name="citation_author_institution" content="北架空大学">'
        )
    if query["n"] != "0":
        return f"<title>発表論文一覧</title><h1>発表論文一覧</h1><ol>{FILLER}</ol>"
    return (
        f"<title>{name}のホームページ</title><h1>{name}</h1><p>北架空大学 情報学部 教授</p>"
        "<p>博士（工学）</p><h2>研究分野</h2><p>物体検出、機械学習</p>"
        "<h2>略歴</h2><p>2005年3月 北架空大学 博士課程修了</p>"
        f"<p>2024年4月 北架空大学 教授（現職）</p><h2>論文</h2><ol>{FILLER[: len(FILLER) // 8]}</ol>"
    )


async def serve(port: int, latency: float) -> None:
    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                url = urlsplit((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
                await asyncio.sleep(latency * (url.path == "/page"))
                body = answer(url.path, dict(parse_qsl(url.query)), port).encode()
                writer.write(HEAD % len(body) + body)
        writer.close()

    await asyncio.start_server(talk, ["127.0.0.1", *(f"127.2.0.{n + 1}" for n in range(HOSTS))], port)
    print("ready", flush=True)
    await asyncio.sleep(3600)


def write_keywords(path: Path, count: int) -> Path:
    path.write_text("\n".join(f"分野{n:04}" for n in range(count)), "utf-8")
    return path


@contextmanager
def synthetic_web(page_latency: float = 0) -> Iterator[dict[str, object]]:
    """Serve the web, and give the settings with which a crawl uses it."""
    port = free_port()
    with running(
        [sys.executable, "-m", __name__, port, page_latency], cwd=ROOT, stdout=subprocess.PIPE
    ) as server:
        assert server.stdout and server.stdout.readline()
        url = f"http://127.0.0.1:{port}"
        sources = {
            "AUTHOR_SOURCES": "jstage",
            "JSTAGE_URL": url,
            "PAGE_SOURCES": "searxng",
            "SEARXNG_URL": url,
        }
        yield sources | {"ALLOWED_PRIVATE_NETWORKS": "127.0.0.0/8", "DOWNLOAD_DELAY": 0}


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), float(sys.argv[2])))
