"""Who may ask the desk, how much they may send, and what a browser may do with the answer."""

import base64
import ipaddress
import re
import secrets
from time import monotonic

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from classifier.errors import InputError

PASSWORD_VARIABLE = "DESK_PASSWORD"
SHORTEST_PASSWORD = 12
SECONDS_BETWEEN_GUESSES = 1
MAX_UPLOAD_MB = 50

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Not no-referrer, under which a browser withholds the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    # A page may show a manuscript's title and authors, which must not stay in the browser's cache.
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_exposure(host: str, password: str) -> None:
    if password and len(password) < SHORTEST_PASSWORD:
        raise InputError(f"{PASSWORD_VARIABLE} must have at least {SHORTEST_PASSWORD} characters")
    if not (password or is_loopback(host)):
        raise InputError(
            f"Other machines could reach {host!r}: put a password in the environment variable "
            f"{PASSWORD_VARIABLE}"
        )


def _given_password(headers: Headers) -> bytes:
    try:
        return base64.b64decode(headers.get("authorization", "").partition(" ")[2]).partition(b":")[2]
    except ValueError:
        return b""


def _limited(receive: Receive, headers: Headers) -> Receive:
    """Count the body as it arrives, since a request need not state its length."""
    stated, received = int(headers.get("content-length", 0)), 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if max(stated, received) > MAX_UPLOAD_MB * 1_000_000:
            raise HTTPException(413)
        return message

    return counting


class Guard:
    def __init__(self, app: ASGIApp, password: str) -> None:
        self._app = app
        self._password = password.encode()
        self._barred_until: dict[str, float] = {}  # by the client's address

    def _password_refusal(self, client: str, given: bytes) -> Response | None:
        now = monotonic()
        self._barred_until = {each: until for each, until in self._barred_until.items() if until > now}
        if client in self._barred_until:  # The right password too, or the answer would still tell.
            return PlainTextResponse("少し待ってから再読み込みしてください。Wait a moment, then reload.", 429)
        if secrets.compare_digest(given, self._password):
            return None
        if given:
            self._barred_until[client] = now + SECONDS_BETWEEN_GUESSES
        challenge = {"WWW-Authenticate": 'Basic realm="researcher-crawler", charset="UTF-8"'}
        return PlainTextResponse("パスワードが必要です。A password is needed.", 401, challenge)

    def _refusal(self, client: str, method: str, headers: Headers) -> Response | None:
        host = headers.get("host", "")
        if self._password:
            if refusal := self._password_refusal(client, _given_password(headers)):
                return refusal
        # A site can point its own name at 127.0.0.1, and then read us as itself. It has no password.
        elif not is_loopback(re.sub(r":\d+$", "", host).strip("[]")):
            return PlainTextResponse("127.0.0.1 で開いてください。Open the desk at 127.0.0.1.", 403)
        if method not in ("GET", "HEAD") and headers.get("origin") not in (
            f"http://{host}",
            f"https://{host}",
        ):
            return PlainTextResponse("他のサイトからは操作できません。Another site may not send forms.", 403)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        answer = self._refusal(scope["client"][0], scope["method"], headers) or self._app
        await answer(scope, _limited(receive, headers), send_with_headers)
