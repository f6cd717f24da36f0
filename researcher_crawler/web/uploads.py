"""Hand an uploaded file to one of the library's readers, and leave nothing of it behind."""

import re
import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from fastapi import UploadFile

from classifier.errors import InputError

Content = TypeVar("Content")

_reading = threading.Lock()  # PDFium must not be called from two threads at once.


def read_upload(upload: UploadFile, read: Callable[[Path], Content]) -> Content:
    name = upload.filename or ""
    # Readers go by the ending. The rest of the name is the sender's text, and no part of a path.
    ending = re.search(r"\.[A-Za-z0-9]{1,10}\Z", name)
    with _reading, tempfile.TemporaryDirectory(prefix="researcher-crawler-") as folder:
        path = Path(folder, "upload" + (ending[0] if ending else ""))
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
        try:
            return read(path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def read_if_given(upload: UploadFile | None, read: Callable[[Path], Content]) -> Content | None:
    """A browser sends a file without a name for a field that was left empty."""
    return read_upload(upload, read) if upload and upload.filename else None
