"""Stamps a room's clock for as long as this process has a player in it.

A stamp at the deadline becomes the timeout. Every process with a player tries that, and the
compare-and-set lets one of them succeed.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.seats import Seat
from duelhall_server.faults import log_fault
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Room

_RETRY_SECONDS = 1


class ClockTimer:
    """A move makes the next stamp due later. The timer is not set again for that until it fires."""

    __slots__ = ("_due_at", "_fires_at", "_stamp", "_stamping", "_timed", "_timer")

    def __init__(self, stamp: Callable[[], Awaitable[None]]) -> None:
        self._stamp = stamp
        self._timed: tuple[Clock, list[Seat]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._due_at = self._fires_at = 0.0
        self._stamping: asyncio.Task[None] | None = None

    def consider(self, room: Room) -> None:
        """Call this with each newer state of the room."""
        if room.clock is None or not (running := room.running):
            self.stop()
        # The seats are compared too, since a move in the millisecond of a stamp leaves the clock equal.
        elif (room.clock, running) != self._timed:
            self._timed = room.clock, running
            self._wait(room.clock.until_next_stamp(running) / 1000)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timed = self._timer = None

    def _wait(self, seconds: float) -> None:
        self._due_at = time.monotonic() + seconds
        if self._timer is None or self._due_at < self._fires_at:
            self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._fires_at = self._due_at
        self._timer = asyncio.get_running_loop().call_later(self._due_at - time.monotonic(), self._fire)

    def _fire(self) -> None:
        self._timer = None
        if self._due_at > self._fires_at:
            self._set_timer()
            return
        # A stamp that is stored sets the timer again, so this retry happens only if the stamp fails.
        self._wait(_RETRY_SECONDS)
        if self._stamping is None or self._stamping.done():
            self._stamping = asyncio.create_task(self._try_to_stamp())

    async def _try_to_stamp(self) -> None:
        try:
            await self._stamp()
        except DuelhallError:
            pass
        except Exception as error:
            log_fault(error)
            self.stop()
