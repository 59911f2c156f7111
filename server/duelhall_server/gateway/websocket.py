"""One socket, driven through the websockets library's core, which does the protocol and no I/O.

The library's own asyncio layer costs two tasks and three times the memory for each idle connection.
"""

import asyncio
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import NamedTuple, cast

from websockets.exceptions import InvalidMessage, PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.typing import BytesLike

from duelhall_server.faults import log_fault
from duelhall_server.gateway import http
from duelhall_server.gateway.compression import Compression, extensions_for, inflate
from duelhall_server.gateway.outbox import FRAGMENT_BYTES, Outbox
from duelhall_server.gateway.websocket_core import Core
from duelhall_server.live.sending.deflate import Deflated, MaskedMessage

HANDSHAKE_SECONDS = 10
CLOSE_SECONDS = 2
DOWNLOAD_SECONDS = 120
_PONG_SECONDS = 10
_MOST_UNREAD = 16
# This is the least that --max-queued-bytes can be, so no single message passes that limit.
_LONG_MESSAGE_BYTES = 1 << 16
# This leaves a compressed message short even if it grows, and fits in one stored block.
_LONGEST_COMPRESSED_BYTES = 1 << 15
# The system takes this much of a response at once, and goes on sending it after the socket is closed.
_SHORT_BODY_BYTES = 2048
# Every move asks for these several times, and Python 3.11 is slow to look up a member of an enum.
_OPEN, _TEXT, _BINARY = State.OPEN, Opcode.TEXT, Opcode.BINARY


class SocketSettings(NamedTuple):
    """What all the sockets of a listener share."""

    max_message_bytes: int
    max_queued_bytes: int
    ping_seconds: float
    may_compress: bool
    on_connected: Callable[["WebSocket"], None]
    on_oversized: Callable[["WebSocket"], None]
    on_stalled: Callable[["WebSocket"], None]


