"""The society's members or committee."""

from fastapi import APIRouter, UploadFile
from fastapi.responses import Response

from researcher_crawler.library.rosters import read_members
from researcher_crawler.store.roster import load_roster, save_roster
from researcher_crawler.web.uploads import read_upload
from researcher_crawler.web.visit import PageNumber, Visit, redirect

MEMBERS_A_PAGE = 100

router = APIRouter(prefix="/roster")


@router.get("")
def roster(visit: Visit, page: PageNumber = 1) -> Response:
    members = load_roster(visit.store)
    return visit.page(
        "roster",
        count=len(members),
        members=members[(page - 1) * MEMBERS_A_PAGE : page * MEMBERS_A_PAGE],
        page=page,
        has_more=len(members) > page * MEMBERS_A_PAGE,
    )


@router.post("")
def replace(visit: Visit, file: UploadFile) -> Response:
    save_roster(visit.store, read_upload(file, read_members))
    return redirect("/roster", done="roster")


@router.post("/clear")
def clear(visit: Visit) -> Response:
    save_roster(visit.store, [])
    return redirect("/roster", done="removed")
