"""Opens a WebSocket to an address and to no other host, or says which step failed."""

import asyncio
import logging
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from duelhall_client.library import causes, tcp
from duelhall_client.library.compression import extensions_for
from duelhall_client.library.http_answers import HttpAnswer, other_program
from duelhall_client.library.proxy import Proxy
from duelhall_client.library.trust import contexts_to_try, usual_context
from duelhall_client.library.unreachable import Cause, Unreachable
from duelhall_protocol.codecs import MSGPACK, Codec
from duelhall_protocol.invites import Address

MAX_MESSAGE_BYTES = 64 << 20
"""Room for the history of about 500,000 moves."""

_OPEN_SECONDS = 6
_PROBE_SECONDS = 2
_CLOSE_SECONDS = 1
_MOST_REDIRECTS = 3
_ANSWER_BYTES_KEPT = 1 << 14
_TLS_ALERT = b"\x15\x03"

# At debug level websockets logs every frame, which would include the seat's token.
library_log = logging.Logger("duelhall_client.websockets", logging.CRITICAL)


class Socket(ClientConnection):
    """Counts what arrives, which shows progress in the middle of a long message."""

    bytes_received = 0
    answer = b""
    """The start of what came in answer to the handshake."""

    def data_received(self, data: bytes) -> None:
        self.bytes_received += len(data)
        if self.response is None:
            self.answer = (self.answer + data)[:_ANSWER_BYTES_KEPT]
        super().data_received(data)


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        # The library would follow a redirect to any host, and the seat's token would be sent there.
        return exc


async def dial(
    address: Address, *, unix_socket: Path | None, ca_file: Path | None, codec: Codec = MSGPACK
) -> Socket:
    target = address
    for redirects_left in range(_MOST_REDIRECTS, -1, -1):
        attempt = await _try_each_trust(target, unix_socket, ca_file, codec)
        if attempt.error is None:
            assert attempt.socket
            return attempt.socket
        answer = HttpAnswer.parse(attempt.received)
        moved = answer and answer.redirect_from(target)
        if not (redirects_left and moved and moved.host == address.host and moved.secure >= target.secure):
            break
        target = moved
    raise Unreachable(address, *await attempt.cause())


async def _try_each_trust(
    address: Address, unix_socket: Path | None, ca_file: Path | None, codec: Codec
) -> "_Attempt":
    untrusted = None
    for tls in contexts_to_try(ca_file) if address.secure else [None]:
        attempt = _Attempt(address, unix_socket)
        await attempt.run(tls, codec)
        if not isinstance(attempt.error, ssl.SSLCertVerificationError):
            return attempt
        untrusted = untrusted or attempt
    assert untrusted
    return untrusted


class _Attempt:
    """One try at opening the WebSocket, which remembers how far it got."""

    def __init__(self, address: Address, unix_socket: Path | None) -> None:
        self.socket: Socket | None = None
        self.error: Exception | None = None
        self._address = address
        self._unix_socket = unix_socket
        self._proxy = None if unix_socket else Proxy.on_the_way_to(address)
        self._found: list[Any] = []
        self._is_connected = False

    @property
    def received(self) -> bytes:
        return self.socket.answer if self.socket else b""

    async def run(self, tls: ssl.SSLContext | None, codec: Codec) -> None:
        def make_socket(*arguments: Any, **options: Any) -> Socket:
            self._is_connected, self.socket = True, Socket(*arguments, **options)
            return self.socket

        options: dict[str, Any] = {"ssl": tls, "create_connection": make_socket}
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                await _Connect(
                    self._address.url,
                    subprotocols=[Subprotocol(codec.subprotocol)],
                    compression=None,
                    extensions=extensions_for(self._address, is_unix_socket=bool(self._unix_socket)),
                    open_timeout=None,
                    # `Connection` sends the pings, since a pong may be late behind a long message.
                    ping_interval=None,
                    close_timeout=_CLOSE_SECONDS,
                    max_size=MAX_MESSAGE_BYTES,
                    logger=library_log,
                    **options,
                    **await self._route(),
                )
        except (OSError, EOFError, ImportError, WebSocketException) as error:
            self.error = error

    async def _route(self) -> dict[str, Any]:
        if self._unix_socket:
            return {"unix": True, "path": str(self._unix_socket)}
        if self._proxy:
            is_secure = self._proxy.url.lower().startswith("https:")
            return {"proxy": self._proxy.url} | ({"proxy_ssl": usual_context()} if is_secure else {})
        self._found = await tcp.look_up(self._address)
        return {"sock": await tcp.connect_to_any(self._found)}

    async def cause(self) -> Cause:
        error, address = self.error, self._address
        assert error
        if self._is_connected:
            return await self._cause_once_connected(error)
        if self._proxy:
            return self._proxy.cause_of(error, address)
        assert isinstance(error, OSError)
        if self._unix_socket:
            return Cause(causes.system_reason(error), "The match is saved. `duelhall resume` returns to it.")
        return causes.of_connecting(error, address) if self._found else causes.of_look_up(error, address)

    async def _cause_once_connected(self, error: Exception) -> Cause:
        address, received = self._address, self.received
        if answer := HttpAnswer.parse(received):
            return answer.cause(address)
        if received.startswith(_TLS_ALERT):
            return causes.speaks_only_tls(address)
        if received:
            return other_program(received)
        if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
            return causes.of_tls(error, address)
        # A server may take the other kind of handshake for noise, and hang up or wait for more.
        is_silent = isinstance(error, TimeoutError)
        if address.secure and await self._answers_plainly():
            return causes.speaks_no_tls(address)
        if not address.secure and not is_silent and await self._speaks_tls():
            return causes.speaks_only_tls(address)
        return causes.SILENT if is_silent else causes.HUNG_UP

    async def _answers_plainly(self) -> bool:
        return (await self._probe(None) or b"").startswith(b"HTTP/1.1 200")

    async def _speaks_tls(self) -> bool:
        # Nothing but a health check is sent, so it does not matter who answers.
        unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
        return await self._probe(unverified) is not None

    async def _probe(self, tls: ssl.SSLContext | None) -> bytes | None:
        """Ask the same port for its health check. Return the first line, or None if it does not connect."""
        if not self._found:
            return None
        with suppress(OSError, ValueError):
            async with asyncio.timeout(_PROBE_SECONDS):
                reader, writer = await asyncio.open_connection(
                    sock=await tcp.connect_to_any(self._found),
                    ssl=tls,
                    server_hostname=self._address.host if tls else None,
                )
                try:
                    writer.write(b"GET /healthz HTTP/1.1\r\nHost: probe\r\n\r\n")
                    return await reader.readline()
                finally:
                    writer.transport.abort()
        return None
