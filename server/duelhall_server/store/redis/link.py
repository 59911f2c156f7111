"""One open socket to Redis, whose replies hiredis parses as they arrive.

redis-py's connection does the same through streams, which cost a task's turn for every read and write.
"""

import asyncio
import socket
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, cast

import hiredis
from redis import exceptions
from redis.asyncio.connection import Connection, DefaultParser

from duelhall_server.store.redis.address import Endpoint, RedisAddress

Argument: TypeAlias = str | bytes | int
Command: TypeAlias = tuple[Argument, ...]

# hiredis's type stub wrongly says that a command is a tuple of one.
pack_command = cast(Callable[[Command], bytes], hiredis.pack_command)


class Link(asyncio.Protocol):
    """An error that Redis replies with is given to `on_reply`, as redis-py's exception for it.

    `on_lost` is called once if the socket ends, and neither is called after `close`.
    """

    def __init__(self, on_reply: Callable[[Any], None], on_lost: Callable[[Exception], None]) -> None:
        self.on_reply = on_reply
        self.on_lost = on_lost
        self._is_closed = False
        self._transport: asyncio.Transport | None = None
        self._reader = hiredis.Reader(
            protocolError=exceptions.InvalidResponse, replyError=DefaultParser.parse_error
        )

    def write(self, packed: bytes) -> None:
        # A transport is closing for a moment before it says that it is lost.
        if self._transport and not self._transport.is_closing():
            self._transport.write(packed)

    def close(self) -> None:
        self._is_closed = True
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        connected = transport.get_extra_info("socket")
        if connected.family in (socket.AF_INET, socket.AF_INET6):
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            # With redis-py's timings, an idle link outlasts a NAT's memory of it.
            timings = cast(Mapping[int, int], Connection().socket_keepalive_options)
            for option, value in timings.items():
                connected.setsockopt(socket.IPPROTO_TCP, option, value)

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        try:
            while not self._is_closed and (reply := self._reader.gets()) is not False:
                self.on_reply(reply)
        except exceptions.InvalidResponse as error:
            self._lose(error)

    def eof_received(self) -> None:
        self.connection_lost(None)

    def connection_lost(self, error: Exception | None) -> None:
        self._lose(exceptions.ConnectionError(str(error or "Connection closed by server.")))

    def _lose(self, error: Exception) -> None:
        if not self._is_closed:
            self.close()
            self.on_lost(error)


async def open_link(address: RedisAddress, endpoint: Endpoint) -> Link:
    """Connect and log in. The caller sets the time limit, and the link's callbacks before it next waits."""
    replies: asyncio.Queue[Any] = asyncio.Queue()
    link = Link(replies.put_nowait, replies.put_nowait)
    try:
        await _connect(link, address, endpoint)
        for command in address.login:
            link.write(pack_command(command))
            if isinstance(reply := await replies.get(), Exception):
                raise reply
        # A Redis that is protected, or has too many clients, says so unasked and hangs up.
        if not replies.empty():
            raise exceptions.ConnectionError(str(replies.get_nowait()))
    except BaseException:
        link.close()
        raise
    return link


async def _connect(link: Link, address: RedisAddress, endpoint: Endpoint) -> None:
    loop = asyncio.get_running_loop()
    try:
        if endpoint.port is None:
            await loop.create_unix_connection(lambda: link, endpoint.host)
        else:
            await loop.create_connection(
                lambda: link, endpoint.host, endpoint.port, ssl=address.tls_context()
            )
    # A host name that IDNA cannot encode raises a ValueError.
    except (OSError, ValueError) as error:
        raise exceptions.ConnectionError(str(error)) from None
