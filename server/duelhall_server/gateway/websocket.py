"""A socket that may be upgraded to a WebSocket, with its messages, pings and close frames.

The websockets library's own asyncio layer costs two tasks and three times the memory for each idle
connection.
"""

import asyncio
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from websockets.exceptions import PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.typing import BytesLike

from duelhall_server.faults import log_fault
from duelhall_server.gateway.compression import Compression, extensions_for, inflate
from duelhall_server.gateway.http_socket import HttpSocket
from duelhall_server.gateway.outbox import FRAGMENT_BYTES, Outbox
from duelhall_server.gateway.websocket_core import Core
from duelhall_server.live.sending.deflate import Deflated, MaskedMessage

_PONG_SECONDS = 10
_MOST_UNREAD = 16
# This is the least that --max-queued-bytes can be, so no single message passes that limit.
_LONG_MESSAGE_BYTES = 1 << 16
# This leaves a compressed message short even if it grows, and fits in one stored block.
_LONGEST_COMPRESSED_BYTES = 1 << 15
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


class WebSocket(HttpSocket):
    """It has one reader. Sending never waits: a peer that stops reading is dropped instead.

    A long message goes through an `Outbox`, and no request is read until it has gone. So a peer holds up at
    most that message, and `max_queued_bytes` behind it.
    """

    __slots__ = ("_compression", "_fragments", "_outbox", "_pinged_at", "_settings", "_unread", "compresses")

    def __init__(self, settings: SocketSettings) -> None:
        super().__init__(Core(settings.max_message_bytes), settings.max_queued_bytes)
        self.compresses = False
        self._settings = settings
        self._compression: Compression | None = None
        self._outbox: Outbox | None = None
        self._unread: deque[tuple[Opcode, BytesLike]] | None = None
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._pinged_at: float | None = None

    @property
    def subprotocol(self) -> str | None:
        return self._core.subprotocol

    def upgrade(self) -> bool:
        """Answer the request as a WebSocket's handshake. Return whether that has opened one."""
        if self._request is None or self._head is None or self.has_ended:
            return False
        early_frames = self._head.after
        self.respond(self._accept(self._request))
        if self._core.state is not _OPEN:
            return False
        self._set_timer(self._settings.ping_seconds, self._ping)
        if early_frames:
            self.data_received(early_frames)
        return True

    async def receive(self) -> str | bytes | None:
        """The next message, or None once there will be no more."""
        while self._outbox:
            await asyncio.wait([self._outbox.task])
        if unread := self._unread:
            opcode, data = unread.popleft()
            if not unread:
                self._unread = None
                self._resume_reading()
            return self._decode(opcode, data)
        return None if self.has_ended else await self._wait()

    def send(self, message: bytes, is_text: bool) -> None:
        if self._outbox or len(message) > _LONG_MESSAGE_BYTES:
            self.send_in_parts([message], is_text, len(message))
        elif self._core.state is _OPEN and not self.has_ended:
            self._write(message, is_text)

    def send_masked(self, masked: MaskedMessage, is_text: bool) -> None:
        """Compress the message if it can go at once. The outbox holds only messages as they are."""
        if not self._compression or self._outbox or len(masked.message) > _LONGEST_COMPRESSED_BYTES:
            self.send(masked.message, is_text)
        elif self._core.state is _OPEN and not self.has_ended:
            self._write(self._compression.payload_for(masked), is_text)

    def send_in_parts(self, parts: Iterable[bytes], is_text: bool, size: int = FRAGMENT_BYTES) -> None:
        """Send one message. Each part is asked for only when the peer has taken the earlier ones."""
        if self._core.state is not _OPEN or self.has_ended:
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
                self._abort_unless_closed_in_time()
        elif self._core.state is _OPEN and not self.has_ended:
            self._core.send_close(code, reason)
            self._abort_unless_closed_in_time()
            self._flush()
            self._resume_reading()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._settings.on_connected(self)

    def data_received(self, data: bytes) -> None:
        if self._head:
            super().data_received(data)
            return
        core = self._core
        core.receive_data(data)
        for event in core.events_received():
            if isinstance(event, Frame):
                self._take_frame(event)
        self._flush()
        if self._outbox:
            # The core answers each ping, and its pongs pile up too if the peer does not read.
            self._check_backlog(self._outbox)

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

    def _check_backlog(self, outbox: Outbox) -> None:
        backlog = outbox.waiting_bytes + self._transport.get_write_buffer_size()
        if backlog > self._max_queued_bytes + _LONG_MESSAGE_BYTES:
            self._drop_stalled()

    def _leave_outbox(self, error: Exception | None) -> None:
        outbox, self._outbox = self._outbox, None
        if error:
            log_fault(error)
            self.abort()
        elif outbox and not self._transport.is_closing():
            self._transport.set_write_buffer_limits(self._max_queued_bytes)
            if outbox.close:
                self.close(*outbox.close)

    def _drop_stalled(self) -> None:
        self._settings.on_stalled(self)
        # A close frame would wait behind all that the peer has not read, so the socket is cut.
        self.abort()

    def _take_frame(self, frame: Frame) -> None:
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
        if self.has_ended or (core.close_sent and not core.close_rcvd_then_sent):
            return
        if self._outbox and self._outbox.close:
            return
        if self._reader and not self._reader.done():
            self._wake(self._decode(opcode, data))
        else:
            # It waits as it came. Inflated, one read's worth of small messages could take many megabytes.
            self._unread = self._unread or deque()
            self._unread.append((opcode, data))
            if len(self._unread) > _MOST_UNREAD:
                self._pause_reading()

    def _decode(self, opcode: Opcode, data: BytesLike) -> str | bytes | None:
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

    def _hang_up(self) -> None:
        core = self._core
        if core.close_sent and core.close_sent.code == CloseCode.MESSAGE_TOO_BIG and not core.close_rcvd:
            self._settings.on_oversized(self)
        super()._hang_up()

    def _end(self) -> None:
        if outbox := self._outbox:
            self._outbox = None
            outbox.task.cancel()
        super()._end()

    def _ping(self) -> None:
        now = self._loop.time()
        # A pong may be waiting behind messages that the reader has not come to.
        if self._pinged_at is None or (self._is_paused and not self._outbox):
            self._pinged_at = now
        elif now - self._pinged_at >= _PONG_SECONDS - 0.01:
            self.abort()
            return
        self._set_timer(self._settings.ping_seconds, self._ping)
        self._core.send_ping(b"")
        self._flush()
