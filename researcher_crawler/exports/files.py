"""Write a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from classifier.errors import InputError


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex}.part")


def check_writable(path: Path) -> None:
    """Fail now, and not after an hour's work, if `path` cannot be replaced."""
    try:
        if path.exists():
            # Fails for a folder, a read-only file, and on Windows a file that Excel holds open.
            path.open("ab").close()
        draft = _draft_beside(path.resolve())
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a file to write, which takes the place of `path` once it is complete."""
    target = path.resolve()  # Through a link, so that the link stays one.
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise InputError(f"Cannot write {path}: it is not an ordinary file")
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        advice = " (close it if Excel has it open)" if isinstance(error, PermissionError) else ""
        raise InputError(f"Cannot write {path}: {error.strerror}{advice}") from error
    finally:
        draft.unlink(missing_ok=True)
