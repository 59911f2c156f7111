"""Rivals think in other processes, which are sent one seat's frame and hold nothing else of a match."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Mapping
from random import Random
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from duelhall_protocol.codecs import MSGPACK
from duelhall_protocol.frames import State
from duelhall_protocol.seats import Seat
from duelhall_server.games.registry import find_game
from duelhall_server.rivals.registry import find_rival
from duelhall_server.rivals.turn import THINKING_SECONDS, Turn

# It covers starting a process on a busy machine, so only a rival that has hung meets it.
_GIVE_UP_SECONDS = 10

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
_log = logging.getLogger(__name__)


def think(game: str, level: str, options: Mapping[str, str], seat: Seat, frame: bytes, seed: int) -> str:
    state, rival = MSGPACK.decode(frame), find_rival(game, level)
    turn = Turn(
        seat=seat,
        view=state["view"],
        actions=state["prompt"]["actions"],
        events=state["events"],
        options=options,
        catalogue=find_game(game).catalogue_for(options),
        rng=Random(seed),
        deadline=time.monotonic() + THINKING_SECONDS,
    )
    return rival(turn)


class RivalPool:
    def __init__(self, size: int, give_up_seconds: float = _GIVE_UP_SECONDS) -> None:
        self.may_move = asyncio.Event()
        """Cleared to pause a solo match."""
        self.may_move.set()
        self.size = size
        self._give_up_seconds = give_up_seconds
        self._workers = anyio.CapacityLimiter(size)

    async def run(self, function: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        """Ask for no more than `size` at once, since the time to give up runs from the call."""
        async with asyncio.timeout(self._give_up_seconds):
            return await anyio.to_process.run_sync(
                function, *arguments, cancellable=True, limiter=self._workers
            )

    async def choose(
        self, game: str, level: str, options: Mapping[str, str], seat: Seat, state: State
    ) -> str:
        """Always one of the prompt's actions: a rival that fails plays at random."""
        assert state["prompt"]
        actions = state["prompt"]["actions"]
        arguments = (game, level, dict(options), seat, MSGPACK.encode(state), secrets.randbits(64))
        try:
            action = await self.run(think, *arguments)
            if action in actions:
                return action
            fault = "an illegal action"
        except (Exception, SystemExit) as error:
            # Only the type, since the message may name the rival's cards.
            fault = type(error).__name__
        _log.warning("The %s rival of %s failed (%s), so it plays at random.", level, game, fault)
        return secrets.choice(actions)
