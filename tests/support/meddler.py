"""Stands between sealed clients and a server, and decides what becomes of each post."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from duelhall_protocol.codecs import MSGPACK

_OPTIONS = {"subprotocols": [MSGPACK.subprotocol], "compression": None, "max_size": None}


class Link:
    """One client's connection. `name` is its player's."""

    def __init__(self, client, server):
        self.name = None
        self.is_deaf = False
        """The client then hears nothing more from the server."""
        self._client, self._server = client, server
        self._answers = {}

    async def pass_on(self, request):
        await self._server.send(msgpack.packb(request))

    async def store(self, request):
        """Pass it on, and wait for the server's answer."""
        self._answers[request["ref"]] = answered = asyncio.Event()
        await self.pass_on(request)
        await answered.wait()

    async def refuse(self, request, code, **fields):
        error = {"type": "error", "code": code, "message": "No.", "ref": request["ref"], **fields}
        await self._client.send(msgpack.packb(error))

    def cut(self):
        self._client.transport.abort()
        self._server.transport.abort()

    async def carry_up(self, meddler):
        with suppress(WebSocketException):
            async for raw in self._client:
                request = msgpack.unpackb(raw)
                self.name = request.get("name", self.name)
                await (meddler.on_post(self, request) if request["type"] == "post" else self.pass_on(request))

    async def carry_down(self):
        with suppress(WebSocketException):
            async for raw in self._server:
                if answered := self._answers.get(msgpack.unpackb(raw).get("ref")):
                    answered.set()
                if not self.is_deaf:
                    await self._client.send(raw)


class Meddler:
    """`on_post` is awaited with the link and the request."""

    def __init__(self, target):
        self.target = target
        self.on_post = Link.pass_on
        self.links = set()
        self.faults = []

    def cut(self):
        for link in self.links:
            link.cut()

    async def carry(self, client):
        with suppress(OSError, EOFError, WebSocketException):
            async with connect(f"ws://{self.target.address}/", proxy=None, **_OPTIONS) as server:
                self.links.add(link := Link(client, server))
                pumps = [asyncio.create_task(link.carry_up(self)), asyncio.create_task(link.carry_down())]
                try:
                    done, _ = await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
                    self.faults += filter(None, (pump.exception() for pump in done))
                finally:
                    self.links.remove(link)
                    link.cut()
                    for pump in pumps:
                        pump.cancel()
        client.transport.abort()


@asynccontextmanager
async def meddling(target):
    meddler = Meddler(target)
    async with serve(meddler.carry, "127.0.0.1", 0, **_OPTIONS) as listening:
        meddler.address = f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"
        try:
            yield meddler
        finally:
            # A link with a post still held does not see its client leave, and would be waited for.
            meddler.cut()
    assert meddler.faults == []
