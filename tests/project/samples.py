"""The files that the docs' examples name. Every person and paper in them is fictional."""

import json
import shutil
from pathlib import Path

from researcher_crawler.exports.sheets import write_table
from tests.papers import pdf_bytes
from tests.reviewing.fiction import BYLINES, PAPERS, YEAR

ROOT = Path(__file__).parents[2]
MANUSCRIPT = [
    (72, 760, 18, "機械翻訳のリランキング"),
    (72, 700, 10, "機械翻訳の出力をリランキングする手法を提案し、対訳辞書を用いて評価する。"),
]


def _bibtex(papers):
    return "\n".join(
        f"@article{{p{number}, title={{{paper.title}}}, year={paper.year},"
        f" author={{{' and '.join(author.name for author in paper.authors)}}}}}"
        for number, paper in enumerate(papers)
    )


def write_samples(folder, site):
    shutil.copytree(ROOT / "data", folder / "data")
    shutil.copytree(ROOT / "data/training/pages", folder / "saved-pages")
    shutil.copy(ROOT / "data/training/pages/registry-profile.html", folder / "page.html")
    shutil.copy(ROOT / "data/keywords.txt", folder)
    for name in ("classifier/models", "papers", "my-papers"):
        (folder / name).mkdir(parents=True)
    for name in ("manuscript.pdf", "papers/one.pdf", "my-papers/one.pdf"):
        (folder / name).write_bytes(pdf_bytes([MANUSCRIPT]))

    labels = map(json.loads, (ROOT / "data/training/fictional.jsonl").read_text("utf-8").splitlines())
    texts = {
        "labels.jsonl": "\n".join(
            json.dumps(row | {"file": f"data/training/{row['file']}"}) for row in labels
        ),
        "people.csv": "氏名,所属\n青葉 千尋,北架空大学",
        "verdicts.csv": f"url,判定,氏名\n{site}/~aoba/index.html,本人,青葉 千尋",
        **dict.fromkeys(("library.bib", "papers.bib", "proceedings.bib"), _bibtex(PAPERS)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")

    authors = {author.name: author.affiliation for paper in PAPERS for author in paper.authors}
    members = [("氏名", "所属"), *authors.items(), ("山田 太郎", "架空大学"), ("鈴木 花子", "架空大学")]
    tables = {
        "members.xlsx": members,
        "committee.xlsx": members,
        "proceedings.xlsx": [("題目", "著者", "年"), *((*paper, YEAR - 1) for paper in BYLINES.items())],
        "submissions.xlsx": [("番号", "題目", "著者"), (1, "機械翻訳の評価", "春野 一郎 (北架空大学)")],
    }
    for name, rows in tables.items():
        write_table(folder / name, rows)
