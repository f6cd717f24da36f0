"""Read a user's file, or say in one line why it cannot be read."""

from pathlib import Path

from classifier.errors import InputError

MAX_FILE_MB = 200


def read_bytes(path: Path, max_mb: int = MAX_FILE_MB) -> bytes:
    limit = max_mb * 1_000_000
    try:
        with path.open("rb") as file:
            # Asking for more than there is costs time. A pipe states no size.
            data = file.read(min(path.stat().st_size or limit, limit) + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {max_mb} MB")
    return data


def read_text(path: Path, max_mb: int = MAX_FILE_MB) -> str:
    """Return a text file's content, in any encoding that Japanese Excel and Notepad save."""
    import charset_normalizer  # Slow to import, and pages and crawls do not need it.

    # No threshold: the choice is among the three encodings, not whether the text looks like prose.
    best = charset_normalizer.from_bytes(
        read_bytes(path, max_mb), cp_isolation=["utf_8", "cp932", "utf_16"], threshold=1
    ).best()
    if best is None:
        raise InputError(f"{path}: not text in UTF-8, Shift_JIS or UTF-16; save it as UTF-8")
    return str(best)
