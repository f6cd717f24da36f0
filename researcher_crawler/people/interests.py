"""The research interests that a page lists."""

import re
from collections.abc import Container

MAX_INTERESTS = 10

_HINT = re.compile("研究[分キテ領の興]|専|キーワ|興味|nterest|eyword|esearch [AFTaft]|xpertise|Field|EREST")
_LABEL = re.compile(
    r"\W{0,3}(?:(?:主な|現在の)?(?:研究(?:分野|キーワード|テーマ|領域|の?興味)|専 ?門(?:分野|領域)?|"
    r"キーワード|興味)|(?:research )?(?:interests?|keywords?)|research (?:areas?|fields?|topics?)|"
    r"expertise|fields(?: of (?:research|interest))?)"
    r"(?: ?(?:【.{0,12}】|\(\d+件\)|\d+$))?(?:[\]】 ]*:|[\]】]|$| (?![a-z])) *",
    re.IGNORECASE,
)
_SENTENCE = re.compile("(?:専門|専攻|研究分野)(?:分野)?は[,、]?([^。.]{2,80})")
_NEXT_SECTION = re.compile(
    r"歴\b|学位|所属|連絡|業績|論文|受賞|著書|担当|リンク|趣 ?味|^研究(?:内容|概要|課題|室)|:|\d{4}|"
    r"^(?:institutions|education|publications?|contact|career|news|awards?|experience|links?|cv|biography)\b",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[,、;/。()]|\band\b|で(?:す|ある)|研究代表者(?:以外)?|小区分\d+:")
_CONTACT = re.compile(
    r"@|\bat\b.*\.|\d{2,}\W{1,2}\d{2,}|\d{6}|mail|メール|電話|\b(?:tel|fax|phone)\b|http", re.IGNORECASE
)


def read_interests(lines: list[str], headings: Container[str], links: Container[int]) -> list[str]:
    """Return the first list of interests in a page's NFKC lines. `links` numbers the bare links."""
    for number, line in enumerate(lines):
        if not _HINT.search(line):
            continue
        if number not in links and (label := _LABEL.match(line)):
            rest = line[label.end() :]
            values = [rest] if rest else _listed(lines[number + 1 : number + 1 + MAX_INTERESTS], headings)
        elif "は" in line and (sentence := _SENTENCE.search(line)):
            values = [sentence[1]]
        else:
            continue
        terms = (term.strip(" .・-") for value in without_contacts(values) for term in _BETWEEN.split(value))
        if found := [term for term in terms if 1 < len(term) <= (50 if term.isascii() else 25)]:
            return list(dict.fromkeys(found))[:MAX_INTERESTS]
    return []


def without_contacts(texts: list[str]) -> list[str]:
    """Drop whatever may hold an e-mail address or a phone number."""
    return [text for text in texts if not _CONTACT.search(text)]


def _listed(following: list[str], headings: Container[str]) -> list[str]:
    values = []
    for line in following:
        if len(line) > 120 or line in headings or _NEXT_SECTION.search(line) or _LABEL.match(line):
            break
        values.append(line)
        if "、" in line or "," in line:  # a list on one line
            break
    return values
