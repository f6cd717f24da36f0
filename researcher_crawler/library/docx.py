"""Read the paragraphs of a Word file."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from classifier.errors import InputError
from researcher_crawler.files import read_bytes
from researcher_crawler.library.lines import Line, tidy

MAX_XML_MB = 50
# Word wraps a file with a password in its old container, which starts so.
OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
TITLE_SIZE = 100.0
# Furigana, text moved elsewhere, the second copy of a text box, and a paragraph's tab stops.
LEFT_OUT = {"rt", "moveFrom", "Fallback", "pPr"}
MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def _name(tag: str) -> str:
    """Drop the namespace, which differs between Word's ordinary and strict formats."""
    return tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str = "val") -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if _name(key) == name), "")


def _part(archive: zipfile.ZipFile, name: str, path: Path) -> Element:
    if archive.getinfo(name).file_size > MAX_XML_MB * 1_000_000:
        raise InputError(f"{path}: too large: its text unpacks to more than the limit of {MAX_XML_MB} MB")
    return fromstring(archive.read(name))


def _size(element: Element) -> float:
    half_points = _attribute(element.find(".//{*}sz"))
    return int(half_points) / 2 if half_points.isdecimal() else 0


def _style_size(style: Element) -> float:
    # By name, since Japanese Word gives its styles ids such as "a3".
    name = _attribute(style.find("{*}name")).lower()
    return TITLE_SIZE if name == "title" else 0 if name.startswith("heading") else _size(style)


def _contents(element: Element) -> Iterator[str | Element]:
    """Yield the text below an element, and the paragraphs there without entering them."""
    for child in element:
        name = _name(child.tag)
        if name == "p":
            yield child
        elif name == "t":
            yield child.text or ""
        elif name in MARKS:
            yield MARKS[name]
        elif name not in LEFT_OUT:
            yield from _contents(child)


def _lines(element: Element, sizes: dict[str, float]) -> Iterator[Line]:
    contents = list(_contents(element))
    if text := "".join(part for part in contents if isinstance(part, str)).strip():
        style = sizes.get(_attribute(element.find("{*}pPr/{*}pStyle")), 0)
        size = style if style == TITLE_SIZE else _size(element) or style
        yield from (Line(row, size) for row in map(tidy, text.splitlines()) if row)
    for part in contents:
        if not isinstance(part, str):
            yield from _lines(part, sizes)


def docx_lines(path: Path) -> list[Line]:
    data = read_bytes(path)
    if data.startswith(OLD_CONTAINER):
        raise InputError(f"{path}: encrypted, or in Word's old format; save it as .docx without a password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            # Word for the web calls the main part document2.xml.
            main = "word/document.xml" if "word/document.xml" in names else "word/document2.xml"
            styles = _part(archive, "word/styles.xml", path) if "word/styles.xml" in names else Element("")
            sizes = {_attribute(style, "styleId"): _style_size(style) for style in styles}
            return list(_lines(_part(archive, main, path), sizes | {"": 0}))
    except InputError:
        raise
    except Exception as error:  # Each of the ZIP and XML readers has errors of its own.
        raise InputError(f"{path}: a broken Word file, or not a Word file at all") from error
