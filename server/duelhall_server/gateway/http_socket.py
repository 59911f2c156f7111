"""One socket, from its first byte to the answer to its HTTP request, and the closing of any socket.

It is driven through the websockets library's core, which does the protocol and no I/O.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import cast

from websockets.exceptions import InvalidMessage
from websockets.http11 import Request, Response

from duelhall_server.gateway import http
from duelhall_server.gateway.websocket_core import Core

HANDSHAKE_SECONDS = 10
CLOSE_SECONDS = 2
DOWNLOAD_SECONDS = 120
# The system takes this much of a response at once, and goes on sending it after the socket is closed.
_SHORT_BODY_BYTES = 2048


class HttpSocket(asyncio.Protocol):
    """It reads one request. After any response but an upgrade, it hangs up."""

    __slots__ = (
        "_core",
        "_head",
        "_is_paused",
        "_loop",
        "_max_queued_bytes",
        "_reader",
        "_request",
        "_timer",
        "_transport",
        "has_ended",
        "is_downloading",
    )

    def __init__(self, core: Core, max_queued_bytes: int) -> None:
        self.has_ended = False
        """Nothing more will be read or sent, though the connection may still be closing."""
        self.is_downloading = False
        """It was sent a long response, and has not hung up yet."""
        self._core = core
        self._max_queued_bytes = max_queued_bytes
        # Before Python 3.12, asking for the running loop is a system call.
        self._loop = asyncio.get_running_loop()
        self._head: http.RequestHead | None = http.RequestHead()
        """None once the request has been answered."""
        self._request: Request | None = None
        self._reader: asyncio.Future[str | bytes | None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_paused = False

    @property
    def peer_host(self) -> str:
        """Empty on a Unix socket."""
        peer = self._transport.get_extra_info("peername")
        return str(peer[0]) if isinstance(peer, tuple) else ""

    @property
    def has_tls(self) -> bool:
        return self._transport.get_extra_info("ssl_object") is not None

    async def read_request(self) -> Request | None:
        """None if the socket ends first, or sends something else."""
        if self._request is None and not self.has_ended:
            await self._wait()
        return self._request

    def text_response(self, status: HTTPStatus, text: str) -> Response:
        return self._core.reject(status, text)

    def respond(self, response: Response) -> None:
        request, self._request = self._request, None
        if request is None or self.has_ended:
            return
        response = http.complete(response, request)
        if len(response.body) > _SHORT_BODY_BYTES:
            self.is_downloading = True
            self._transport.set_write_buffer_limits(len(response.body) + self._max_queued_bytes)
        self._core.send_response(response)
        # The core would keep every header for as long as the connection lasts, and a client can send many.
        request.headers.clear()
        self._flush()
        self._head = None
        self._resume_reading()

    async def wait_for_download(self) -> None:
        while self.is_downloading:
            await self._wait()

    def abort(self) -> None:
        self._end()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._max_queued_bytes)
        self._set_timer(HANDSHAKE_SECONDS, self.abort)

    def data_received(self, data: bytes) -> None:
        core, head = self._core, self._head
        if head is None or self.has_ended:
            return
        core.receive_data(head.take(data))
        if head.after:
            self._pause_reading()
        for event in core.events_received():
            if isinstance(event, Request):
                self._request = event
                self._wake(None)
        if head.is_garbage or isinstance(core.handshake_exc, InvalidMessage):
            # The core would hang up without a word. To a TLS client, this answer shows what is wrong.
            self._transport.write(core.reject(HTTPStatus.BAD_REQUEST, http.MALFORMED).serialize())
            self._hang_up()
        else:
            self._flush()

    def eof_received(self) -> bool:
        """A health check may stop sending before it has its answer. TLS cannot stay half open."""
        return self._request is not None and self._transport.can_write_eof()

    def connection_lost(self, error: Exception | None) -> None:
        self.is_downloading = False
        self._end()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _pause_reading(self) -> None:
        if not self._is_paused:
            self._is_paused = True
            self._transport.pause_reading()

    def _resume_reading(self) -> None:
        if self._is_paused and not self._transport.is_closing():
            self._is_paused = False
            self._transport.resume_reading()

    def _wait(self) -> asyncio.Future[str | bytes | None]:
        self._reader = self._loop.create_future()
        return self._reader

    def _wake(self, message: str | bytes | None) -> None:
        reader, self._reader = self._reader, None
        if reader and not reader.done():
            reader.set_result(message)

    def _flush(self) -> None:
        for data in self._core.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                self._hang_up()

    def _hang_up(self) -> None:
        self._end()
        self._abort_unless_closed_in_time()
        self._resume_reading()
        try:
            # Closing a socket that has data unread resets it, and the peer could lose the last frames.
            if self._transport.can_write_eof():
                self._transport.write_eof()
            else:
                self._transport.close()
        except (OSError, RuntimeError):
            self.abort()

    def _abort_unless_closed_in_time(self) -> None:
        self._set_timer(DOWNLOAD_SECONDS if self.is_downloading else CLOSE_SECONDS, self.abort)

    def _end(self) -> None:
        self.has_ended = True
        self._wake(None)

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        """A socket waits for one thing at a time: its request, its next ping, or its end."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, callback)
