"""Shares the rivals' workers among the addresses whose turns are waiting.

Addresses are served in rotation, and so are the levels within an address. So a turn waits for at most one
turn of each other address, however many matches that address has.
"""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from duelhall_protocol.frames import State
from duelhall_protocol.seats import Seat
from duelhall_server.rivals.pool import RivalPool
from duelhall_server.rooms.room import Room

K = TypeVar("K")
V = TypeVar("V")


class _Turns:
    """One address's turns."""

    def __init__(self) -> None:
        self.thinking = 0
        self.waiting: dict[str, list[asyncio.Event]] = {}
        """For each level, oldest first. A turn's event is set when it is given a worker."""

    @property
    def count(self) -> int:
        return self.thinking + sum(map(len, self.waiting.values()))

    def add(self, level: str, turn: asyncio.Event) -> None:
        self.waiting.setdefault(level, []).append(turn)

    def remove(self, level: str, turn: asyncio.Event) -> None:
        self.waiting[level].remove(turn)
        if not self.waiting[level]:
            del self.waiting[level]

    def start_next(self) -> None:
        level, (turn, *_) = next(iter(self.waiting.items()))
        _move_to_end(self.waiting, level)
        self.remove(level, turn)
        self.thinking += 1
        turn.set()


class RivalQueue:
    """An address of None stands for everyone, on a server that does not tell addresses apart."""

    def __init__(self, pool: RivalPool, *, places: int) -> None:
        self._pool = pool
        self._places = places
        self._free_workers = pool.size
        self._turns: dict[str | None, _Turns] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    def is_full_for(self, address: str | None) -> bool:
        """Whether to refuse a new match: every place is taken, and the address has its even share of them."""
        counts = {address: 0} | {each: turns.count for each, turns in self._turns.items()}
        even_share = self._places // len(counts)
        return sum(counts.values()) >= self._places and counts[address] >= even_share

    async def choose(self, address: str | None, room: Room, seat: Seat, level: str, state: State) -> str:
        """A turn is never turned away. A room has only one at a time, so the connections bound the queue."""
        assert state["prompt"]
        action, *others = state["prompt"]["actions"]
        if others:
            await self._wait_for_a_worker(address, level)
            thinking = self._pool.choose(room.game.id, level, room.options, seat, state)
            action = await self._run_to_the_end(address, thinking)
        await self._pool.may_move.wait()
        return action

    async def run(self, address: str | None, kind: str, function: Callable[[K], V], argument: K) -> V:
        """Other work for the pool, such as a review. Its `kind` takes turns with the address's levels."""
        await self._wait_for_a_worker(address, kind)
        return await self._run_to_the_end(address, self._pool.run(function, argument))

    async def _wait_for_a_worker(self, address: str | None, level: str) -> None:
        turns, turn = self._turns.setdefault(address, _Turns()), asyncio.Event()
        turns.add(level, turn)
        self._hand_out_workers()
        try:
            await turn.wait()
        except asyncio.CancelledError:
            if turn.is_set():
                self._free_worker(address)
            else:
                turns.remove(level, turn)
                self._forget_if_idle(address)
            raise

    async def _run_to_the_end(self, address: str | None, thinking: Coroutine[None, None, V]) -> V:
        """Cancelling would kill the worker, and whoever came next would wait for a new process to start."""
        task = asyncio.create_task(thinking)
        self._tasks.add(task)
        task.add_done_callback(partial(self._finish, address))
        return await asyncio.shield(task)

    def _finish(self, address: str | None, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        self._free_worker(address)

    def _free_worker(self, address: str | None) -> None:
        self._free_workers += 1
        self._turns[address].thinking -= 1
        _move_to_end(self._turns, address)
        self._forget_if_idle(address)
        self._hand_out_workers()

    def _forget_if_idle(self, address: str | None) -> None:
        if not self._turns[address].count:
            del self._turns[address]

    def _hand_out_workers(self) -> None:
        while self._free_workers:
            for address, turns in self._turns.items():
                if turns.waiting and turns.thinking < self._most_workers(address):
                    break
            else:
                return
            self._free_workers -= 1
            turns.start_next()
            _move_to_end(self._turns, address)

    def _most_workers(self, address: str | None) -> int:
        """Thinking cannot be interrupted, so one address always leaves a worker for the others."""
        return self._pool.size if address is None else max(self._pool.size - 1, 1)


def _move_to_end(rotation: dict[K, V], key: K) -> None:
    rotation[key] = rotation.pop(key)
