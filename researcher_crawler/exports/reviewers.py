"""Chosen reviewers and assignments as tables and JSON records, in English or Japanese."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from researcher_crawler.exports.sheets import Cell, Table
from researcher_crawler.reviewing.assignment import Assignment
from researcher_crawler.reviewing.conflicts import Check, cite
from researcher_crawler.reviewing.matching import Match
from researcher_crawler.reviewing.panels import Candidate, Panel
from researcher_crawler.sources import credit

JAPANESE = {
    # Headers and sheets
    "number": "論文番号", "title": "題目", "role": "区分", "name": "氏名", "email": "メールアドレス",
    "affiliation": "所属", "position": "職位", "seniority": "経験", "fit": "適合度", "phrases": "共通の語句",
    "nearest_papers": "近い論文", "institution": "同一機関", "coauthorship": "共著", "declared": "申告・同名",
    "load": "担当数", "status": "依頼状況", "obstacles": "候補外の理由", "profile_url": "プロフィールURL",
    "credit": "出典", "missing": "不足数", "cause": "理由", "cap": "上限", "note": "備考",
    "assignment": "割当", "alternates": "予備", "unfilled": "未充足", "loads": "担当数",
    # Values
    "reviewer": "査読者", "alternate": "予備", "candidate": "候補",
    "established": "研究者", "emeritus": "名誉教授", "student": "学生", "likely student": "学生の可能性",
    "unknown": "不明", "conflict": "利益相反あり", "none found": "該当なし", "not checked": "未確認",
    "too little known of": "情報不足", "invited": "依頼済", "accepted": "承諾", "declined": "辞退",
    "done": "完了", "unavailable": "依頼不可の期間中", "excluded": "除外", "full load": "担当数が上限",
    "too few without a conflict": "利益相反のない委員が不足",
    "no papers or keywords known": "論文・キーワードの情報なし",
}  # fmt: skip
PERSON_COLUMNS = (
    "number", "title", "role", "name", "email", "affiliation", "position", "seniority", "fit", "phrases",
    "nearest_papers", "institution", "coauthorship", "declared", "load", "status", "obstacles", "profile_url",
    "credit",
)  # fmt: skip
EVIDENCE_SHOWN = 3


def said(word: str, language: str) -> str:
    """Return one of our own headers or values in "en" or "ja"."""
    return JAPANESE[word] if word and language == "ja" else word


def describe(check: Check, language: str = "en") -> str:
    lacking = [f"{said('too little known of', language)} {', '.join(check.lacking)}"] if check.lacking else []
    more = [f"+{len(check.evidence) - EVIDENCE_SHOWN}"] * (len(check.evidence) > EVIDENCE_SHOWN)
    details = "; ".join([*check.evidence[:EVIDENCE_SHOWN], *more, *lacking])
    return said(check.outcome, language) + (f" ({details})" if details else "")


def with_roles(panel: Panel, others: Sequence[Candidate] = ()) -> list[tuple[str, Candidate]]:
    """Return the panel's members, its alternates, and then those of `others` that are neither."""
    rest = [each for each in others if each not in panel.members and each not in panel.alternates]
    groups = {"reviewer": panel.members, "alternate": panel.alternates, "candidate": rest}
    return [(role, candidate) for role, group in groups.items() for candidate in group]


def credits(matches: Iterable[Match]) -> list[str]:
    sources = sorted({paper.source for match in matches for paper in match.papers})
    return [f"{owed.text} ({owed.url})" for source in sources if (owed := credit(source))]


def match_record(match: Match) -> dict[str, object]:
    return {
        "name": match.expert.name,
        "score": match.fit,
        "affiliation": match.expert.affiliation,
        "position": match.expert.position,
        "profile_url": match.expert.profile_url,
        "phrases": match.phrases,
        "papers": [{"title": paper.title, "year": paper.year, "url": paper.url} for paper in match.papers],
        "credit": credits([match]),
    }


def candidate_record(candidate: Candidate) -> dict[str, object]:
    return match_record(candidate.match) | {
        "email": candidate.expert.email,
        "seniority": candidate.expert.seniority,
        "conflicts": asdict(candidate.conflicts),
        "obstacles": candidate.obstacles,
        "status": candidate.status,
        "load": candidate.load,
        "unavailable_until": candidate.unavailable_until,
    }


def _person_row(number: str, title: str, role: str, candidate: Candidate, language: str) -> list[Cell]:
    match, expert = candidate.match, candidate.expert
    return [
        number,
        title,
        said(role, language),
        expert.name,
        expert.email,
        expert.affiliation,
        expert.position,
        said(expert.seniority, language),
        round(match.fit, 3),
        "; ".join(match.phrases),
        "; ".join(map(cite, match.papers)),
        *(describe(check, language) for check in candidate.conflicts.checks.values()),
        candidate.load,
        said(candidate.status or "", language),
        "; ".join(said(obstacle, language) for obstacle in candidate.obstacles),
        expert.profile_url,
        "; ".join(credits([match])),
    ]


def _headed(
    columns: Sequence[str], rows: Iterable[Sequence[Cell]], language: str
) -> Iterator[Sequence[Cell]]:
    yield [said(column, language) for column in columns]
    yield from rows


def people_table(
    number: str, title: str, people: Iterable[tuple[str, Candidate]], language: str = "en"
) -> Table:
    """Return a row for each role ("reviewer", "alternate" or "candidate") and person of one manuscript."""
    return _headed(PERSON_COLUMNS, (_person_row(number, title, *each, language) for each in people), language)


def assignment_sheets(assignment: Assignment, language: str = "en") -> dict[str, Table]:
    """Return the sheets for `xlsx_bytes`. The first has a row for each slot, even an unfilled one."""
    reviewers: list[Sequence[Cell]] = []
    alternates, unfilled = [], []
    for slate in assignment.slates:
        paper = slate.submission.manuscript.id, slate.submission.manuscript.title
        reviewers += [_person_row(*paper, "reviewer", each, language) for each in slate.reviewers]
        reviewers += [[*paper, said("unfilled", language)]] * slate.unfilled
        alternates += [_person_row(*paper, "alternate", each, language) for each in slate.alternates]
        if slate.unfilled:
            unfilled.append((*paper, slate.unfilled, said(slate.cause, language)))
    loads = [
        (
            each.member.name,
            each.member.email,
            each.papers,
            each.cap,
            said("" if each.is_known else "no papers or keywords known", language),
        )
        for each in assignment.workloads
    ]
    sheets = {
        "assignment": _headed(PERSON_COLUMNS, reviewers, language),
        "alternates": _headed(PERSON_COLUMNS, alternates, language),
        "unfilled": _headed(("number", "title", "missing", "cause"), unfilled, language),
        "loads": _headed(("name", "email", "load", "cap", "note"), loads, language),
    }
    return {said(name, language): table for name, table in sheets.items()}
