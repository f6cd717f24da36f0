"""Spot what may be a person's name in a title or a short line, with how much it looks like one, up to 1."""

import re
from functools import lru_cache
from itertools import pairwise

from researcher_crawler.people.institutions import mentions
from researcher_crawler.people.names import KANA, KANJI, fold, has_kanji, is_japanese_name, is_person
from researcher_crawler.people.sounds import is_family_name, name_roles

_AROUND_NAME = re.compile(
    "ホームページ|ウェブサイト|ウェブページ|個人|ページ|サイト|プロフィール|自己紹介|履歴書?|略歴|経歴|紹介|"
    "部屋|業績|へようこそ|について|です|と申します|公式|氏名|名前|教員|研究者(?:情報|詳細|総覧)?|特任|特命|"
    "客員|名誉|主任|准教授|助教授|教授|講師|助教|助手|研究員|博士|先生|医師|部長|"
    r"\d[年月日]|"
    "の(?<![ぁ-ん ]の)(?![ぁ-ん])|は(?<![ぁ-ん ]は)(?![ぁ-ん])"
)
_JAPANESE_RUN = re.compile(f"(?:{KANJI}|[{KANA} ・]){{2,}}")
_NEVER_IN_A_NAME = re.compile("研究|学[科部院会位歴]|専攻|情報|分野|連絡|所属|[府県区をがにで]$")
_READING_FOLLOWS = re.compile(r" ?\([ぁ-ー]{2,8} [ぁ-ー]{2,8}[),、]")
_LAB = re.compile("研究室|ゼミ|Lab|Group")
# A lab's site puts its head's name on every member's page.
_LAB_NAME = re.compile(r"(?:\w{1,5} )?\w{1,8} ?(?:研究室|ゼミ)|(?:\w{1,15} ){1,2}(?:Lab\b|Laboratory|Group)")
_CAPITALISED = r"[A-ZÀ-ÞŌŪ][A-Za-zÀ-ɏ'’-]*+\.?"
_LATIN_RUN = re.compile(f"{_CAPITALISED}(?:,? {_CAPITALISED})+")
_POSSESSIVE = re.compile("['’]s")
_NOT_NAME_WORDS = frozenset(
    """
    about academic address affiliation ai assistant associate awards back bio biography blog brief
    candidate career computer contact content current curriculum cv c.v d data doctoral dr education
    email engineering english experience faculty fellow github google graduate hello hi home homepage
    hp i i'm index information interest interests introduction japan japanese kaken lab learning
    lecturer link links list machine main mathematics me member members menu mr ms my name navigation
    news official orcid page pages personal ph ph.d phd physics portfolio position postdoc
    postdoctoral prof professor profile projects publication publications recent research researcher
    researchers researchmap resume scholar school science scientist search selected self
    self-introduction senior short site skip student studies talks teaching the theory to toggle top
    vitae web webpage website welcome wikipedia work works
    """.split()
)


def without_lab_name(title: str) -> str:
    return _LAB_NAME.sub("|", title) if _LAB.search(title) else title


@lru_cache(maxsize=4096)
def japanese_names_in(text: str) -> list[tuple[str, float]]:
    if text.isascii():
        return []
    found = []
    for run in _JAPANESE_RUN.findall(_AROUND_NAME.sub("|", text)):
        words = run.replace("・", " ").split()
        if len(words) in (3, 4) and all(len(word) == 1 for word in words):
            words = ["".join(words)]  # 山 田 太 郎
        whole = " ".join(words)
        for name in (
            [whole]
            if len(words) == 2 and _likeness(whole) > 0.5
            else [*words, *map(" ".join, pairwise(words))]
        ):
            if 2 <= len(name) <= 13 and (likeness := _likeness(name)):
                has_reading = _READING_FOLLOWS.match(text, text.find(name) + len(name))
                found.append((name, 1.0 if has_reading else likeness * (1 if name == whole else 0.9)))
    return found


@lru_cache(maxsize=4096)
def latin_names_in(text: str) -> list[tuple[str, float]]:
    found = []
    for run in _LATIN_RUN.findall(text):
        words: list[str] = []
        for word in [*_POSSESSIVE.sub(" the ", run).split(), "the"]:
            if word.lower().strip(".,") not in _NOT_NAME_WORDS:
                words.append(word)
                continue
            name = " ".join(words).strip(".,")
            if 2 <= len(words) <= 4 and is_person(name) and not mentions(name):
                # With a comma it is as often a place: Sendai, Miyagi.
                found.append((name, (1.0 if is_japanese_name(name) else 0.6) * (0.7 if "," in name else 1)))
            words = []
    return found


@lru_cache(maxsize=8192)
def _likeness(name: str) -> float:
    family, _, given = name.partition(" ")
    if not has_kanji(name):
        return 0.4 if given and min(name.replace(" ", "")) >= "ァ" else 0.0
    if len(family) > (5 if given else 7) or len(given) > 5 or _NEVER_IN_A_NAME.search(name):
        return 0.0
    folded = fold(name)
    roles = name_roles(folded)
    if len(roles) < 2 or not is_person(name):
        return 0.0
    is_place = roles[0] == "地名"
    if is_place and name[-1] in "都道市町村":
        return 0.0
    starts = roles[0] == "姓" or (is_place and is_family_name(folded.split()[0] if given else folded[:2]))
    ends = roles[-1] == "名"
    if starts and ends:
        return 1.0 if len(roles) <= 3 else 0.5
    if not given:
        return 0.0 if len(name) > 5 else 0.7 if starts or ends else 0.25 * (len(name) > 2)
    if starts or ends:
        return 0.85 if len(given) <= 3 else 0.4
    # Rare names are not in the dictionary, but have a name's shape. Two spaced kanji are a label: 略 歴.
    return 0.0 if len(name) > 6 else 0.25 if len(name) == 3 else 0.55
