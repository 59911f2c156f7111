"""The port: health checks and the browser client over HTTP, and WebSockets for the matches."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus

from websockets.http11 import Request, Response

from duelhall_server.gateway import http
from duelhall_server.gateway.addresses import LOOPBACK, Network, client_address, is_proxy
from duelhall_server.gateway.connection import Connection
from duelhall_server.gateway.downloads import Downloads
from duelhall_server.gateway.http_socket import DOWNLOAD_SECONDS, HANDSHAKE_SECONDS
from duelhall_server.gateway.limits import ConnectionCounts, Limit, Limits
from duelhall_server.gateway.origins import Origins
from duelhall_server.gateway.page import Page
from duelhall_server.gateway.ports import BACKLOG
from duelhall_server.gateway.websocket import SocketSettings, WebSocket
from duelhall_server.live.registry import LiveRooms
from duelhall_server.store.rooms import RoomStore

DRAIN_SECONDS = 10

_log = logging.getLogger(__name__)


class Gateway:
    def __init__(
        self,
        limits: Limits,
        store: RoomStore,
        rooms: LiveRooms,
        page: Page,
        origins: Origins,
        *,
        has_tunnel: Callable[[], bool],
    ) -> None:
        """While `has_tunnel` says so, a tunnel on this machine names the visitors' addresses."""
        self.total_connections = 0
        self._limits = limits
        self._settings = limits.settings
        self._store = store
        self._rooms = rooms
        self._page = page
        self._has_tunnel = has_tunnel
        self._tasks: dict[WebSocket, asyncio.Task[None]] = {}
        self._connections: dict[WebSocket, Connection] = {}
        self._handshakes = ConnectionCounts()
        self._downloads = Downloads()
        self._origins = origins
        self._is_draining = False

    @property
    def connections(self) -> int:
        return len(self._connections)

    @asynccontextmanager
    async def open(self, listening: socket.socket, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        """Accept connections until the context is left, and then drain them."""
        settings = SocketSettings(
            self._settings.max_message_bytes,
            self._settings.max_queued_bytes,
            self._settings.ping_seconds,
            may_compress=self._settings.compression == "on",
            on_connected=self._accept,
            on_oversized=partial(self._note, Limit.MESSAGE_BYTES),
            on_stalled=partial(self._note, Limit.QUEUED_BYTES),
        )
        server = await asyncio.get_running_loop().create_server(
            partial(WebSocket, settings),
            sock=listening,
            backlog=BACKLOG,
            ssl=tls,
            ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
            # A download is sent during the shutdown. Any other socket has a shorter timer of its own.
            ssl_shutdown_timeout=DOWNLOAD_SECONDS if tls else None,
        )
        try:
            yield
        finally:
            await self._drain()
            server.close()
            for websocket, task in list(self._tasks.items()):
                websocket.abort()
                task.cancel()
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def ask_all_to_reconnect(self) -> None:
        for connection in self._connections.values():
            connection.drain()

    async def _drain(self) -> None:
        self._is_draining = True
        self.ask_all_to_reconnect()
        if self._connections:
            _, stuck = await asyncio.wait(
                [self._tasks[each] for each in self._connections], timeout=DRAIN_SECONDS
            )
            if stuck:
                _log.warning("The drain ran out of time for %d connections.", len(stuck))

    def _accept(self, websocket: WebSocket) -> None:
        self._tasks[websocket] = asyncio.create_task(self._run(websocket))

    async def _run(self, websocket: WebSocket) -> None:
        try:
            if (address := await self._handshake(websocket)) is not None:
                await self._serve(websocket, address)
        finally:
            del self._tasks[websocket]

    async def _handshake(self, websocket: WebSocket) -> str | None:
        """Answer the HTTP request. If that opens a WebSocket, return the client's address."""
        peer, proxies = websocket.peer_host, self._settings.trusted_proxy
        nearest = client_address(peer, [], proxies)
        # The other limits count open WebSockets, so sockets that have sent no request need their own.
        if self._handshakes[nearest] >= 2 * self._limits.connection_ceiling and not is_proxy(peer, proxies):
            self._limits.note(Limit.CONNECTIONS_PER_ADDRESS, nearest)
            websocket.abort()
        self._handshakes.add(nearest)
        try:
            if (request := await websocket.read_request()) is None:
                return None
            address = nearest
            if forwarded_for := request.headers.get_all("X-Forwarded-For"):
                address = client_address(peer, forwarded_for, self._proxies)
            if (response := await self._answer_http(websocket, request, address)) is None:
                return address if websocket.upgrade() else None
            websocket.respond(response)
            if websocket.is_downloading:
                await self._downloads.wait_for(websocket, address)
            return None
        finally:
            self._handshakes.remove(nearest)

    async def _answer_http(self, websocket: WebSocket, request: Request, address: str) -> Response | None:
        """None if the request may open a WebSocket."""
        if status := http.method_refusal(request):
            return websocket.text_response(status, f"This server takes {', '.join(http.METHODS)}.\n")
        path = http.path_of(request)
        wants_socket = http.asks_for_websocket(request)
        if not wants_socket:
            # Behind a proxy that leaves its prefix on, a health check must not get the page and pass.
            path = f"/{path.rpartition('/')[2]}"
        if path == "/healthz":
            return websocket.text_response(HTTPStatus.OK, "ok\n")
        if self._is_draining:
            return _not_now(websocket, "The server is restarting")
        if path == "/readyz":
            if await self._store.can_write():
                return websocket.text_response(HTTPStatus.OK, "ready\n")
            return _not_now(websocket, "Redis is not answering")
        if not wants_socket:
            # A browser does not tell a page why its socket failed, so the page asks with OPTIONS.
            if request.method == "OPTIONS" and request.headers.get_all("Origin") != ["null"]:
                return self._refuse_origin(websocket, request, address) or self._page.answer(request)
            return self._page.answer(request)
        if len(request.headers.get_all("Host")) != 1:
            return websocket.text_response(HTTPStatus.BAD_REQUEST, "A request needs one Host header.\n")
        return self._refuse_origin(websocket, request, address) or self._apply_limits(websocket, address)

    @property
    def _proxies(self) -> Sequence[Network]:
        return [*self._settings.trusted_proxy, *(LOOPBACK if self._has_tunnel() else ())]

    def _refuse_origin(self, websocket: WebSocket, request: Request, address: str) -> Response | None:
        """Any web page can open a socket to localhost, so an origin must be our own or on the list."""
        for origin in request.headers.get_all("Origin"):
            is_proxied = is_proxy(websocket.peer_host, self._proxies)
            why = self._origins.refusal(
                origin, request.headers, has_tls=websocket.has_tls, is_proxied=is_proxied
            )
            if why:
                self._limits.note(Limit.ORIGIN, address, why)
                refusal = websocket.text_response(HTTPStatus.FORBIDDEN, f"{why}\n")
                refusal.headers["X-Content-Type-Options"] = "nosniff"
                return refusal
        return None

    def _apply_limits(self, websocket: WebSocket, address: str) -> Response | None:
        limits = self._limits
        if self.connections >= self._settings.max_connections:
            limits.note(Limit.CONNECTIONS, address)
            return _not_now(websocket, "The server is full")
        if limits.connections[address] >= limits.connection_ceiling:
            limits.note(Limit.CONNECTIONS_PER_ADDRESS, address)
            return _not_now(websocket, "Too many connections from your address")
        return None

    async def _serve(self, websocket: WebSocket, address: str) -> None:
        limits = self._limits
        limits.connections.add(address)
        self._connections[websocket] = connection = Connection(websocket, address, self._rooms, limits)
        self.total_connections += 1
        self._report_connections()
        try:
            await connection.run()
        except BaseException:
            websocket.abort()
            raise
        finally:
            del self._connections[websocket]
            limits.connections.remove(address)
            self._report_connections()

    def _note(self, limit: Limit, websocket: WebSocket) -> None:
        connection = self._connections.get(websocket)
        self._limits.note(
            limit, connection.address if connection else client_address(websocket.peer_host, [], [])
        )

    def _report_connections(self) -> None:
        if self._limits.meter:
            self._limits.meter.set_connections(self.connections)


def _not_now(websocket: WebSocket, reason: str) -> Response:
    # Not 429, because that makes the websockets library's reconnecting client give up.
    response = websocket.text_response(HTTPStatus.SERVICE_UNAVAILABLE, f"{reason}\n")
    response.headers["Retry-After"] = "1"
    return response
