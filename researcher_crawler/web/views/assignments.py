"""Assign a conference's submissions to its committee. The result is held in memory only."""

import secrets
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response

from classifier.errors import InputError
from researcher_crawler.exports.hotcrp import assignments_csv, users_csv
from researcher_crawler.exports.reviewers import assignment_sheets
from researcher_crawler.exports.sheets import xlsx_bytes
from researcher_crawler.library.paper_lists import read_paper_list, read_submissions
from researcher_crawler.library.rosters import read_members
from researcher_crawler.reviewing.assignment import assign
from researcher_crawler.reviewing.panels import PANEL_SIZE
from researcher_crawler.store.roster import load_roster
from researcher_crawler.web.uploads import read_if_given, read_upload
from researcher_crawler.web.visit import PageNumber, Visit, download, found, redirect

SUBMISSIONS_A_PAGE = 100

router = APIRouter(prefix="/assignments")


@router.get("")
def form(visit: Visit) -> Response:
    return visit.page("assign", roster_size=len(load_roster(visit.store)), per_paper=PANEL_SIZE)


@router.post("")
def make(
    visit: Visit,
    submissions: UploadFile,
    committee: UploadFile | None = None,
    papers: UploadFile | None = None,
    per_paper: Annotated[int, Form(ge=1, le=20)] = PANEL_SIZE,
    max_load: Annotated[int | None, Form(ge=1, le=9999)] = None,
) -> Response:
    if not (members := read_if_given(committee, read_members) or load_roster(visit.store)):
        raise InputError(visit.say("problem.no_committee"))
    assignment = assign(
        visit.store,
        read_upload(submissions, partial(read_submissions, numbered=True)),
        members,
        read_if_given(papers, read_paper_list),
        per_paper=per_paper,
        max_load=max_load,
    )
    visit.desk.assignments.put(key := secrets.token_hex(16), assignment)
    return redirect(f"/assignments/{key}")


@router.get("/{key}")
def result(visit: Visit, key: str, page: PageNumber = 1) -> Response:
    assignment = found(visit.desk.assignments.get(key))
    slates = assignment.slates[(page - 1) * SUBMISSIONS_A_PAGE : page * SUBMISSIONS_A_PAGE]
    reviews = [each for slate in assignment.slates for each in slate.reviewers]
    return visit.page(
        "assignment",
        key=key,
        assignment=assignment,
        reviews=reviews,
        slates=slates,
        sources={paper.source for each in reviews for paper in each.match.papers},
        page=page,
        has_more=len(assignment.slates) > page * SUBMISSIONS_A_PAGE,
    )


@router.post("/{key}/export")
def export(
    visit: Visit, key: str, kind: Annotated[Literal["workbook", "hotcrp-users", "hotcrp-assignments"], Form()]
) -> Response:
    assignment = found(visit.desk.assignments.get(key))
    if kind == "workbook":
        return download(xlsx_bytes(assignment_sheets(assignment, visit.language)), "assignment.xlsx")
    if kind == "hotcrp-users":
        committee = [each.member for each in assignment.workloads if each.cap]
        return download(users_csv(committee, committee=True), f"{kind}.csv")
    return download(assignments_csv(assignment), f"{kind}.csv")
