"""Answers a browser's requests from a fixed table of the browser client's files."""

import gzip
import hashlib
import re
from functools import cached_property
from http import HTTPStatus
from pathlib import Path

from websockets.http11 import Request, Response

from duelhall_server.gateway import http
from duelhall_server.gateway.page_files import BUILT, NoPage, read_files

_INDEX = "index.html"
_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "txt": _TEXT,
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
# A search engine may list an address that it is forbidden to fetch, and an invite's address holds its code.
# So robots are let in, to be told `noindex`.
_ROBOTS = b"User-agent: *\nAllow: /\n"
# Anything else may be a mistyped code, which the page explains.
_OTHER_FILE = re.compile(r"/\.[^/]|\.(css|ico|jpg|js|json|map|php|png|svg|txt|webmanifest|xml)$")


def why_missing() -> str | None:
    """Why this installation has no page, and what to do about it. None if it has one."""
    try:
        read_files(BUILT)
    except NoPage as error:
        return str(error)
    return None


class _File:
    def __init__(self, name: str, body: bytes, *, is_hashed: bool = False) -> None:
        self.body = body
        self.type = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        self.caching = "public, max-age=31536000, immutable" if is_hashed else "no-cache"

    @cached_property
    def tag(self) -> str:
        # It is weak because the plain and the gzipped form share it.
        return f'W/"{hashlib.sha256(self.body).hexdigest()[:16]}"'

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, compresslevel=6, mtime=0)


class Page:
    def __init__(self, *, opens_rooms: bool, folder: Path = BUILT) -> None:
        """Unless it `opens_rooms`, the front page only asks for a code."""
        self._opens_rooms = opens_rooms
        self._folder = folder
        self._files: dict[str, _File] = {}

    def load(self) -> None:
        """Read the files, or raise `NoPage`. Once they are read, an upgrade on the disk changes nothing."""
        if self._files:
            return
        built = read_files(self._folder)
        index = built.pop(_INDEX)
        if not self._opens_rooms:
            index = index.replace(b'data-front="rooms"', b'data-front="code"')
        files = {
            name: _File(name, body, is_hashed=name.startswith("assets/")) for name, body in built.items()
        }
        for name, body in built.items():
            if name.startswith("assets/icon-"):
                files["favicon.ico"] = _File(name, body)
        self._files = files | {_INDEX: _File(_INDEX, index), "robots.txt": _File("robots.txt", _ROBOTS)}

    def answer(self, request: Request) -> Response:
        """For any request that does not ask for a WebSocket. It never depends on a room."""
        return http.complete(self._answer(request), request)

    def _answer(self, request: Request) -> Response:
        if status := http.method_refusal(request):
            return _text(status, f"This server takes {', '.join(http.METHODS)}.")
        if request.method == "OPTIONS":
            return http.response(HTTPStatus.OK, {})
        if http.has_lost_its_upgrade(request):
            # Terminal clients know from this status that a proxy is at fault.
            return _text(HTTPStatus.UPGRADE_REQUIRED, "A proxy on the way dropped the Upgrade header.")
        try:
            self.load()
        except NoPage as error:
            advice = "This is a Duelhall server. To play, run in a terminal: duelhall join INVITE"
            return _text(HTTPStatus.SERVICE_UNAVAILABLE, f"{advice}\n\nFor its host: {error}")
        if file := self._files.get(_name_in(http.path_of(request))):
            return _send(file, request)
        return _text(HTTPStatus.NOT_FOUND, "There is no such file. If the server was upgraded, reload.")


def _name_in(path: str) -> str:
    """Only the end of a path counts, so it does not matter whether a proxy takes its prefix off."""
    folder, _, name = path.rpartition("/")
    if name and folder.endswith("/assets"):
        return f"assets/{name}"
    return name if _OTHER_FILE.search(path) else _INDEX


def _send(file: _File, request: Request) -> Response:
    headers = _GUARDS | {"Cache-Control": file.caching, "ETag": file.tag, "Vary": "Accept-Encoding"}
    if http.already_has(request, file.tag):
        return http.response(HTTPStatus.NOT_MODIFIED, headers)
    headers["Content-Type"] = file.type
    if http.accepts_gzip(request) and len(file.gzipped) < len(file.body):
        return http.response(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, file.gzipped)
    return http.response(HTTPStatus.OK, headers, file.body)


def _text(status: HTTPStatus, text: str) -> Response:
    return http.response(status, _GUARDS | {"Content-Type": _TEXT}, f"{text}\n".encode())
