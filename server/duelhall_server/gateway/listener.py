"""The port: health checks over HTTP, and WebSockets for everything else."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus

from websockets.http11 import Request, Response

from duelhall_server.gateway.addresses import client_address, is_proxy
from duelhall_server.gateway.connection import Visit
from duelhall_server.gateway.limits import Headcount, Limit, Limits
from duelhall_server.gateway.ports import BACKLOG
from duelhall_server.gateway.websocket import CLOSE_SECONDS, HANDSHAKE_SECONDS, Terms, WebSocket
from duelhall_server.live.rooms import Hall
from duelhall_server.store.rooms import RoomStore

DRAIN_SECONDS = 10

_log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, limits: Limits, store: RoomStore, hall: Hall) -> None:
        self.visits = 0
        self._limits = limits
        self._settings = limits.settings
        self._store = store
        self._hall = hall
        self._tasks: dict[WebSocket, asyncio.Task[None]] = {}
        self._visiting: dict[WebSocket, Visit] = {}
        self._greetings = Headcount()
        self._is_draining = False

    @property
    def connections(self) -> int:
        return len(self._visiting)

    @asynccontextmanager
    async def open(self, listening: socket.socket, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        """Leaving it drains the connections."""
        terms = Terms(
            self._settings.max_message_bytes,
            self._settings.max_queued_bytes,
            self._settings.ping_seconds,
            on_connected=self._begin,
            on_oversized=partial(self._note, Limit.MESSAGE_BYTES),
            on_stalled=partial(self._note, Limit.QUEUED_BYTES),
        )
        server = await asyncio.get_running_loop().create_server(
            partial(WebSocket, terms),
            sock=listening,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
            ssl_shutdown_timeout=CLOSE_SECONDS if tls else None,
        )
        try:
            yield
        finally:
            await self._drain()
            server.close()
            for connection, task in list(self._tasks.items()):
                connection.abort()
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _drain(self) -> None:
        self._is_draining = True
        for visit in self._visiting.values():
            visit.send_elsewhere()
        if self._visiting:
            _, stuck = await asyncio.wait(
                [self._tasks[each] for each in self._visiting], timeout=DRAIN_SECONDS
            )
            if stuck:
                _log.warning("The drain ran out of time for %d connections.", len(stuck))

    def _begin(self, connection: WebSocket) -> None:
        self._tasks[connection] = asyncio.create_task(self._attend(connection))

    async def _attend(self, connection: WebSocket) -> None:
        try:
            if (address := await self._greet(connection)) is not None:
                await self._visit(connection, address)
        finally:
            del self._tasks[connection]

    async def _greet(self, connection: WebSocket) -> str | None:
        """Answer the HTTP request. If that opens a WebSocket, return whose it is."""
        peer, proxies = connection.peer_host, self._settings.trusted_proxy
        nearest = client_address(peer, [], proxies)
        # No other limit sees the sockets that have not sent their request yet.
        if self._greetings[nearest] >= 2 * self._limits.connection_ceiling and not is_proxy(peer, proxies):
            self._limits.note(Limit.CONNECTIONS_PER_ADDRESS, nearest)
            connection.abort()
        self._greetings.add(nearest)
        try:
            if (request := await connection.read_request()) is None:
                return None
            forwarded_for = request.headers.get_all("X-Forwarded-For")
            address = client_address(peer, forwarded_for, proxies) if forwarded_for else nearest
            return address if connection.respond(await self._screen(connection, request, address)) else None
        finally:
            self._greetings.remove(nearest)

    async def _screen(self, connection: WebSocket, request: Request, address: str) -> Response | None:
        path = request.path.partition("?")[0]
        if path == "/healthz":
            return connection.reject(HTTPStatus.OK, "ok\n")
        if self._is_draining:
            return _not_now(connection, "The server is restarting")
        if path == "/readyz":
            if await self._store.can_write():
                return connection.reject(HTTPStatus.OK, "ready\n")
            return _not_now(connection, "Redis is not answering")
        if "Upgrade" not in request.headers:
            advice = "This is a Duelhall server. To play, run in a terminal: duelhall join INVITE\n"
            return connection.reject(HTTPStatus.UPGRADE_REQUIRED, advice)
        return self._apply_limits(connection, request, address)

    def _apply_limits(self, connection: WebSocket, request: Request, address: str) -> Response | None:
        limits = self._limits
        # Any web page can open a socket to localhost, so browsers are let in by name only.
        if any(origin not in self._settings.allow_origin for origin in request.headers.get_all("Origin")):
            limits.note(Limit.ORIGIN, address)
            return connection.reject(HTTPStatus.FORBIDDEN, "This origin is not listed in --allow-origin\n")
        if self.connections >= self._settings.max_connections:
            limits.note(Limit.CONNECTIONS, address)
            return _not_now(connection, "The server is full")
        if limits.connections[address] >= limits.connection_ceiling:
            limits.note(Limit.CONNECTIONS_PER_ADDRESS, address)
            return _not_now(connection, "Too many connections from your address")
        return None

    async def _visit(self, connection: WebSocket, address: str) -> None:
        limits = self._limits
        limits.connections.add(address)
        self._visiting[connection] = visit = Visit(connection, address, self._hall, limits)
        self.visits += 1
        self._report_connections()
        try:
            await visit.run()
        except BaseException:
            connection.abort()
            raise
        finally:
            del self._visiting[connection]
            limits.connections.remove(address)
            self._report_connections()

    def _note(self, limit: Limit, connection: WebSocket) -> None:
        visit = self._visiting.get(connection)
        self._limits.note(limit, visit.address if visit else client_address(connection.peer_host, [], []))

    def _report_connections(self) -> None:
        if self._limits.meter:
            self._limits.meter.set_connections(self.connections)


def _not_now(connection: WebSocket, reason: str) -> Response:
    # Never 429, on which the websockets library's own reconnecting client gives up.
    response = connection.reject(HTTPStatus.SERVICE_UNAVAILABLE, f"{reason}\n")
    response.headers["Retry-After"] = "1"
    return response
