"""What a page's address says of it."""

import re
from functools import lru_cache
from urllib.parse import unquote, urlsplit

_ID_IN_ADDRESS = {
    "researchmap": re.compile(r"researchmap\.jp/(?!researchers\b|public\b|outline\b)([\w.-]*\w)", re.ASCII),
    "orcid": re.compile(r"orcid\.org/((?:\d{4}-){3}\d{3}[\dX])"),
    "kaken": re.compile(r"nii\.ac\.jp/(?:(?:ja/|en/)?nrid/10000|d/r/)(\d{8})"),
}
_SIDE_PAGE = re.compile(
    r"(?<![a-z])(?:publications?|publist|pubs?|papers?|gyoseki|achievements?|talks?|presentations?|teaching|"
    r"lectures?|courses?|links?|news|blog|diary|posts?|contact|access|software|gallery|photos?|seminars?|misc|"
    r"members?|people|public|grants?|awards?|group|students?|education|activit(?:y|ies))(?![a-z])"
)
_PROFILE_PAGE = re.compile("prof|cv|about|bio|vitae|resume|career|intro|researcher")
_INDEX = re.compile(r"/(?:index[^/]*)?$")


@lru_cache(maxsize=1024)
def host_and_path(url: str) -> tuple[str, str]:
    """Return both in lower case, or two empty strings for what is not a web address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    if parts.scheme not in ("http", "https"):
        return "", ""
    return parts.hostname or "", unquote(parts.path).lower()


def ids_in_url(url: str) -> dict[str, str]:
    """Return the id of the person whose researchmap, ORCID or KAKEN page an address is."""
    host = host_and_path(url)[0]
    if not f".{host}".endswith((".researchmap.jp", ".orcid.org", ".nii.ac.jp")):
        return {}
    return {kind: found.pop() for kind, found in linked_ids(url.partition("?")[0]).items()}


def linked_ids(html: str) -> dict[str, set[str]]:
    """Return the ids in all the researchmap, ORCID and KAKEN addresses of a text."""
    return {kind: set(found) for kind, pattern in _ID_IN_ADDRESS.items() if (found := pattern.findall(html))}


def is_side_page(url: str) -> bool:
    """Tell whether the last part of an address names a list of papers, courses, links or the like."""
    last = _INDEX.sub("", host_and_path(url)[1]).rpartition("/")[2]
    return bool(_SIDE_PAGE.search(last)) and not _PROFILE_PAGE.search(last)


def suggests_profile(url: str) -> bool:
    return bool(_PROFILE_PAGE.search(host_and_path(url)[1]) or ids_in_url(url))


def is_index(url: str) -> bool:
    return bool(_INDEX.search(host_and_path(url)[1] or "/"))


def folder_of(url: str) -> str:
    return "".join(host_and_path(url)).rpartition("/")[0]
