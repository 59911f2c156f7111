"""One connection to a server: opening it, noticing that it died, and its frames."""

import asyncio
import errno
import logging
import os
import socket
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.typing import Subprotocol

from duelhall_client.library.files import read_text
from duelhall_protocol.codecs import MSGPACK, codec_for
from duelhall_protocol.errors import DuelhallError, ErrorCode, Refusal, first_fault
from duelhall_protocol.frames import Error, Frame, parse_frame
from duelhall_protocol.invites import Address
from duelhall_protocol.text import excerpt, printable, printable_lines

# Together these notice a dead connection within 11 seconds, and keep a proxy from closing an idle one.
_PING_SECONDS = 4
_PONG_SECONDS = 6
_CLOSE_SECONDS = 1
_OPEN_SECONDS = 6
_ANSWER_SECONDS = 10
_MAX_FRAME_BYTES = 8 << 20
_MAX_DEPTH = 50

# At debug level websockets logs every frame, which would include the seat's token.
_library_log = logging.Logger("duelhall_client.websockets", logging.CRITICAL)


class Unreachable(DuelhallError):
    def __init__(self, address: Address, reason: str) -> None:
        super().__init__(
            f"Cannot reach {address} ({reason}).\n"
            "Check that the host is running `duelhall host` or `duelhall resume`, that you are on the same "
            "network or VPN, and that their firewall lets the port through."
        )
        self.reason = reason


class Restarting(Unreachable):
    """The server closed the connection in order to be replaced."""


def refusal_of(frame: Error, kind: type[Refusal] = Refusal) -> Refusal:
    return kind(frame["code"], printable(frame["message"]))


class Connection:
    def __init__(self, socket: ClientConnection, address: Address) -> None:
        self._socket = socket
        self._address = address
        self._codec = codec_for(socket.subprotocol)

    async def send(self, message: Mapping[str, object]) -> None:
        # A closed connection is reported by `receive`, whose caller reconnects and sends this again.
        with suppress(ConnectionClosed):
            await self._socket.send(self._codec.encode(message), text=self._codec.is_text)

    @asynccontextmanager
    async def expecting_an_answer(self) -> AsyncIterator[None]:
        """Raises `Unreachable` after a time, since a server may answer pings and nothing else."""
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                yield
        except TimeoutError:
            raise Unreachable(self._address, "no answer") from None

    async def receive(self) -> Frame:
        while True:
            try:
                frame = parse_frame(_sanitized(self._codec.decode(await self._socket.recv())))
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == CloseCode.SERVICE_RESTART:
                    raise Restarting(self._address, "it is restarting") from None
                raise Unreachable(self._address, "the connection was lost") from None
            except (Refusal, ValidationError) as error:
                fault = first_fault(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
                raise DuelhallError(
                    f"{self._address} does not speak Duelhall's protocol ({fault})."
                ) from None
            if frame:
                return frame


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


def _ssl_context(ca_file: Path) -> ssl.SSLContext:
    context = ssl.create_default_context()
    try:
        # The file is decoded here, because a Windows editor may have saved it as UTF-16 or with a BOM.
        context.load_verify_locations(cadata=read_text(ca_file).encode("ascii", "ignore").decode())
    except (ssl.SSLError, ValueError):
        raise DuelhallError(f"{ca_file} holds no certificate in PEM form.") from None
    except OSError as error:
        raise DuelhallError(f"Cannot read the certificate {ca_file} ({error.strerror}).") from None
    return context


@asynccontextmanager
async def open_connection(
    address: Address, *, unix_socket: Path | None = None, ca_file: Path | None = None
) -> AsyncIterator[Connection]:
    route: dict[str, Any] = {"unix": True, "path": str(unix_socket)} if unix_socket else {}
    if ca_file and address.secure:
        route["ssl"] = _ssl_context(ca_file)
    try:
        websocket = await connect(
            address.url,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            compression=None,
            proxy=None if address.is_nearby else True,
            open_timeout=_OPEN_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            max_size=_MAX_FRAME_BYTES,
            logger=_library_log,
            **route,
        )
    except (OSError, EOFError, ImportError, WebSocketException) as error:
        raise Unreachable(address, _reason(error)) from None
    try:
        yield Connection(websocket, address)
    finally:
        await websocket.close()


def _reason(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "no answer"
        case socket.gaierror():
            return "no such host name"
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted: {error.verify_message}; --ca-file adds a private authority"
            )
        case ssl.SSLError():
            return "it does not speak TLS"
        case OSError(errno=int(number)):
            return os.strerror(number).lower()
        case OSError() if f"[Errno {errno.ECONNREFUSED}]" in str(error):
            # A name with several addresses fails with all their errors in one text.
            return "connection refused"
        case InvalidStatus():
            # A Duelhall server gives its reason in one line of text. A proxy's HTML page is not shown.
            why = bytes(error.response.body[:200]).decode(errors="replace").strip()
            is_ours = error.response.status_code in (429, 503) and why and "<" not in why
            return (
                f"it answered HTTP {error.response.status_code}{f': {excerpt(why, 120)}' if is_ours else ''}"
            )
        case ImportError():
            return "the SOCKS proxy in your environment needs the python-socks package"
    return excerpt(str(error), 100) or "the connection was closed"
