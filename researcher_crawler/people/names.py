"""People's names: folding, telling them from organisations, and matching across scripts."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from researcher_crawler.people.sounds import is_family_name, is_romaji, name_roles, readings, sound_key

# For patterns on Japanese text: any letter but Latin and kana. The kanji's own ranges, which `has_kanji`
# uses, take a millisecond to compile each time.
KANJI = r"[^\W\d_A-Za-zÀ-ɏぁ-ー]"
KANA = "ぁ-ゖゝゞァ-ヺー"
LONGEST_NAME = 60

# Each group's first character stands for the others. Keys are stored, so a change here needs a migration.
_VARIANT_GROUPS = (
    "高髙 崎﨑嵜碕 辺邊邉 斉斎齋齊 沢澤 浜濱濵 島嶋嶌 吉𠮷 橋𣘺槗 広廣 国國 桜櫻 竜龍 滝瀧 徳德 恵惠 栄榮 "
    "真眞 慎愼 学學 実實 寿壽 与與 万萬 礼禮 豊豐 関關 条條 蔵藏 桧檜 曽曾 富冨 峰峯 館舘 柳栁 土圡 船舩 "
    "黒黑 瀬瀨 頼賴 薮藪籔 淵渕渊 岩巖巌 塩鹽 亀龜 会會 円圓 応應 横橫 温溫 寛寬 薫薰 勲勳 剣劍劔 顕顯 "
    "児兒 将將 穣穰 静靜 清淸 青靑 聡聰 荘莊 増增 伝傳 稲稻 内內 弥彌 野埜 来來 緑綠 郎郞 "
    "亜亞 為爲 衛衞 県縣 権權 厳嚴 鉄鐵 当當 宝寶 穂穗 満滿 遥遙 尭堯 晋晉 凛凜 槙槇 杉杦 松枩 "
    "桑桒 梅楳 秋穐龝 間閒 芦蘆 篭籠 鴎鷗 彦彥 戸戶 呉吳 ケヶヵ"
)
_FOLD: dict[int, str | None] = {ord(old): group[0] for group in _VARIANT_GROUPS.split() for old in group[1:]}
_VARIANT = re.compile(f"[{''.join(map(chr, _FOLD))}\ufe00-\ufe0f\U000e0100-\U000e01ef\u200b-\u200d\ufeff]")
_WIDE = "[\xa0\u2026\u2460-\u2473\u3000\uff01-\uffef]"
_OFTEN_WIDE = re.compile(f"{_WIDE}{_WIDE}*")  # with +, the search could not skip ahead
_WORD = re.compile(r"[^\W\d_]+(?:['’‐-][^\W\d_]+)*")
_HAS_KANA = re.compile(f"[{KANA}ｦ-ﾟ]")
_HAS_HIRAGANA = re.compile("[ぁ-ゖ]")
_KANA_ENTRY = re.compile("[ァ-ヺー]+,? [ァ-ヺー]+")
_FOREIGN_KANA = re.compile(
    "[ァィゥェォヴ]|(?<![オコゴソゾトドノホロョヨユュ])ー|^[パピプペポ]|ッ[ク-ゴドプ]$"
)
_HAS_KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f々〆]")
_ORGANISATION = re.compile(
    "学会|協会|委員|編集|研究[会所室科班部]|大学|学部|学校|会社|法人|機構|財団|事務|病院|協議会|審議会|分科会|部会|"
    "医師会|連盟|組合|本部|支部|試験場|博物館|図書館|調査|一同|有志|著者|匿名|不明|グループ|チーム|センター|"
    r"プロジェクト|コンソーシアム|ワーキング|\(株\)|^(?:ほか|他)$|^\S{3,}[会班課局室省庁係団隊署社]$|^\S{4,}部$|"
    r"\b(?:committee|society|association|group|team|consortium|collaboration|universi\w+|institute|board|office|"
    r"editors?|editorial|inc|ltd|corp|corporation|laboratory|department|cent(?:er|re)|ministry|council|agency|"
    r"project|network|investigators|hospital|foundation|anonymous|unknown|staff|et al|wg)\b"
)
# Pieces that Japanese family names begin or end with, as sound keys: Rossi and Kimani are syllables too.
_FAMILY_SOUND = re.compile(
    "(?:moto|mura|yama|[kg]awa|[sz]awa|[sz]ima|[kg]uti|[hbw]ara|[sz]aki|[hb]a[sy]a?s?i|oka|[td]ani|mori|mizu|"
    "[tz]uka|matu|naga|naka|uti|[hb]ata|kura|[kg]aki|kami|miya|nisi|sita|take|hira|[hb]ori|kubo|saka|izumi|"
    "(?:[eiou]|[dkmnswy]a)da|(?:[kg]i|[mzr]i|[bkt]o|[rwg]a)ta|(?:[sk]i|[gkz]u)no|nabe|[aeou]ki)$|"
    "^(?:yama|naka|taka|take|matu|huzi|huku|huru|yosi|kawa|nisi|miya|mizu|mura|sugi|hira|kita|kuro|mori|naga|"
    "isi|iwa|oku|saka|sira|sima|kane|hasi|hori|tuti|tuzi|ue)|"
    "^(?:sato|ito|kato|saito|goto|kondo|endo|ando|kudo|naito|muto|sudo|abe|inoe|imai|arai|hirai|asai|nagai|ota|"
    "miura|ogura|kikuti|hatori|kumagai|igarasi|azuma|higasi|minami|tani|seki|hara|kubo|oka|baba|higa|sakurai|"
    "koike|konisi|oisi|oba|doi|kanai|tamai|usui|yagi|takagi|sibuya|otake|kozai|honma|sakuma|koga|suga|"
    "ono|sano|ueno|kono|kano|yano|asano|amano|sugano|honda|kanda|handa)$"
)
_BETWEEN_NAMES = re.compile(r"[;、/|\n&]|\band\b")
_BYLINE_NOISE = re.compile(
    r"\([^()]*\)|…|\.{3}|\bet al\b\.?|(?<=[\s,、])(?:ほか|他)(?:\d+名)?\s*$|[\d*†‡§¶○◯]"
)
_UNVOICED = str.maketrans("gzdbp", "ksthh")
_INITIALS = re.compile(r"(?:[A-Z]\.?[ -]?){1,3}")


class Match(IntEnum):
    """How well two spellings agree."""

    NONE = 0
    PARTLY = 1  # the family name agrees; the given name is an initial, or has a reading that we do not know
    BY_READING = 2  # one is in kanji, and the dictionary allows the other as its reading
    SAME = 3


def normalise(text: str) -> str:
    """Return NFKC text, several times faster than `unicodedata` alone on Japanese."""
    # One wide comma sends a whole text down the slow path, so the usual suspects are converted first.
    return unicodedata.normalize("NFKC", _OFTEN_WIDE.sub(_narrow, text))


def _narrow(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def fold(text: str) -> str:
    """Fold width, case and variant kanji, so that a name can be looked for in running text."""
    text = normalise(text).casefold()
    return text if text.isascii() else _VARIANT.sub(lambda match: _FOLD.get(ord(match[0])) or "", text)


@lru_cache(maxsize=16384)
def name_parts(name: str) -> tuple[str, ...]:
    """Return a name's folded words, in the order printed."""
    return tuple(_WORD.findall(fold(name)))


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """Return a key that ignores spacing, commas, width, case and variant kanji. It is stored."""
    return "".join(filter(str.isalnum, fold(name)))


