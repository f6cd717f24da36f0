"""Read editors' verdicts, as they type them or list them in a spreadsheet."""

from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.tables import header_key, read_table
from researcher_crawler.store.base import Store
from researcher_crawler.store.labelling import draft_verdict
from researcher_crawler.store.verdicts import Kind, Verdict

COLUMNS = {
    "url": ("profile_url", "プロフィールURL", "アドレス", "ページ", "link"),
    "verdict": ("判定", "label", "ラベル"),
    "name": ("氏名", "名前", "研究者", "研究者名"),
    "researcher_id": ("研究者ID",),
}
WORDS: dict[Kind, tuple[str, ...]] = {
    "profile": ("profile", "プロフィール", "本人"),
    "not_profile": (
        "not profile",
        "not a profile",
        "other",
        "プロフィールではない",
        "プロフィールでない",
        "非プロフィール",
    ),
    "wrong_person": ("wrong person", "別人"),
}
_KINDS = {header_key(word): kind for kind, words in WORDS.items() for word in words}


def verdict_kind(word: str) -> Kind:
    if kind := _KINDS.get(header_key(word)):
        return kind
    raise InputError(f"The verdict must be profile, not-profile or wrong-person, not {word[:40]!r}")


def read_verdicts(store: Store, path: Path) -> list[Verdict]:
    """Return a file's verdicts, checked but not recorded. A row with an empty verdict is not judged yet."""
    drafts = []
    for row in read_table(path, COLUMNS, ("url", "verdict")):
        try:
            if row["verdict"]:
                who = row["researcher_id"] or row["name"]
                drafts.append(draft_verdict(store, row["url"], verdict_kind(row["verdict"]), who))
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}. No verdict was recorded") from error
    if not drafts:
        raise InputError(f"{path}: no row has a verdict")
    return drafts
