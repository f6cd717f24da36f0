"""A small fictional society. Every person, institution and paper here is made up."""

from datetime import UTC, datetime

from click.testing import CliRunner

from researcher_crawler.cli.main import main
from researcher_crawler.library.paper_lists import Submission, parse_authors
from researcher_crawler.people.records import Manuscript, Paper

YEAR = datetime.now(UTC).year


def paper(title, byline, age=1, **fields):
    return Paper(title, parse_authors(byline), None if age is None else YEAR - age, **fields)


def submission(byline="春野 一郎 (北架空大学)", title="機械翻訳のリランキング", number="M-1", **fields):
    return Submission(Manuscript(number, title, authors=parse_authors(byline)), **fields)


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


# 春野 wrote the manuscript. 夏川 is his co-author and 月島 his colleague; 若葉 studies under 秋山.
BYLINES = {
    "機械翻訳のリランキング手法": "春野 一郎 (北架空大学)、夏川 二郎 (南架空大学)",
    "機械翻訳におけるリランキングの評価": "若葉 学 (東架空大学)、秋山 三郎 (東架空大学)",
    "機械翻訳のリランキングの高速化": "秋山 三郎 (東架空大学)、冬木 四郎 (西架空大学)",
    "対訳辞書による機械翻訳": "冬木 四郎 (西架空大学)、秋山 三郎 (東架空大学)",
    "機械翻訳とリランキング": "月島 五郎 (北架空大学)",
    "機械翻訳の自動評価": "星川 花子 (星見台大学)",
    "文書検索のリランキング": "雲井 桃子 (夢見工科大学)",
    "音声翻訳の遅延": "雪平 梅子 (海原学院大学)",
    "手話の認識": "風見 桜子 (虹ヶ丘大学)",
}
PAPERS = [paper(title, byline) for title, byline in BYLINES.items()]
