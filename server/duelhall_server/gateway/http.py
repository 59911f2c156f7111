"""The rules of HTTP (RFC 9110 and 9112) that the websockets library leaves to its caller."""

import re
from contextlib import suppress
from email.utils import formatdate
from http import HTTPMethod, HTTPStatus
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

METHODS = ("GET", "HEAD", "OPTIONS")
MALFORMED = "This port takes plain HTTP/1.1 requests, with no body.\n"

_BLANK_LINE = b"\r\n\r\n"
_METHOD_START = re.compile(rb"[-!#$%&'*+.^_`|~0-9A-Za-z]")
_NO_WEIGHT = re.compile(r"q\s*=\s*0(\.0*)?")


class RequestHead:
    """Finds where a request ends. The library would read what follows as frames, and fail on it."""

    __slots__ = ("_last_bytes", "after", "is_garbage")

    def __init__(self) -> None:
        self.after = b""
        self.is_garbage = False
        """The first byte cannot start a request, as with a TLS handshake."""
        self._last_bytes = b""

    def take(self, data: bytes) -> bytes:
        """Return the part of `data` that belongs to the request, and keep the rest in `after`."""
        if self._last_bytes == _BLANK_LINE:
            self.after += data
            return b""
        if not self._last_bytes:
            data = data.lstrip(b"\r\n")
            if data and not _METHOD_START.match(data):
                self.is_garbage = True
                return b""
        before, blank_line, self.after = (self._last_bytes + data).partition(_BLANK_LINE)
        self._last_bytes = (before + blank_line)[-len(_BLANK_LINE) :]
        return data[: len(data) - len(self.after)]


def path_of(request: Request) -> str:
    """The target of a request may also be a whole URL."""
    if not request.path.startswith("/"):
        with suppress(ValueError):
            return urlsplit(request.path).path
    return request.path.partition("?")[0]


def method_refusal(request: Request) -> HTTPStatus | None:
    if request.method in METHODS:
        return None
    is_known = request.method in HTTPMethod.__members__
    return HTTPStatus.METHOD_NOT_ALLOWED if is_known else HTTPStatus.NOT_IMPLEMENTED


def asks_for_websocket(request: Request) -> bool:
    upgrades = ",".join(request.headers.get_all("Upgrade")).lower()
    return request.method == "GET" and "websocket" in upgrades


def has_lost_its_upgrade(request: Request) -> bool:
    """A proxy that does not pass WebSockets on drops `Upgrade`, but keeps the other headers."""
    return "Sec-WebSocket-Key" in request.headers


def accepts_gzip(request: Request) -> bool:
    is_wanted = {}
    for item in _items(request, "Accept-Encoding"):
        coding, _, weight = item.lower().partition(";")
        is_wanted[coding.strip()] = not _NO_WEIGHT.fullmatch(weight.strip())
    return next((is_wanted[name] for name in ("gzip", "x-gzip", "*") if name in is_wanted), False)


def already_has(request: Request, tag: str) -> bool:
    held = {item.removeprefix("W/") for item in _items(request, "If-None-Match")}
    return "*" in held or tag.removeprefix("W/") in held


def _items(request: Request, header: str) -> list[str]:
    return [item.strip() for value in request.headers.get_all(header) for item in value.split(",")]


def response(status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> Response:
    framing = {"Date": formatdate(usegmt=True), "Connection": "close"}
    if status != HTTPStatus.NOT_MODIFIED:
        framing["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, Headers(framing | headers), body)


def complete(response: Response, request: Request) -> Response:
    """Give a response the headers that its status and its request call for, if it lacks them."""
    status, headers = response.status_code, response.headers
    if status == HTTPStatus.SWITCHING_PROTOCOLS:
        return response
    headers.setdefault("Cache-Control", "no-store")
    if status == HTTPStatus.METHOD_NOT_ALLOWED or request.method == "OPTIONS":
        headers.setdefault("Allow", ", ".join(METHODS))
    if status == HTTPStatus.UPGRADE_REQUIRED:
        headers.setdefault("Upgrade", "websocket")
        del headers["Connection"]
        headers["Connection"] = "Upgrade, close"
    if status in (HTTPStatus.UPGRADE_REQUIRED, HTTPStatus.BAD_REQUEST):
        # RFC 6455 has a server name its version to a client that asked for another.
        headers.setdefault("Sec-WebSocket-Version", "13")
    if request.method == "HEAD":
        response.body = b""
    return response
