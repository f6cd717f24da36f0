"""Why a request came to nothing, in words for an editor."""

from scrapy import exceptions


class Refusal(exceptions.IgnoreRequest):
    """A request that was not made or not finished. The message is a short cause, fit to be counted."""

    def __init__(self, cause: str, *, lasting: bool = True) -> None:
        super().__init__(cause)
        self.lasting = lasting  # False if another try, on another day, may succeed


def refusal_for(error: Exception) -> Refusal:
    """Name the cause of any error that awaiting a request raised."""
    text = str(error).lower()
    match error:
        case Refusal():
            return Refusal(str(error), lasting=error.lasting)
        case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest() if "redirect" in text:
            return Refusal("too many redirects")
        case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest() if (
            "size" in text or "cancel" in text
        ):
            return Refusal("too large")
        case exceptions.DownloadTimeoutError():
            return Refusal("timed out", lasting=False)
        case exceptions.DownloadConnectionRefusedError():
            return Refusal("connection refused", lasting=False)
        case exceptions.CannotResolveHostError():
            return Refusal("host not found", lasting=False)
        case ValueError() | exceptions.NotSupported():
            return Refusal("malformed address")
    if "certificate" in text or "verif" in text:
        return Refusal("bad certificate", lasting=False)
    return Refusal("connection failed", lasting=False)