class WebSocket(asyncio.Protocol):
    """It has one reader. Sending never waits: a peer that stops reading is dropped instead.

    A long message goes through an `Outbox`, and no request is read until it has gone. So a peer holds up at
    most that message, and `max_queued_bytes` behind it.
    """

    __slots__ = (
        "_compression",
        "_core",
        "_fragments",
        "_has_ended",
        "_head",
        "_is_downloading",
        "_is_paused",
        "_loop",
        "_outbox",
        "_pinged_at",
        "_reader",
        "_settings",
        "_timer",
        "_transport",
        "_unread",
        "compresses",
        "request",
    )

    def __init__(self, settings: SocketSettings) -> None:
        self.request: Request | None = None
        self.compresses = False
        self._settings = settings
        # Before Python 3.12, asking for the running loop is a system call.
        self._loop = asyncio.get_running_loop()
        self._core = Core(settings.max_message_bytes)
        self._compression: Compression | None = None
        self._head: http.RequestHead | None = http.RequestHead()
        self._outbox: Outbox | None = None
        self._reader: asyncio.Future[str | bytes | None] | None = None
        self._unread: deque[tuple[Opcode, BytesLike]] | None = None
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._pinged_at: float | None = None
        self._is_paused = self._has_ended = self._is_downloading = False

    @property
    def subprotocol(self) -> str | None:
        return self._core.subprotocol

    @property
    def has_ended(self) -> bool:
        return self._has_ended

    @property
    def is_downloading(self) -> bool:
        """Whether it was sent a long HTTP response, and has not hung up yet."""
        return self._is_downloading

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
        if self.request is None and not self._has_ended:
            await self._wait()
        return self.request

    def reject(self, status: HTTPStatus, text: str) -> Response:
        return self._core.reject(status, text)

    def respond(self, response: Response | None) -> bool:
        """Send the response, or with none, try to open the WebSocket. Return whether it is open."""
        request, self.request = self.request, None
        if request is None or self._has_ended:
            return False
        response = http.complete(response or self._accept(request), request)
        if len(response.body) > _SHORT_BODY_BYTES:
            self._is_downloading = True
            self._transport.set_write_buffer_limits(len(response.body) + self._settings.max_queued_bytes)
        self._core.send_response(response)
        # The core would keep every header for as long as the connection lasts, and a client can send many.
        request.headers.clear()
        if self._core.state is _OPEN:
            self._after(self._settings.ping_seconds, self._ping)
        self._flush()
        head, self._head = self._head, None
        self._resume_reading()
        is_open = self._core.state is _OPEN
        if is_open and head and head.after:
            self.data_received(head.after)
        return is_open

    async def wait_for_download(self) -> None:
        while self._is_downloading:
            await self._wait()

    async def receive(self) -> str | bytes | None:
        """The next message, or None once there will be no more."""
        while self._outbox:
            await asyncio.wait([self._outbox.task])
        if unread := self._unread:
            opcode, data = unread.popleft()
            if not unread:
                self._unread = None
                self._resume_reading()
            return self._open(opcode, data)
        return None if self._has_ended else await self._wait()

    def send(self, message: bytes, is_text: bool) -> None:
        if self._outbox or len(message) > _LONG_MESSAGE_BYTES:
            self.send_in_parts([message], is_text, len(message))
        elif self._core.state is _OPEN and not self._has_ended:
            self._write(message, is_text)

    def send_masked(self, masked: MaskedMessage, is_text: bool) -> None:
        """Compress the message if it can go at once. The outbox holds only messages as they are."""
        if not self._compression or self._outbox or len(masked.message) > _LONGEST_COMPRESSED_BYTES:
            self.send(masked.message, is_text)
        elif self._core.state is _OPEN and not self._has_ended:
            self._write(self._compression.payload_for(masked), is_text)

    def send_in_parts(self, parts: Iterable[bytes], is_text: bool, size: int = FRAGMENT_BYTES) -> None:
        """Send one message. Each part is asked for only when the peer has taken the earlier ones."""
        if self._core.state is not _OPEN or self._has_ended:
            return
        if self._outbox is None:
            self._outbox = Outbox(self._core, self._flush, self._leave_outbox, parts, is_text)
            self._transport.set_write_buffer_limits(FRAGMENT_BYTES)
        elif not self._outbox.close:
            self._outbox.add(parts, is_text, size)
            self._check_backlog(self._outbox)

    def close(self, code: int, reason: str = "") -> None:
        """Close after what has been sent. Messages that have not been read are dropped."""
        self._unread = None
        if self._outbox:
            if not self._outbox.close:
                self._outbox.close = code, reason
                self._after(CLOSE_SECONDS, self.abort)
        elif self._core.state is _OPEN and not self._has_ended:
            self._core.send_close(code, reason)
            self._after(CLOSE_SECONDS, self.abort)
            self._flush()
            self._resume_reading()

    def abort(self) -> None:
        self._end()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._settings.max_queued_bytes)
        self._after(HANDSHAKE_SECONDS, self.abort)
        self._settings.on_connected(self)

    def data_received(self, data: bytes) -> None:
        if self._head:
            self._read_head(self._head, data)
            return
        core = self._core
        core.receive_data(data)
        for event in core.events_received():
            if isinstance(event, Frame):
                self._take(event)
        self._flush()
        if self._outbox:
            # The core answers each ping, and its pongs pile up too if the peer does not read.
            self._check_backlog(self._outbox)

    def eof_received(self) -> bool:
        """A health check may stop sending before it has its answer. TLS cannot stay half open."""
        return self.request is not None and self._transport.can_write_eof()

    def connection_lost(self, error: Exception | None) -> None:
        self._is_downloading = False
        self._end()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def pause_writing(self) -> None:
        """asyncio calls this when `max_queued_bytes` wait to be sent, or with an outbox, one fragment."""
        if self._outbox:
            self._outbox.has_room.clear()
        else:
            self._drop_stalled()

    def resume_writing(self) -> None:
        if self._outbox:
            self._pinged_at = None
            self._outbox.has_room.set()

    def _accept(self, request: Request) -> Response:
        core = self._core
        if self._settings.may_compress:
            core.available_extensions = extensions_for(request)
        response = core.accept(request)
        self._compression = next((each for each in core.extensions if isinstance(each, Compression)), None)
        self.compresses = self._compression is not None
        return response

    def _write(self, payload: BytesLike, is_text: bool) -> None:
        core = self._core
        if is_text:
            core.send_text(payload)
        else:
            core.send_binary(payload)
        self._transport.writelines(core.data_to_send())

    def _read_head(self, head: http.RequestHead, data: bytes) -> None:
        core = self._core
        if self._has_ended:
            return
        core.receive_data(head.take(data))
        if head.after:
            self._pause_reading()
        for event in core.events_received():
            if isinstance(event, Request):
                self.request = event
                self._wake(None)
        if head.is_garbage or isinstance(core.handshake_exc, InvalidMessage):
            # The core would hang up without a word. To a TLS client, this answer shows what is wrong.
            self._transport.write(core.reject(HTTPStatus.BAD_REQUEST, http.MALFORMED).serialize())
            self._hang_up()
        else:
            self._flush()

    def _check_backlog(self, outbox: Outbox) -> None:
        if outbox.waiting_bytes + self._transport.get_write_buffer_size() > (
            self._settings.max_queued_bytes + _LONG_MESSAGE_BYTES
        ):
            self._drop_stalled()

    def _leave_outbox(self, error: Exception | None) -> None:
        outbox, self._outbox = self._outbox, None
        if error:
            log_fault(error)
            self.abort()
        elif outbox and not self._transport.is_closing():
            self._transport.set_write_buffer_limits(self._settings.max_queued_bytes)
            if outbox.close:
                self.close(*outbox.close)

    def _drop_stalled(self) -> None:
        self._settings.on_stalled(self)
        # A close frame would wait behind all that the peer has not read, so the socket is cut.
        self.abort()

    def _take(self, frame: Frame) -> None:
        opcode, data = frame.opcode, frame.data
        if opcode is _BINARY or opcode is _TEXT:
            if frame.fin:
                self._deliver(opcode, data)
            else:
                self._fragments = opcode, data if isinstance(data, Deflated) else bytearray(data)
        elif opcode is Opcode.PONG:
            self._pinged_at = None
        elif opcode is Opcode.CONT and self._fragments:
            self._fragments[1].extend(data)
            if frame.fin:
                (opcode, data), self._fragments = self._fragments, None
                self._deliver(opcode, data)

    def _deliver(self, opcode: Opcode, data: BytesLike) -> None:
        core = self._core
        if self._has_ended or (core.close_sent and not core.close_rcvd_then_sent):
            return
        if self._outbox and self._outbox.close:
            return
        if self._reader and not self._reader.done():
            self._wake(self._open(opcode, data))
        else:
            # It waits as it came. Inflated, one read's worth of small messages could take many megabytes.
            self._unread = self._unread or deque()
            self._unread.append((opcode, data))
            if len(self._unread) > _MOST_UNREAD:
                self._pause_reading()

    def _open(self, opcode: Opcode, data: BytesLike) -> str | bytes | None:
        """The message in a payload. If there is none, the connection fails."""
        try:
            if isinstance(data, Deflated):
                data = inflate(data, self._settings.max_message_bytes)
            return str(data, "utf-8") if opcode is _TEXT else bytes(data)
        except UnicodeDecodeError:
            self._core.fail(CloseCode.INVALID_DATA, "not UTF-8")
        except zlib.error:
            self._core.fail(CloseCode.PROTOCOL_ERROR, "decompression failed")
        except PayloadTooBig as error:
            self._core.fail(CloseCode.MESSAGE_TOO_BIG, str(error))
        self._unread = None
        self._flush()
        self._end()
        return None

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
        core = self._core
        if core.close_sent and core.close_sent.code == CloseCode.MESSAGE_TOO_BIG and not core.close_rcvd:
            self._settings.on_oversized(self)
        self._end()
        self._after(DOWNLOAD_SECONDS if self._is_downloading else CLOSE_SECONDS, self.abort)
        self._resume_reading()
        try:
            # Closing a socket that has data unread resets it, and the peer could lose the last frames.
            self._transport.write_eof() if self._transport.can_write_eof() else self._transport.close()
        except (OSError, RuntimeError):
            self.abort()

    def _end(self) -> None:
        self._has_ended = True
        if outbox := self._outbox:
            self._outbox = None
            outbox.task.cancel()
        self._wake(None)

    def _ping(self) -> None:
        now = self._loop.time()
        # A pong may be waiting behind messages that the reader has not come to.
        if self._pinged_at is None or (self._is_paused and not self._outbox):
            self._pinged_at = now
        elif now - self._pinged_at >= _PONG_SECONDS - 0.01:
            self.abort()
            return
        self._after(self._settings.ping_seconds, self._ping)
        self._core.send_ping(b"")
        self._flush()

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        """A socket waits for one thing at a time: its request, its next ping, or its end."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, callback)
