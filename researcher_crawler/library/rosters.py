"""Read a society's members, or a conference's committee, from a spreadsheet."""

import re
from pathlib import Path

from classifier.errors import InputError
from researcher_crawler.library.cells import (
    CONFLICT_HEADERS,
    NOTHING,
    joined_cells,
    numbered_columns,
    plain,
    without_dittos,
    without_honorific,
)
from researcher_crawler.library.lists import PEOPLE_COLUMNS
from researcher_crawler.library.paper_lists import BRACKETED, ROUND, split_entries
from researcher_crawler.library.sections import split_keywords
from researcher_crawler.library.tables import Row, read_table
from researcher_crawler.people.institutions import institution_key
from researcher_crawler.people.names import name_key
from researcher_crawler.store.roster import Member

MAX_MEMBERS = 50_000
COLUMNS = {
    **{field: PEOPLE_COLUMNS[field] for field in ("family_name", "given_name", "latin_name", "affiliation")},
    "name": (*PEOPLE_COLUMNS["name"], "会員名", "委員名", "査読者", "査読者名", "reviewer", "member"),
    "position": ("職名", "職位", "役職", "身分", "job title"),
    "email": (
        "メール",
        "メールアドレス",
        "電子メール",
        "Eメール",
        "Eメールアドレス",
        "mail",
        "email address",
    ),
    "keywords": ("キーワード", "専門", "専門分野", "研究分野", "分野", "expertise", "topics", "interests"),
    "excluded": ("除外", "依頼不可", "exclude", "exclusion"),
    "conflicts": (*CONFLICT_HEADERS, "除外対象", "exclusions"),
    "max_load": (
        "上限",
        "担当上限",
        "上限件数",
        "最大件数",
        "max",
        "cap",
        "quota",
        "max papers",
        "max reviews",
    ),
    "membership": ("会員種別", "会員区分"),
    **numbered_columns("keywords", ("キーワード", "専門分野", "研究分野", "keyword")),
    **numbered_columns("conflicts", CONFLICT_HEADERS),
}
YES = ("yes", "y", "true", "1", "はい", "○", "〇", "◯", "●", "✓", "✔", "有", "あり", "除外")
TOTALS = ("total", "計", "合計", "総計", "以上")
EMAIL = re.compile(r"[A-Za-z0-9_][\w.+'=-]*@(?:[A-Za-z0-9-]+\.)+[A-Za-z0-9]+", re.ASCII)


def _member(row: Row) -> Member:
    # A note in brackets would keep the name from being recognised. It may be where they work.
    pieces = BRACKETED.split((row["name"] or f"{row['family_name']} {row['given_name']}").translate(ROUND))
    name = without_honorific(" ".join(" ".join(pieces[::2]).split()))
    affiliation = row["affiliation"] or next(filter(institution_key, pieces[1::2]), "")
    email, excluded = plain(row["email"]).removeprefix("mailto:"), plain(row["excluded"]).lower()
    limit = re.fullmatch(r"(?:(\d{1,4})(?:\.0+)? ?[件本]?)?", plain(row["max_load"]))
    if not any(map(str.isalpha, name)) or min(name) < " ":
        raise ValueError(
            f"{name[:30]!r} is not a name" if name else "no name; the column is headed name or 氏名"
        )
    if email and not EMAIL.fullmatch(email):
        raise ValueError(f"{email[:60]!r} is not one e-mail address")
    if excluded not in YES + NOTHING:
        raise ValueError(
            f"{excluded[:30]!r} under excluded (除外) is not yes or no; names go under conflicts (利益相反)"
        )
    if not limit:
        raise ValueError(f"the load limit {row['max_load'][:30]!r} is not a whole number")
    student = row["membership"] if "学生" in row["membership"] else ""
    return Member(
        name=name,
        latin_name=row["latin_name"],
        affiliation=" ".join(affiliation.split()),
        position=row["position"] if plain(row["position"]) else student,
        email=email,
        keywords=list(split_keywords(joined_cells(row, "keywords"))),
        excluded=excluded in YES,
        conflicts=split_entries(joined_cells(row, "conflicts")),
        max_load=int(limit[1]) if limit[1] else None,
    )


def read_members(path: Path) -> list[Member]:
    """Return the people under a header. Somebody listed twice would get two seats, so that is refused."""
    rows = [row for row in read_table(path, COLUMNS, required=()) if name_key(row["name"]) not in TOTALS]
    if not 0 < len(rows) <= MAX_MEMBERS:
        raise InputError(
            f"{path}: must hold from 1 to {MAX_MEMBERS:,} people, under a column headed name or 氏名"
        )
    members: list[Member] = []
    first_lines: dict[object, int] = {}
    for row in without_dittos(rows):
        try:
            members.append(member := _member(row))
        except ValueError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
        place = institution_key(member.affiliation) or member.affiliation
        for key in filter(None, (member.email.lower(), (name_key(member.name), place))):
            if (first := first_lines.setdefault(key, row.line)) != row.line:
                raise InputError(f"{path}, line {row.line}: {member.name} repeats line {first}; remove one")
    return members
