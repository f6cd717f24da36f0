"""A group's papers, keyword profiles and recommendations."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response

from researcher_crawler.library import sharing
from researcher_crawler.library.collecting import add_papers
from researcher_crawler.library.manuscripts import read_manuscripts
from researcher_crawler.web.uploads import read_upload
from researcher_crawler.web.visit import PageNumber, Visit, redirect

KEYWORDS_SHOWN = 12
PAPERS_A_PAGE = 50

router = APIRouter(prefix="/group")
Field = Annotated[str, Form()]


@router.get("")
def group(visit: Visit, topic: str = "") -> Response:
    if topic.strip():
        return visit.page("group", topic=topic, interests=sharing.who_cares(visit.store, topic))
    return visit.page("group", topic="", profiles=sharing.profiles(visit.store, top=KEYWORDS_SHOWN))


@router.get("/member")
def member(visit: Visit, name: str, page: PageNumber = 1) -> Response:
    papers = sharing.papers_of(visit.store, name)
    return visit.page(
        "member",
        profile=sharing.profiles(visit.store, name)[0],
        recommendations=sharing.recommend(visit.store, name),
        papers=papers[(page - 1) * PAPERS_A_PAGE : page * PAPERS_A_PAGE],
        page=page,
        has_more=len(papers) > page * PAPERS_A_PAGE,
    )


@router.post("/papers")
def add(visit: Visit, name: Field, files: list[UploadFile]) -> Response:
    papers = [paper for file in files for paper in read_upload(file, read_manuscripts)]
    return redirect("/group/member", name=add_papers(visit.store, name, papers).member, done="added")


@router.post("/papers/remove")
def remove(visit: Visit, name: Field, paper: Field) -> Response:
    sharing.remove_papers(visit.store, name, [paper])
    return redirect("/group/member", name=name, done="removed")


@router.post("/leave")
def leave(visit: Visit, name: Field) -> Response:
    sharing.remove_member(visit.store, name)
    return redirect("/group", done="removed")
