"""One connection to a server: its frames, and noticing that it died."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from duelhall_client.library import causes
from duelhall_client.library.dialling import MAX_MESSAGE_BYTES, Socket, dial
from duelhall_client.library.unreachable import Restarting, Unreachable
from duelhall_protocol.codecs import codec_for
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal, first_fault
from duelhall_protocol.frames import Error, Frame, parse_frame
from duelhall_protocol.invites import Address
from duelhall_protocol.text import printable, printable_lines

# Together these notice a dead connection within 11 seconds, and keep a proxy from closing an idle one.
_PING_SECONDS = 4
_PONG_SECONDS = 6
_ANSWER_SECONDS = 10
# With this much in `_ANSWER_SECONDS`, a long answer is on its way. Pings and pongs come to far less.
_PROGRESS_BYTES = 4096
_MAX_DEPTH = 50


def refusal_of(frame: Error, kind: type[Refusal] = Refusal) -> Refusal:
    return kind(frame["code"], printable(frame["message"]))


class Connection:
    def __init__(self, socket: Socket, address: Address) -> None:
        self._socket = socket
        self._address = address
        self._codec = codec_for(socket.subprotocol)
        self._bytes_at_last_frame = 0

    async def send(self, message: Mapping[str, object]) -> None:
        # A closed connection is reported by `receive`, whose caller reconnects and sends this again.
        with suppress(ConnectionClosed):
            await self._socket.send(self._codec.encode(message), text=self._codec.is_text)

    @asynccontextmanager
    async def expecting_an_answer(self) -> AsyncIterator[None]:
        """Raises `Unreachable` after a time, since a server may answer pings and nothing else.

        The time does not run out while a long frame is arriving.
        """
        loop, socket = asyncio.get_running_loop(), self._socket
        timer: asyncio.TimerHandle

        def check(bytes_before: int) -> None:
            nonlocal timer
            if socket.bytes_received - max(bytes_before, self._bytes_at_last_frame) >= _PROGRESS_BYTES:
                timer = loop.call_later(_ANSWER_SECONDS, check, socket.bytes_received)
            else:
                timeout.reschedule(loop.time())

        try:
            async with asyncio.timeout(None) as timeout:
                timer = loop.call_later(_ANSWER_SECONDS, check, socket.bytes_received)
                try:
                    yield
                finally:
                    timer.cancel()
        except TimeoutError:
            raise Unreachable(self._address, *causes.SILENT) from None

    async def receive(self) -> Frame:
        while True:
            try:
                message = await self._socket.recv()
                self._bytes_at_last_frame = self._socket.bytes_received
                frame = parse_frame(_sanitized(self._codec.decode(message)))
            except ConnectionClosed as closed:
                raise self._error_for(closed) from None
            except (Refusal, ValidationError) as error:
                fault = first_fault(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
                raise DuelhallError(
                    f"{self._address} does not speak Duelhall's protocol ({fault})."
                ) from None
            if frame:
                return frame

    async def keep_alive(self) -> None:
        """Cut the connection if a ping is followed by silence. Its pong may wait behind a long frame."""
        socket = self._socket
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(_PING_SECONDS)
                bytes_before = socket.bytes_received
                pong = asyncio.ensure_future(await socket.ping())
                await asyncio.wait([pong], timeout=_PONG_SECONDS)
                if socket.bytes_received == bytes_before:
                    socket.transport.abort()
                    return

    def _error_for(self, closed: ConnectionClosed) -> DuelhallError:
        if closed.rcvd and closed.rcvd.code == CloseCode.SERVICE_RESTART:
            return Restarting(self._address, "it is restarting", "Try again in a moment.")
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG and not closed.rcvd_then_sent:
            # Connecting again would only fetch the same message again.
            return DuelhallError(
                f"{self._address} sent a message of over {MAX_MESSAGE_BYTES >> 20} MiB, "
                "which is more than this client takes."
            )
        advice = "Try again. If it goes on, check your network, and that the host's server is running."
        return Unreachable(self._address, "the connection was lost", advice)


def _sanitized(value: Any, depth: int = 0) -> Any:
    """Replace control characters in every string of a frame, so that a server cannot control the terminal."""
    if isinstance(value, str):
        return value if value.isprintable() else printable_lines(value)
    if depth > _MAX_DEPTH:
        raise Refusal(ErrorCode.BAD_MESSAGE, "That frame is nested too deeply.")
    if isinstance(value, dict):
        return {_sanitized(key): _sanitized(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_sanitized(item, depth + 1) for item in value]
    return value


@asynccontextmanager
async def open_connection(
    address: Address, *, unix_socket: Path | None = None, ca_file: Path | None = None
) -> AsyncIterator[Connection]:
    socket = await dial(address, unix_socket=unix_socket, ca_file=ca_file)
    connection = Connection(socket, address)
    pinging = asyncio.create_task(connection.keep_alive())
    try:
        yield connection
    finally:
        pinging.cancel()
        await socket.close()
