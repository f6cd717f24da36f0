"""Take e-mail addresses and phone numbers out of text before it is stored."""

import re
from dataclasses import replace

from classifier.page import PageText

MASK = "[***]"

# Each pattern starts at the part that is rare in text, since a page's every character is tried against it.
_AT_WORD = "at|AT|At|ａｔ|アット(?:マーク)?|あっと(?:まーく)?|[@＠]"
_SIGNS, _OPENERS, _CLOSERS = "@＠★☆●■◎＊*#＃", r"\[(（{<＜【［", r"\])）}>＞】］"
# One class in front lets the engine skip ahead, which three branches would not.
_AT = (
    f"[{_SIGNS}{_OPENERS}_-]"
    f"(?:(?<=[{_SIGNS}])|(?<=[{_OPENERS}]) ?(?:{_AT_WORD}) ?[{_CLOSERS}]|(?<=[_-])(?:at|AT)[_-])"
)
_DOT = r"(?:[.．]| ?[\[(（{] ?(?:dot|DOT|\.) ?[\])）}] ?| (?:dot|DOT) )"
_LABEL = r"[A-Za-z0-9ａ-ｚ-]{1,63}+"
_DOMAIN = rf"{_LABEL}(?:{_DOT}{_LABEL}){{1,6}}"
_AFTER_NAME = re.compile(f"{_AT} ?{_DOMAIN}")
_SPELT_OUT = re.compile(rf" (?:at|AT) (?:{_LABEL}{_DOT}){{1,5}}(?:jp|com|edu|org|net)(?![a-z])")
_NAME = re.compile(r"[A-Za-z0-9ａ-ｚ０-９._%+-]{1,64} ?\Z")

_GAP = r"[-‐‑–—−ー－ ()（）.]"
_PHONE = re.compile(
    rf"[0０+＋](?<![\d/.=_A-Za-z-].)(?:(?<=[+＋])\d{{1,3}}{_GAP}{{0,2}}(?:0\) ?)?)?"
    rf"(?:\d{{1,4}}{_GAP}{{1,2}}\d{{1,4}}{_GAP}{{1,2}}\d{{3,4}}|\d{{9,10}})(?![-\d]|\.\d)"
)
FEWEST_PHONE_DIGITS = 10


def _mask_addresses(text: str, after_name: re.Pattern[str]) -> str:
    pieces, done = [], 0
    for match in after_name.finditer(text):
        name = _NAME.search(text, max(done, match.start() - 65), match.start())
        if name and match[0][-1].isalpha():
            pieces += [text[done : name.start()], MASK]
            done = match.end()
    return "".join([*pieces, text[done:]])


def _mask_phone(match: re.Match[str]) -> str:
    return MASK if sum(map(str.isdigit, match[0])) >= FEWEST_PHONE_DIGITS else match[0]


def mask(text: str) -> str:
    """Return the same lines less their addresses and numbers, also those written to fool robots."""
    return _PHONE.sub(_mask_phone, _mask_addresses(_mask_addresses(text, _AFTER_NAME), _SPELT_OUT))


def mask_page(page: PageText) -> PageText:
    text = mask(page.text)
    if text == page.text:  # The headings and the main lines are parts of it.
        return replace(page, title=mask(page.title))
    main = text if page.main == page.text else mask(page.main)
    return replace(
        page, title=mask(page.title), headings=list(map(mask, page.headings)), text=text, main=main
    )