def in_japanese(text: str) -> bool:
    """Tell whether a text holds any kanji or kana."""
    return has_kanji(text) or bool(_HAS_KANA.search(text))


def has_kanji(text: str) -> bool:
    return bool(_HAS_KANJI.search(text))


@lru_cache(maxsize=16384)
def is_person(name: str) -> bool:
    """Tell a person's name from an organisation's, or from a filler such as "et al."."""
    if len(name) > LONGEST_NAME or _ORGANISATION.search(
        unicodedata.normalize("NFKC", name).casefold().strip()
    ):
        return False
    parts = name_parts(name)
    letters = "".join(parts)
    return len(letters) >= 2 and len(parts) <= 6 and len(_HAS_KANJI.findall(letters)) <= 8


@lru_cache(maxsize=16384)
def is_japanese_name(name: str) -> bool:
    """Tell whether a name has kanji or hiragana, or is plainly a Japanese one in katakana or Latin letters.

    Script says nothing of nationality: whoever publishes under a name in kanji counts. So does スミス ジョン,
    entered as a Japanese society enters its authors, but not ジョン・スミス, as a translation prints it.
    """
    if has_kanji(name) or _HAS_HIRAGANA.search(name) or _KANA_ENTRY.fullmatch(normalise(name).strip()):
        return True
    if in_japanese(name):
        return _is_japanese_in_katakana(name_parts(name))
    words = [part for part in name_parts(name) if len(part) > 1]
    return all(map(is_romaji, words)) and any(_FAMILY_SOUND.search(sound_key(word)) for word in words)


def _is_japanese_in_katakana(words: tuple[str, ...]) -> bool:
    """Tell ヤマダ・タロウ from ジョン・スミス, by a family name and no sound that Japanese names lack."""
    if len(words) > 2 or any(map(_FOREIGN_KANA.search, words)):
        return False
    # Where nothing parts the name, the dictionary's shortest family names would fit almost any.
    if len(words) == 1:
        return any(_FAMILY_SOUND.search(sound_key(words[0][:end])) for end in range(3, len(words[0]) + 1))
    return any(_FAMILY_SOUND.search(sound_key(word)) for word in words) or (
        len(words[0]) > 2 and is_family_name(words[0])
    )


def spoken_key(name: str) -> str:
    """Return a key that a name in kana or Latin letters keeps in any order and romanisation."""
    return " ".join(sorted(_sounds(name)))


def same_name(a: str, b: str) -> bool:
    """Tell whether two spellings, in any of kanji, kana and Latin letters, can be one full name."""
    return match_names(a, b) >= Match.BY_READING


