"""A manuscript's shortlist: who fits, who has a conflict, who was asked, and whom to ask next."""

from concurrent.futures import wait
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from fastapi.responses import Response

from researcher_crawler.exports.reviewers import people_table, with_roles
from researcher_crawler.exports.sheets import csv_bytes, xlsx_bytes
from researcher_crawler.reviewing.panels import are_close, choose_panel, next_candidate
from researcher_crawler.store.invitations import Status, record_invitation, remove_invitation
from researcher_crawler.store.listings import load_listings
from researcher_crawler.store.roster import load_roster
from researcher_crawler.web.views.manuscripts import open_case
from researcher_crawler.web.views.runs import KEYWORDS_A_PAGE, shown_rows
from researcher_crawler.web.visit import Visit, download, redirect

# After this, the page says that it is working, and asks again by itself.
PATIENCE_SECONDS = 0.1

router = APIRouter(prefix="/manuscripts")


@router.get("/{case_id}")
def panel(visit: Visit, case_id: str) -> Response:
    desk, case = visit.desk, open_case(visit.desk, case_id)
    if not case.manuscript.id or (case.members_only and not load_roster(visit.store)):
        return redirect(f"/manuscripts/{case.id}/confirm")
    run = desk.crawls.get(case.run_id)
    shared = {"case": case, "run": run, "is_waiting": desk.crawls.is_waiting(case.run_id)}
    if run and run.state == "running":
        rows = list(shown_rows(visit.store, load_listings(visit.store, run.listings[:KEYWORDS_A_PAGE])))
        arrivals = {researcher.id: researcher for *_, researcher in rows}.values()
        sources = {paper.source for researcher in arrivals for paper in researcher.papers}
        return visit.page("panel_waiting", **shared, arrivals=arrivals, sources=sources)
    shortlist = desk.shortlist(case)
    if not wait([shortlist], PATIENCE_SECONDS).done:
        return visit.page("panel_waiting", **shared, arrivals=(), sources=())
    candidates = shortlist.result()
    return visit.page(
        "panel",
        **shared,
        people=with_roles(chosen := choose_panel(candidates, case.panel_size), candidates),
        panel=chosen,
        close_members=lambda one: [
            each.expert.name for each in chosen.members if are_close(one, each.expert)
        ],
        next=next_candidate(candidates, case.panel_size),
        sources={paper.source for each in candidates for paper in each.expert.papers},
    )


@router.post("/{case_id}/invitations")
def invite(
    visit: Visit,
    case_id: str,
    name: Annotated[str, Form()],
    status: Annotated[Status | Literal["none"], Form()],
) -> Response:
    case = open_case(visit.desk, case_id)
    if status == "none":
        remove_invitation(visit.store, case.manuscript.id, name)
    else:
        record_invitation(visit.store, case.manuscript.id, name, status)
    visit.desk.shortlist(case).result()  # So that the list does not give way to a waiting page.
    return redirect(f"/manuscripts/{case.id}")


@router.post("/{case_id}/export")
def export(
    visit: Visit,
    case_id: str,
    file_format: Annotated[Literal["xlsx", "csv"], Form()],
    ticked: Annotated[list[str] | None, Form()] = None,
) -> Response:
    """Export the ticked people, or all if nobody is ticked."""
    case = open_case(visit.desk, case_id)
    candidates = visit.desk.shortlist(case).result()
    people = [
        (role, each)
        for role, each in with_roles(choose_panel(candidates, case.panel_size), candidates)
        if not ticked or (each.expert.researcher_id or each.expert.name) in ticked
    ]
    table = people_table(case.manuscript.id, case.manuscript.title, people, visit.language)
    content = csv_bytes(table) if file_format == "csv" else xlsx_bytes({"reviewers": table})
    return download(content, f"reviewers.{file_format}")
