"""The settings form, and the backup."""

import re
import tempfile
import unicodedata
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse, Response
from starlette.background import BackgroundTask

from classifier.errors import InputError
from researcher_crawler.crawling.options import Options
from researcher_crawler.store.base import StoreError, timestamp
from researcher_crawler.store.copying import copy_store
from researcher_crawler.store.opening import open_store
from researcher_crawler.store.preferences import load_preferences, save_preferences
from researcher_crawler.store.rows import local_date
from researcher_crawler.web.desk import crawl_settings
from researcher_crawler.web.visit import Visit, redirect

# All that the form may set, with the paper's name for each of its seven. None of them names a host or file.
FIELDS = {
    "search": {
        "AUTHORS_PER_KEYWORD": "N",
        "LINKS_PER_AUTHOR": "usedLinkNum",
        "PROFILES_PER_AUTHOR": "usedSuccessURLNum",
        "DOWNLOAD_TIMEOUT": "threadTimer",
        "YEAR_FROM": "",
        "YEAR_TO": "",
    },
    "filter": {
        "PROFILE_FILTER": "",
        "PROFILE_THRESHOLD": "probThresholdValue",
        "PROFILE_BIAS": "bias",
        "TOKENS_PER_PAGE": "usedTokenNum",
    },
}
NAMES = re.compile("|".join(name for group in FIELDS.values() for name in group))

router = APIRouter(prefix="/settings")


async def _filled_in(request: Request) -> dict[str, str]:
    form = await request.form()
    typed = {name: str(form.get(name, "")) for group in FIELDS.values() for name in group}
    # A Japanese keyboard types １０ for 10.
    return {name: text for name in typed if (text := unicodedata.normalize("NFKC", typed[name]).strip())}


@router.get("")
def form(visit: Visit) -> Response:
    return visit.page(
        "settings",
        fields=FIELDS,
        defaults=crawl_settings({}),
        values=load_preferences(visit.store) | visit.desk.settings,
        fixed=visit.desk.settings,
    )


@router.post("")
def save(visit: Visit, preferences: Annotated[dict[str, str], Depends(_filled_in)]) -> Response:
    try:
        for settings in (preferences, preferences | visit.desk.settings):
            Options.from_settings(crawl_settings(settings)).load_filter()
    except InputError as error:
        # An editor knows a field by its label.
        raise InputError(
            NAMES.sub(
                lambda name: visit.say("settings.field", label=visit.say(f"setting.{name[0]}")), str(error)
            )
        ) from error
    save_preferences(visit.store, preferences)
    return redirect("/settings", done="saved")


@router.post("/reset")
def reset(visit: Visit) -> Response:
    save_preferences(visit.store, {})
    return redirect("/settings", done="saved")


@router.post("/backup")
def backup(visit: Visit) -> Response:
    folder = tempfile.TemporaryDirectory(prefix="researcher-crawler-")
    path = Path(folder.name, f"researcher-crawler-{local_date(timestamp())}.db")
    # Through a connection of its own, so that other pages can be read meanwhile.
    with open_store(visit.desk.store_uri) as source:
        try:
            copy_store(source, f"sqlite:///{path}")
        except StoreError as error:  # An empty store is refused, and needs no advice on disks.
            folder.cleanup()
            raise InputError(str(error)) from error
    return FileResponse(path, filename=path.name, background=BackgroundTask(folder.cleanup))
