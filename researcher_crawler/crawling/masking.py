"""Keep keys out of everything that we write. SerpApi and CiNii take theirs in the URL, which Scrapy logs."""

import logging
import traceback
from typing import Any
from urllib.parse import quote, quote_plus

MASK = "***"
# Anything shorter is no service's key, and masking it would damage ordinary words.
SHORTEST_KEY = 6

# Logging is one for the process, and so is this: a key stays masked after its crawl has ended.
_forms: list[str] = []


def hide(key: str) -> None:
    """Mask this key from now on, in `masked` and in every log record of any logger."""
    if len(key) < SHORTEST_KEY:
        return
    if not _forms:
        _mask_log_records()
    # The longest first, in case one key holds another.
    _forms[:] = sorted({*_forms, key, quote(key), quote_plus(key)}, key=len, reverse=True)


def masked(text: str) -> str:
    for form in _forms:
        text = text.replace(form, MASK)
    return text


def masked_bytes(body: bytes) -> bytes:
    for form in _forms:
        body = body.replace(form.encode(), MASK.encode())
    return body


def _mask_log_records() -> None:
    # The record factory, because a filter covers one logger or handler only, and handlers come and go.
    make_record = logging.getLogRecordFactory()

    def make_masked_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        try:
            message = record.getMessage()
        except (TypeError, ValueError, KeyError):
            message = f"{record.msg} {record.args}"  # Logging would print both in its own complaint.
        if (clean := masked(message)) != message:
            record.msg, record.args = clean, None
        if record.exc_info and record.exc_info[1]:
            trace = "".join(traceback.format_exception(*record.exc_info))
            if (clean := masked(trace)) != trace:
                record.exc_info, record.exc_text = None, clean.rstrip()
        return record

    logging.setLogRecordFactory(make_masked_record)