@lru_cache(maxsize=16384)
def match_names(a: str, b: str) -> Match:
    """Return how well two spellings of a name agree."""
    first, second = name_parts(a), name_parts(b)
    if not first or not second or max(len(a), len(b)) > LONGEST_NAME:
        return Match.NONE
    if _same_in_some_order(first, second):
        return Match.SAME
    match has_kanji(a), has_kanji(b):
        case True, True:
            return Match.NONE
        case True, False:
            return _match_reading(first, _sounds(b))
        case False, True:
            return _match_reading(second, _sounds(a))
    return _match_sounds(_sounds(a), _sounds(b))


def split_names(text: str) -> list[str]:
    """Return the names in a byline or a cell, as printed, without notes in brackets or footnote marks."""
    # Only ASCII's wide twins are narrowed: NFKC would also rewrite some name kanji.
    text = re.sub("[！-～\u3000\xa0]", _narrow, text)
    pieces = _BETWEEN_NAMES.split(_BYLINE_NOISE.sub("", text))
    names = (name for piece in pieces for run in _split_commas(piece) for name in _split_run(run))
    return [name for name in names if name_key(name)]


def _sounds(name: str) -> tuple[str, ...]:
    # An initial stays a letter: as a sound, J would become "zy".
    return tuple(
        part if len(part) == 1 and part.isascii() else sound_key(part) or part for part in name_parts(name)
    )


def _same_in_some_order(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    joined_a, joined_b = "".join(a), "".join(b)
    return joined_b in (joined_a, "".join(a[-1:] + a[:-1])) or joined_a == "".join(b[-1:] + b[:-1])


def _match_sounds(a: tuple[str, ...], b: tuple[str, ...]) -> Match:
    full_a, full_b = (tuple(word for word in words if len(word) > 1) for words in (a, b))
    if _same_in_some_order(a, b) or (len(full_a) > 1 and sorted(full_a) == sorted(full_b)):
        return Match.SAME
    if sorted(word.translate(_UNVOICED) for word in a) == sorted(word.translate(_UNVOICED) for word in b):
        return Match.PARTLY  # sources disagree on Yamazaki and Yamasaki
    rest_a, rest_b = [word for word in a if word not in full_b], [word for word in b if word not in full_a]
    if rest_a and rest_b and len(rest_a) < len(a):
        initial, given = sorted((rest_a[0], rest_b[0]), key=len)
        if len(initial) == 1 and given[0] in (initial, {"j": "z", "c": "t", "f": "h"}.get(initial)):
            return Match.PARTLY
    return Match.NONE


def _match_reading(written: tuple[str, ...], sounds: tuple[str, ...]) -> Match:
    joined = "".join(written)
    if len(joined) > 12:
        return Match.NONE
    splits = [written] if len(written) == 2 else [(joined[:n], joined[n:]) for n in range(1, len(joined))]
    best = Match.NONE
    for family, given in splits:
        if len(sounds) == 1:
            if any(sound_key(one + two) == sounds[0] for one in readings(family) for two in readings(given)):
                return Match.BY_READING
            continue
        for family_sound, given_sound in ((sounds[0], sounds[-1]), (sounds[-1], sounds[0])):
            if family_sound in readings(family):
                if given_sound in readings(given):
                    return Match.BY_READING
                best = Match.PARTLY
    return best


def _split_commas(text: str) -> list[str]:
    """Split at commas, but for those inside a name: 山田, 太郎 and Yamada, T."""
    pieces = [" ".join(piece.split()) for piece in text.split(",") if piece.strip()]
    names: list[str] = []
    awaits_given_name = False
    for piece in pieces:
        one_word = len(name_parts(piece)) == 1
        if awaits_given_name and (_INITIALS.fullmatch(piece) or (one_word and _is_half(names[-1], piece))):
            names[-1] += f", {piece}"
            awaits_given_name = False
        else:
            names.append(piece)
            awaits_given_name = one_word
    return names


def _is_half(family: str, given: str) -> bool:
    if not has_kanji(family):
        return in_japanese(family) == in_japanese(given)
    return in_japanese(given) and not is_full_name(family) and not is_full_name(given)


def _split_run(text: str) -> list[str]:
    """Split Japanese names that only spaces or ・ separate. In katakana, ・ stands inside a name."""
    if not has_kanji(text) or "," in text or not is_person(text[:8]):
        return [text]
    if "・" in text and all(map(has_kanji, text.split("・"))):
        return [piece.strip() for piece in text.split("・")]
    words = text.split()
    if len(words) > 1 and all(map(is_full_name, words)):
        return words
    if len(words) >= 4 and len(words) % 2 == 0 and any(len(word) > 1 for word in words):
        return [" ".join(words[n : n + 2]) for n in range(0, len(words), 2)]
    return [text]


def is_full_name(word: str) -> bool:
    """Tell whether an unspaced word of Japanese is a family and a given name, and not just one of them."""
    roles = name_roles(fold(word)) if len(word) <= 12 else ()
    return len(roles) > 1 and (len(word) >= 4 or (roles[0] == "姓" and roles[-1] == "名"))
