"""Stands between the clients and the servers, as a load balancer with no sticky sessions and with faults."""

import asyncio
from collections import defaultdict
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgpack
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from duelhall_protocol.codecs import MSGPACK


class _Faults(NamedTuple):
    cut_before: str
    cut_after: str
    repeat: str
    replay: str

    @classmethod
    def of(cls, thing):
        return cls(
            f"a client is cut off before its {thing} arrives",
            f"a client is cut off between the commit of its {thing} and the answer",
            f"a {thing} is sent twice",
            f"an old {thing} is sent again",
        )


_BY_REQUEST = {"act": _Faults.of("move"), "post": _Faults.of("post")}
POST_FAULTS = _BY_REQUEST["post"]
FAULTS = (*_BY_REQUEST["act"], *POST_FAULTS)

_OPTIONS = {"subprotocols": [MSGPACK.subprotocol], "compression": None, "max_size": None}


class Front:
    def __init__(self, servers, traps, rng):
        self._servers, self._traps, self._rng = servers, traps, rng
        self._frozen = None
        self._clients = {}
        self.texts_read = defaultdict(set)
        """By token, the text of every post that a seat has sent, stored or not."""

    def open(self):
        return serve(self._carry, "127.0.0.1", 0, **_OPTIONS)

    def cut_a_client(self):
        if self._clients:
            self._rng.choice(list(self._clients)).transport.abort()

    @contextmanager
    def avoiding(self, server):
        """Send a frozen server's clients elsewhere. What they had sent it is still there when it wakes."""
        self._frozen = server
        for client, passage in list(self._clients.items()):
            if passage.server is server:
                passage.outlives_client = passage.has_moves
                client.transport.abort()
        try:
            yield
        finally:
            self._frozen = None

    async def _carry(self, client):
        running = [each for each in self._servers if each.port and each is not self._frozen]
        if running:
            self._clients[client] = passage = _Passage(
                client, self._rng.choice(running), self._traps, self._rng, self.texts_read
            )
            try:
                with suppress(OSError, EOFError, WebSocketException):
                    await passage.run()
            finally:
                del self._clients[client]
        client.transport.abort()


class _Passage:
    def __init__(self, client, server, traps, rng, texts_read):
        self.server = server
        self.outlives_client = False
        """The server then believes that the client is still there, until it next sends it something."""
        self._client, self._traps, self._rng = client, traps, rng
        self._texts_read, self._token = texts_read, None
        self._moves = []

    @property
    def has_moves(self):
        return bool(self._moves)

    async def run(self):
        async with connect(f"ws://{self.server.address}/", proxy=None, **_OPTIONS) as self._server:
            await asyncio.gather(self._pump(self._client, self._up), self._pump(self._server, self._down))

    async def _pump(self, source, handle):
        with suppress(WebSocketException):
            async for raw in source:
                if not await handle(raw):
                    break
        self._client.transport.abort()
        if source is self._server or not self.outlives_client:
            self._server.transport.abort()

    async def _up(self, raw):
        message = msgpack.unpackb(raw)
        self._token = message.get("token", self._token)
        if message["type"] == "post":
            self._texts_read[self._token].add(message["text"])
        if faults := _BY_REQUEST.get(message["type"]):
            if self._traps.springs(faults.cut_before):
                return False
            if self._traps.springs(faults.repeat):
                await self._server.send(raw)
            if self._moves and self._traps.springs(faults.replay):
                await self._server.send(msgpack.packb(self._rng.choice(self._moves) | {"ref": "replayed"}))
            self._moves.append(message)
        await self._server.send(raw)
        return True

    async def _down(self, raw):
        if self._moves and self._traps.is_set(cut := _BY_REQUEST[self._moves[-1]["type"]].cut_after):
            frame = msgpack.unpackb(raw)
            if frame["type"] == "state" and frame.get("ref") == self._moves[-1]["ref"]:
                return not self._traps.springs(cut)
        await self._client.send(raw)
        return True
