"""The institution that a Japanese host name or e-mail address belongs to."""

import re

from researcher_crawler.people.addresses import host_and_path
from researcher_crawler.people.gazetteer import known_institutions, latin_words

_DOMAIN = re.compile(r"([a-z0-9-]+)\.(?:ac|go)\.jp$|(?:^|\.)(riken|keio|waseda|oist|kek|jaxa)\.jp$")
# These hold pages on everybody.
_DIRECTORY = re.compile(r"(?:kaken|nrid|cir?|repo)\.nii\.ac\.jp$|\.(?:jst|jsps)\.go\.jp$")
_MAIL = re.compile(r"(?:@|＠|[\[({_ ](?:at|AT)[\])}_ ]) ?([a-z0-9.-]{3,60}\.jp)\b")
# Those that neither "place-u", "u-place", the place alone nor an acronym in the table gives.
_IRREGULAR = {
    "hokudai": "北海道大学", "isct": "東京科学大学", "tuat": "東京農工大学", "ocha": "お茶の水女子大学",
    "hit-u": "一橋大学", "ynu": "横浜国立大学", "nitech": "名古屋工業大学", "tut": "豊橋技術科学大学",
    "nagaokaut": "長岡技術科学大学", "kit": "京都工芸繊維大学", "kyutech": "九州工業大学",
    "tmu": "東京都立大学", "omu": "大阪公立大学", "tus": "東京理科大学", "ritsumei": "立命館大学",
    "kwansei": "関西学院大学", "dendai": "東京電機大学", "shibaura-it": "芝浦工業大学",
    "aoyama": "青山学院大学", "nao": "国立天文台", "ism": "統計数理研究所", "ims": "分子科学研究所",
    "nara-wu": "奈良女子大学", "fun": "公立はこだて未来大学",
}  # fmt: skip


def institution_of_site(url: str) -> str:
    host = host_and_path(url)[0]
    return "" if _DIRECTORY.search(host) else _institution_of(host)


def institution_of_mail(html: str) -> str:
    """Return the institution of a page's e-mail addresses, if they agree on one."""
    found = {_institution_of(host) for host in _MAIL.findall(html)} - {""}
    return found.pop() if len(found) == 1 else ""


def _institution_of(host: str) -> str:
    if not (domain := _DOMAIN.search(host)):
        return ""
    label = domain[1] or domain[2]
    place = latin_words(label.removeprefix("u-").removesuffix("-u"))
    # u-shizuoka-ken and the like fit no spelling, and so give nothing.
    spellings = [("university", *place), (*place, "university"), latin_words(label)]
    spellings = spellings if label.startswith("u-") else spellings[1:] + spellings[:1]
    known = known_institutions()
    keys = (known.latin.get(words, "") for words in spellings)
    return _IRREGULAR.get(label) or next((key for key in keys if key and key not in known.abroad), "")
