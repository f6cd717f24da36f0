"""Institutions: finding them in a text, and knowing their short, English and former names."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from researcher_crawler.people.gazetteer import FILLERS, LATIN_WORD, Table, known_institutions, latin_words
from researcher_crawler.people.names import KANJI, fold, in_japanese
from researcher_crawler.people.sounds import readings, sound_key

_LETTER = r"[^\W\d_ぁ-ゖ]"
_WORD_BEFORE = re.compile(f"(?:{_LETTER}|・(?=[ァ-ー]))+$")
_WORD_AFTER = re.compile(f" ?(?:[A-Za-z][A-Za-z&.-]*(?: [A-Z][A-Za-z]*)*|{_LETTER}{{2,20}})")
_AFTER_LEGAL_FORM = re.compile(r"法人 ?([\w・]{2,20})$")
_DATE_END = re.compile(r"[\d元一二三四五六七八九十](?:年度?|月|日付?)")
_LEAD_IN = re.compile(r".*(?:法人|現在|所属|教授|講師|助教|研究員|機構)|^同大学?|^[元現同旧兼]")
_NOT_A_NAME = re.compile(
    "[各本他当同両全大]?|[国公私県市]立|海外|国内|出身|所属|研究|総合|[附付]属|工業|短期|非常勤"
)
_NO_INSTITUTION = re.compile(
    "^(?:無所属|フリー(?:ランス)?|none|n/a|unknown|student|japan)$|"
    "^(?:independent|freelance|dep(?:artmen)?t|faculty|graduate|school|division)|"
    "(?:学[部科系府類群]|研究[科院室部]|大学院|専攻|講座|教室|課程|部門|[内外]科)$"
)
_CAPITALISED_WORD = re.compile("[A-Z][A-Za-z]*")
_CAPITALISED = r"(?!(?:The|At|In|Professor|Lecturer|Student|Researcher|Fellow|Ph|Present)\b)[A-ZÀ-Þ][\w'’-]+"
_PHRASE = rf"{_CAPITALISED}(?: (?:(?:and|&) )?{_CAPITALISED}){{0,4}}"
_LATIN_KIND = re.compile(r"Univ|College|Institut|Hospital|Museum|Laborator|Inc\b|Corp|Ltd")
# Compiled on first use, since most institutions are in the table.
_LATIN_NAME = (
    r"\b(?:(?P<college>National Institute of Technology(?: \(KOSEN\))?,? (?P<town>\w+) College)"
    rf"|(?P<school>(?:{_PHRASE} )?Univ(?:ersit\w+|\.|\b)"
    rf"(?: (?:(?:of|de|di) (?:the )?|(?<=[éàt] )){_PHRASE})?"
    rf"|{_PHRASE} (?:Institute of Technology|College(?! of)))"
    rf"|(?P<company>{_PHRASE})(?:,? (?:Inc\b\.?|Corp(?:oration|\.)|Co\.,? ?Ltd\b\.?|Ltd\b\.?))"
    rf"|(?P<unit>{_PHRASE} (?:Institutes?|Hospital|Museum|National Laboratory)(?: (?:of|for) {_PHRASE})?))"
)
_PRODUCTS = (" Scholar", " scholar", " Sites", " Map", " Press", " Lic", " Analy", " Calen", " Form", "+")
_BARE_SHORT_NAME = re.compile(f"{_LETTER}{{2}}大(?!{KANJI})")


class Mention(NamedTuple):
    """An institution where a text names it."""

    start: int
    end: int
    key: str
    may_be_department: bool = False


def institution_key(text: str) -> str:
    """Return one key for all names of the first institution in a text, or "" if it names none."""
    return next(iter(institutions_in(text)), "")


def institutions_in(text: str) -> list[str]:
    """Return the keys of the institutions in an affiliation, in order, without their departments."""
    return list(_keys(text))


def same_institution(a: str, b: str) -> bool:
    """Tell whether two affiliations share an institution."""
    first, second = _keys(a), _keys(b)
    if first and second:
        return any(_same_key(one, other) for one in first for other in second)
    # A company that we do not know: 架空電機 is in 架空電機株式会社 研究部.
    unknown, other = ("".join(fold(text).split()) for text in ((b, a) if first else (a, b)))
    return len(unknown) > 2 and unknown in (*first, *second, other) and not _is_placeholder(unknown)


def different_institutions(a: str, b: str) -> bool:
    """Tell whether two affiliations surely differ. Unknown names in two scripts may be translations."""
    first, second = institution_key(a), institution_key(b)
    if not first or not second or same_institution(a, b):
        return False
    known = known_institutions().spellings
    return first in known or second in known or in_japanese(first) == in_japanese(second)


def is_in_japan(text: str) -> bool:
    """Tell whether an affiliation is plainly a Japanese one."""
    table = known_institutions()
    keys = [key for key in _keys(text) if key not in table.abroad]
    return "japan" in text.lower() or any(key in table.spellings or in_japanese(key) for key in keys)


def is_named_in(affiliation: str, folded_text: str) -> bool:
    """Tell whether a long text, passed through `names.fold`, names an institution of this affiliation."""
    return any(
        spelling in folded_text and pattern.search(folded_text)
        for spelling, pattern in _searches(affiliation)
    )


def mentions(line: str) -> list[Mention]:
    """Return the institutions in a line of NFKC text, in order."""
    found: list[Mention] = []
    candidates = [*_latin_mentions(line), *(() if line.isascii() else _japanese_mentions(line))]
    for mention in sorted(candidates, key=lambda mention: (mention.start, -mention.end)):
        if not mention.may_be_department and (not found or mention.start >= found[-1].end):
            found.append(mention)
    return found or sorted(candidates)[:1]


@lru_cache(maxsize=8192)
def _keys(text: str) -> tuple[str, ...]:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    found = mentions(text) or mentions(_BARE_SHORT_NAME.sub(r"\g<0>学", text))
    if not found and (text.islower() or text.isupper()):
        found = mentions(re.sub(r"\b(?:Of|And|For)\b", lambda match: match[0].lower(), text.title()))
    return tuple(dict.fromkeys(mention.key for mention in found))


def _is_placeholder(folded: str) -> bool:
    return bool(_NO_INSTITUTION.search(folded))


def _same_key(a: str, b: str) -> bool:
    if a == b or (a in known_institutions().spellings and b in known_institutions().spellings):
        return a == b
    # Outside the table, a Japanese and an English name meet through the sound of the place name.
    latin, japanese = sorted((a, b), key=in_japanese)
    for ending, kind in (("大学", "university"), ("高専", "kosen"), ("工業大学", "institute technology")):
        if japanese.endswith(ending) and kind in latin and len(japanese) < 14:
            return sound_key(latin.replace(kind, "")) in readings(japanese.removesuffix(ending))
    return False


@lru_cache(maxsize=2048)
def _searches(affiliation: str) -> list[tuple[str, re.Pattern[str]]]:
    keys = _keys(affiliation) or ([] if _is_placeholder(fold(affiliation)) else [affiliation.strip()])
    spellings = {fold(name) for key in keys for name in known_institutions().spellings.get(key, [key])}
    spellings |= {name[:-2] + "工業高等専門学校" for name in spellings if name.endswith("高専")}
    return [(name, _whole_name(name)) for name in spellings if len(name) > 1]


def _whole_name(name: str) -> re.Pattern[str]:
    """Match a name, but not inside another, as 京大 is in 東京大学."""
    literal = re.escape(name)
    if name.isascii():
        return re.compile(f"{literal}(?<![a-z]{literal})(?![a-z]| of | press)")
    return re.compile(f"{literal}(?<![東西南北中帝]{literal})(?![学阪寺]|出版)")


def _japanese_mentions(line: str) -> Iterator[Mention]:
    table = known_institutions()
    done = 0
    for match in table.ends.finditer(line):
        start, end = match.span()
        mention = None
        if match.lastgroup == "company":
            mention = _company(line, done, start, end)
        else:
            mention = _known_name(line, start, end, is_short=match.lastgroup == "short")
            if not mention and match.lastgroup in ("school", "unit") and (stem := _stem(line, done, start)):
                key = re.sub("(?:工業)?(?:高等専門学校|高専)$", "高専", fold(stem + match[0]))
                mention = Mention(start - len(stem), end, key, match.lastgroup == "unit")
        if mention:
            done = end
            yield mention


def _known_name(line: str, ending: int, end: int, *, is_short: bool) -> Mention | None:
    known = known_institutions().japanese
    for start in range(max(end - 18, 0), ending + 1):
        if key := known.get(line[start:end]):
            # 南九州大学 is not 九州大学, nor 南京大 京大.
            before = line[start - 1] if start else " "
            if (before in "東西南北新" and line[start - 2 : start] != "更新") or (
                is_short and end - start < 3 and before.isalpha() and _stem(line, 0, start)
            ):
                return None
            return Mention(start, end + 2 * line.startswith("大学東京", ending), key)
    return None


def _stem(line: str, earliest: int, end: int) -> str:
    """Return the proper name that stands before an ending such as 大学."""
    if after_legal_form := _AFTER_LEGAL_FORM.search(line, earliest, end):
        return after_legal_form[1]
    word = _WORD_BEFORE.search(_DATE_END.sub(" ", line[max(earliest, end - 24) : end]))
    stem = _LEAD_IN.sub("", word[0]).lstrip("・") if word else ""
    return "" if _NOT_A_NAME.fullmatch(stem) else stem


def _company(line: str, earliest: int, start: int, end: int) -> Mention | None:
    if name := _stem(line, earliest, start):
        start -= len(name)
    elif start > earliest or not earliest:
        if not (after := _WORD_AFTER.match(line, end)):
            return None
        name, end = after[0].strip(), after.end()
    else:
        return None
    known = mentions(name)
    return Mention(start, end, known[0].key if known else "".join(fold(name).split()))


def _latin_mentions(line: str) -> Iterator[Mention]:
    table = known_institutions()
    covered = []
    if not table.latin_starts.isdisjoint(_CAPITALISED_WORD.findall(line)):
        covered = list(_known_latin_names(line, table))
        yield from covered
    if not _LATIN_KIND.search(line):
        return
    for match in re.finditer(_LATIN_NAME, line):
        start, end = match.span()
        if any(known.start < end and start < known.end for known in covered):
            continue
        words = (
            (match["town"].lower(), "kosen")
            if match["college"]
            else latin_words(match["company"] or match[0])
        )
        if words != ("university",):
            yield Mention(start, end, " ".join(words), bool(match["unit"]))


def _known_latin_names(line: str, table: Table) -> Iterator[Mention]:
    tokens = [token for token in LATIN_WORD.finditer(line) if token[0].lower() not in FILLERS]
    words = latin_words(line)
    for first, token in enumerate(tokens):
        if token[0] not in table.latin_starts:
            continue
        for last in range(min(first + 8, len(tokens)), first, -1):
            if key := table.latin.get(words[first:last]):
                start, end = token.start(), tokens[last - 1].end()
                # Kyoto University of the Arts is not Kyoto University, and Google Scholar employs nobody.
                is_longer = words[last - 1] == "university" and line.startswith((" of ", ". of "), end)
                is_product = line.startswith(_PRODUCTS, end)
                is_split = "," in line[start:end] and last - first == 2
                if not (is_longer or is_product or is_split):
                    yield Mention(start, end, key)
                break
