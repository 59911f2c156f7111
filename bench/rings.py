"""Has a server check the largest rings of any game. They are made beforehand, so sending costs nothing."""

import asyncio
import json
import secrets
import time
from collections import deque
from contextlib import AsyncExitStack
from random import Random
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

from bench.processes import BenchError
from duelhall_protocol.sealed.transcript import Post
from duelhall_server.games.registry import find_game
from duelhall_server.kit.matches import Chooser
from duelhall_server.kit.sealed_matches import play_on, random_table

_GAME = "splendor-duel"


def _reserving_blind(rng: Random) -> Chooser:
    return lambda seat, actions: rng.choice([each for each in actions if each.endswith("deck-1")] or actions)


def _posts_with_rings() -> list[Post]:
    """Each seat reserves blind from level 1, so the holder vouches for every card of it."""
    rng = Random(0)
    table = random_table(find_game(_GAME), rng, {})
    for _ in play_on(table, rng, _reserving_blind):
        if table.faces(0) and table.faces(1):
            break
    return table.posts


class Rings(AsyncExitStack):
    """A transcript names no room, so the same one is posted in one new room after another."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url
        self._posts = _posts_with_rings()
        self._to_come: deque[tuple[int, Post]] = deque()
        self._sockets: list[ClientConnection] = []

    async def __aenter__(self) -> Self:
        for _ in range(2):
            self._sockets.append(
                await self.enter_async_context(connect(self._url, proxy=None, max_queue=None))
            )
        return self

    async def send_one(self) -> asyncio.Task[float]:
        """Returns once a ring has been sent. The task gives the milliseconds until its answer."""
        while True:
            if not self._to_come:
                await self._open_a_room()
            after, (seat, text, signature) = self._to_come.popleft()
            began = time.perf_counter()
            await self._send(seat, type="post", after=after, text=text, signature=signature)
            if text.startswith("vouch "):
                return asyncio.create_task(self._time_the_answer(seat, began))
            await self._answer(seat)

    async def _open_a_room(self) -> None:
        fields = {"name": "Rings", "sealed": "require"}
        await self._send(0, type="create", game=_GAME, token=secrets.token_urlsafe(32), **fields)
        room = (await self._answer(0))["room"]
        await self._send(1, type="join", room=room, token=secrets.token_urlsafe(32), **fields)
        await self._answer(1)
        self._to_come.extend(enumerate(self._posts))

    async def _send(self, seat: int, **request: object) -> None:
        await self._sockets[seat].send(json.dumps(request | {"ref": 1}))

    async def _answer(self, seat: int) -> dict[str, Any]:
        while "ref" not in (frame := json.loads(await self._sockets[seat].recv())):
            pass
        if frame["type"] == "error":
            raise BenchError(f"The server refused a post: {frame['message']}")
        return dict(frame)

    async def _time_the_answer(self, seat: int, began: float) -> float:
        await self._answer(seat)
        return (time.perf_counter() - began) * 1000
