"""Answers a browser's requests from a fixed table of the browser client's files."""

import gzip
import hashlib
from email.utils import formatdate
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from duelhall_server.gateway import http

BUILT = Path(__file__).parent.parent / "web"

_INDEX = "index.html"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
_GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _File(NamedTuple):
    body: bytes
    gzipped: bytes
    headers: dict[str, str]


class Page:
    def __init__(self, *, opens_rooms: bool, folder: Path = BUILT) -> None:
        """Unless it `opens_rooms`, the front page only asks for a code."""
        self._opens_rooms = opens_rooms
        self._folder = folder

    @cached_property
    def _files(self) -> dict[str, _File]:
        paths = (path for path in self._folder.rglob("*") if path.suffix in _TYPES)
        return {path.relative_to(self._folder).as_posix(): self._read(path) for path in paths}

    def _read(self, path: Path) -> _File:
        body, is_index = path.read_bytes(), path.name == _INDEX
        if is_index and not self._opens_rooms:
            body = body.replace(b'data-front="rooms"', b'data-front="code"')
        headers = {
            "Content-Type": _TYPES[path.suffix],
            "Cache-Control": "no-cache" if is_index else "max-age=31536000, immutable",
            "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
        }
        return _File(body, gzip.compress(body, mtime=0), headers)

    def answer(self, request: Request) -> Response:
        # Only the end of a path counts, so that it does not matter whether a proxy takes its prefix off.
        folder, _, name = http.path_of(request).rpartition("/")
        file = self._files.get(f"assets/{name}" if folder.endswith("/assets") else _INDEX)
        if file is None:
            return _response(HTTPStatus.NOT_FOUND, {}, b"")
        if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
            return _response(HTTPStatus.OK, file.headers | {"Content-Encoding": "gzip"}, file.gzipped)
        return _response(HTTPStatus.OK, file.headers, file.body)


def _response(status: HTTPStatus, headers: dict[str, str], body: bytes) -> Response:
    framing = {"Date": formatdate(usegmt=True), "Connection": "close", "Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(framing | _GUARDS | headers), body)
