"""Take in a manuscript, and let the editor confirm its authors and approve what is sent."""

import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response
from pydantic import BaseModel, Field

from classifier.errors import InputError
from researcher_crawler.library.lists import split_keywords
from researcher_crawler.library.paper_lists import Submission, read_submissions, split_entries, with_authors
from researcher_crawler.people.records import Manuscript
from researcher_crawler.reviewing.panels import PANEL_SIZE
from researcher_crawler.reviewing.pool import COAUTHOR_YEARS, first_counted_year, known_texts
from researcher_crawler.reviewing.searches import approved_searches
from researcher_crawler.reviewing.terms import propose_terms
from researcher_crawler.store.cases import Case, delete_case, get_case, save_case
from researcher_crawler.store.invitations import LONGEST_NUMBER
from researcher_crawler.store.roster import load_roster
from researcher_crawler.web.crawls import MOST_KEYWORDS
from researcher_crawler.web.desk import Desk
from researcher_crawler.web.uploads import read_if_given
from researcher_crawler.web.visit import Visit, found, redirect

router = APIRouter(prefix="/manuscripts")


class Confirmation(BaseModel):
    number: str = Field(max_length=LONGEST_NUMBER, pattern=r"\S")
    title: str = Field(pattern=r"\S")
    authors: str = Field("", max_length=20_000)  # one a line
    conflicts: str = ""
    terms: list[str] = []
    may_send: bool = False
    look_up_authors: bool = False
    panel_size: int = Field(PANEL_SIZE, ge=1, le=10)
    coauthor_years: int = Field(COAUTHOR_YEARS, ge=0, le=100)
    students: bool = False
    members_only: bool = False
    keep: bool = False


def open_case(desk: Desk, case_id: str) -> Case:
    return found(desk.cases.get(case_id) or get_case(desk.store, case_id))


@router.post("")
def take_in(
    visit: Visit,
    file: UploadFile | None = None,
    title: Annotated[str, Form()] = "",
    abstract: Annotated[str, Form()] = "",
    keywords: Annotated[str, Form()] = "",
) -> Response:
    """Open a case from a file, a typed title, or a search, whose `keywords` take the proposed ones' place."""
    typed = [Submission(Manuscript("", title.strip(), abstract, abstract))] if title.strip() else []
    submissions = read_if_given(file, read_submissions) or typed
    if len(submissions) != 1:
        raise InputError(visit.say("problem.several" if submissions else "problem.no_manuscript"))
    # A file's name is no number: two called manuscript.pdf would share their invitations.
    manuscript = replace(submissions[0].manuscript, id="")
    terms = tuple(
        split_keywords(keywords)
        or (term.phrase for term in propose_terms(manuscript, known_texts(visit.store)))
    )
    case = Case(
        secrets.token_hex(16), manuscript, submissions[0].conflicts, terms, PANEL_SIZE, COAUTHOR_YEARS
    )
    visit.desk.cases.put(case.id, case)
    return redirect(f"/manuscripts/{case.id}/confirm")


@router.get("/{case_id}/confirm")
def confirmation(visit: Visit, case_id: str) -> Response:
    case = open_case(visit.desk, case_id)
    return visit.page("manuscript", case=case, has_roster=bool(load_roster(visit.store)))


def _confirmed(case: Case, form: Confirmation) -> Case:
    manuscript = with_authors(case.manuscript, form.authors.splitlines())
    return replace(
        case,
        manuscript=replace(manuscript, id=form.number.strip(), title=form.title.strip()),
        conflicts=tuple(split_entries(form.conflicts)),
        terms=tuple(split_keywords("\n".join(form.terms))),
        panel_size=form.panel_size,
        coauthor_years=form.coauthor_years,
        students=form.students,
        members_only=form.members_only,
        is_kept=form.keep,
    )


@router.post("/{case_id}/confirm")
def confirm(visit: Visit, case_id: str, form: Annotated[Confirmation, Form()]) -> Response:
    case = _confirmed(open_case(visit.desk, case_id), form)
    if form.may_send:
        names = [author.name for author in case.manuscript.authors if form.look_up_authors]
        since = first_counted_year(case.manuscript, case.coauthor_years)
        if len(case.terms) > MOST_KEYWORDS or not (searches := approved_searches(case.terms, names, since)):
            raise InputError(visit.say("problem.keywords", limit=MOST_KEYWORDS))
        case = replace(case, run_id=visit.desk.crawls.start(searches, case.terms))
    visit.desk.cases.put(case.id, case)
    if case.is_kept:
        save_case(visit.store, case)
    else:
        delete_case(visit.store, case.id)
    return redirect(f"/manuscripts/{case.id}")


@router.post("/{case_id}/discard")
def discard(visit: Visit, case_id: str) -> Response:
    visit.desk.cases.remove(case_id)
    visit.desk.shortlists.remove(case_id)
    delete_case(visit.store, case_id)
    return redirect("/", done="discarded")
