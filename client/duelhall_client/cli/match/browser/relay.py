"""Serves the page on loopback, and passes its socket on to one server."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import EXTERNAL_CLOSE_CODES, CloseCode
from websockets.http11 import Request, Response

from duelhall_client.cli.match.browser.follower import SeatFollower, SocketFollower
from duelhall_client.cli.match.browser.opening import OneTimeLink
from duelhall_client.library import DuelhallError
from duelhall_client.library.connection import Connection
from duelhall_client.library.dialling import Socket, dial, library_log
from duelhall_protocol.codecs import JSON
from duelhall_protocol.invites import Address
from duelhall_server.gateway import http
from duelhall_server.gateway.page import Page

# Each direction reads a message only once the last is on its way, so these bound all that is held.
MOST_SOCKETS = 16
MOST_REQUEST_BYTES = 1 << 16
_MOST_CONNECTIONS = 64
_CLOSE_SECONDS = 1


@dataclass(frozen=True)
class Upstream:
    """The server, as the library dials it."""

    address: Address
    ca_file: Path | None = None
    unix_socket: Path | None = None


class Relay:
    def __init__(
        self,
        address: Address,
        upstream: Upstream,
        *,
        follower: SeatFollower | None,
        opening: OneTimeLink,
        on_trouble: Callable[[str | None], None],
    ) -> None:
        """The page is at `address`. `on_trouble` is told why the server is out of reach, or else None."""
        self._address = address
        self._upstream = upstream
        self._follower = follower
        self._opening = opening
        self._on_trouble = on_trouble
        self._page = Page(opens_rooms=False)
        self._sockets = 0

    @property
    def opening_url(self) -> str:
        return f"{self._address.origin}{self._address.path}/{self._opening.name}"

    @asynccontextmanager
    async def open(self, listening: socket.socket) -> AsyncIterator[None]:
        connections: set[ServerConnection] = set()

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                connections.add(self)
                if len(connections) > _MOST_CONNECTIONS:
                    self.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                connections.discard(self)
                super().connection_lost(exc)

        async with serve(
            self._relay,
            sock=listening,
            process_request=self._answer,
            select_subprotocol=lambda _, offered: next(
                (each for each in offered if each == JSON.subprotocol), None
            ),
            create_connection=Counted,
            compression=None,
            server_header=None,
            max_size=MOST_REQUEST_BYTES,
            close_timeout=_CLOSE_SECONDS,
            logger=library_log,
        ):
            try:
                yield
            finally:
                # Browsers open connections ahead of need, and closing would wait for their requests.
                for connection in list(connections):
                    connection.transport.abort()

    def _answer(self, page: ServerConnection, request: Request) -> Response | None:
        own, path = self._address, http.path_of(request)
        # Any site can send a browser here, also under a name of its own that it points at loopback.
        if request.headers.get_all("Host") != [f"{own.host}:{own.port}"]:
            return page.respond(HTTPStatus.FORBIDDEN, f"This page is only at {own.origin}\n")
        # A tab that is left from a match on another server has another path, and its token stays with it.
        if not path.startswith(f"{own.path}/"):
            advice = "That match is not open here now. In a terminal, run: duelhall resume --browser\n"
            return page.respond(HTTPStatus.NOT_FOUND, advice)
        if not http.asks_for_websocket(request):
            if request.method == "GET" and own.origin + path == self.opening_url:
                return self._redirect(page)
            return self._page.answer(request)
        if request.headers.get_all("Origin") != [own.origin]:
            return page.respond(HTTPStatus.FORBIDDEN, "Only this address's own page may connect.\n")
        return None

    def _redirect(self, page: ServerConnection) -> Response:
        response = page.respond(HTTPStatus.SEE_OTHER, "")
        response.headers["Location"] = self._opening.target_for(page.remote_address[1], self._address.port)
        response.headers["Cache-Control"] = "no-store"
        return response

    async def _relay(self, page: ServerConnection) -> None:
        if self._sockets >= MOST_SOCKETS:
            await page.close(CloseCode.TRY_AGAIN_LATER, "Too many tabs are open.")
            return
        self._sockets += 1
        try:
            upstream = self._upstream
            server = await dial(
                upstream.address, unix_socket=upstream.unix_socket, ca_file=upstream.ca_file, codec=JSON
            )
        except DuelhallError as error:
            self._on_trouble(str(error))
            await page.close(CloseCode.TRY_AGAIN_LATER, "The server cannot be reached.")
        else:
            self._on_trouble(None)
            await self._pass_messages(page, server)
        finally:
            self._sockets -= 1

    async def _pass_messages(self, page: ServerConnection, server: Socket) -> None:
        follower = SocketFollower(self._follower)
        tasks = [
            asyncio.create_task(_pass_requests(page, server, follower)),
            asyncio.create_task(_pass_frames(server, page, follower)),
            asyncio.create_task(Connection(server, self._upstream.address).keep_alive()),
        ]
        try:
            await asyncio.wait(tasks[:2], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            # The page is told the server's own reason, such as that it is restarting.
            code = (
                server.close_code if server.close_code in EXTERNAL_CLOSE_CODES else CloseCode.TRY_AGAIN_LATER
            )
            await asyncio.gather(page.close(code, server.close_reason or ""), server.close())


async def _pass_requests(page: ServerConnection, server: Socket, follower: SocketFollower) -> None:
    with suppress(ConnectionClosed):
        async for message in page:
            if refusal := follower.note_request(message):
                await page.send(JSON.encode(refusal), text=True)
            else:
                await server.send(message)


async def _pass_frames(server: Socket, page: ServerConnection, follower: SocketFollower) -> None:
    with suppress(ConnectionClosed):
        async for message in server:
            follower.note_frame(message)
            await page.send(message)
