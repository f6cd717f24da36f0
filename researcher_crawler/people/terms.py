"""The words of keywords and titles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from classifier.tokens import chunks, nouns, tagger

MAX_SUGGESTIONS = 5
MAX_FIELD_WORDS = 20

# Words that titles and profiles of every field use.
_GENERAL = frozenset(
    """
    研究 分野 検討 考察 分析 解析 評価 開発 提案 手法 方法 技術 応用 利用 活用 影響 効果 関係
    関連 問題 課題 現状 展望 報告 事例 調査 実験 基礎 特性 構築 実現 設計 支援 向上 比較 日本
    大学 教育 情報 科学 工学 社会 可能 特集 解説 紹介 中心 対象 変化 システム モデル データ ため
    こと もの
    a an the of on in for and or to by at as is are its with from using based via through between
    toward towards study studies research analysis method methods approach effect effects evaluation
    development new novel system systems model models data application applications case japan
    japanese university
    """.split()
)
_NOUN_LIKE = ("名詞", "接頭辞", "接尾辞", "形状詞")
_LATIN_WORD = re.compile(r"[^\W_][\w'+#-]*")


def shorter_terms(keyword: str) -> list[str]:
    """Return parts of a keyword to try when the whole has few hits, the longest first."""
    keyword = " ".join(unicodedata.normalize("NFKC", keyword[:200]).split())
    joint = " " if keyword.isascii() else ""
    spans = [
        run[start:end]
        for run in _runs(keyword)
        for start in range(len(run))
        for end in range(len(run), start, -1)
        if run[start][1] != "接尾辞" and run[end - 1][1] != "接頭辞"
    ]
    terms = (joint.join(word for word, _ in span) for span in sorted(spans, key=len, reverse=True))
    wanted = (term for term in terms if len(term) > 1 and term != keyword and term.lower() not in _GENERAL)
    return list(dict.fromkeys(wanted))[:MAX_SUGGESTIONS]


def content_words(text: str) -> list[str]:
    """Return the words of a title or keyword that say something of its field, in lower case."""
    text = unicodedata.normalize("NFKC", text).lower()
    words = _LATIN_WORD.findall(text) if text.isascii() else nouns(text)
    return [
        word for word in words if len(word) > 1 + word.isascii() and word.isalpha() and word not in _GENERAL
    ]


def field_words(titles: Iterable[str]) -> tuple[str, ...]:
    """Return the content words that the most titles have."""
    counts = Counter(word for title in titles for word in dict.fromkeys(content_words(title)))
    return tuple(word for word, _ in counts.most_common(MAX_FIELD_WORDS))


def _runs(keyword: str) -> list[list[tuple[str, str]]]:
    """Return the compounds of a keyword, each as its words with their parts of speech."""
    runs: list[list[tuple[str, str]]] = [[]]
    if keyword.isascii():
        for word in _LATIN_WORD.findall(keyword):
            if len(word) <= 4 and word.lower() in _GENERAL and word.lower() not in ("data", "case"):
                runs.append([])
            else:
                runs[-1].append((word, "名詞"))
        return runs
    for node in tagger()(next(chunks(keyword))):
        part = "名詞" if node.is_unk and node.surface.isalnum() else node.feature_raw.partition(",")[0]
        if node.white_space or part not in _NOUN_LIKE:
            runs.append([])
        if part in _NOUN_LIKE:
            runs[-1].append((node.surface, part))
    return runs
