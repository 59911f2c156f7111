"""Keeps asking one server whose turn it is, through any number of outages."""

import asyncio
import random
from collections.abc import Callable, Sequence

from duelhall_client.cli.saves.turns import Route, turns_at, unreachable
from duelhall_client.library import DuelhallError
from duelhall_client.library.peeking import open_peeker
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.turns import Stage, Turn

_POLL_SECONDS = 3.0
_ROOMS_PER_SECOND = 2
# Release 0.1 has to be watched, which its players see, so it is asked less often.
_OLD_SERVER_SECONDS = 20.0
_FIRST_RETRY_SECONDS = 1.0
_LONGEST_RETRY_SECONDS = 20.0


class Poller:
    """It holds one connection. `seats` and `every_seat` may be replaced while it runs."""

    def __init__(self, route: Route, report: Callable[[list[Turn]], None]) -> None:
        self.seats: Sequence[SavedSeat] = ()
        self.every_seat: Sequence[SavedSeat] = ()
        self._route = route
        self._report = report
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._has_just_answered = False

    async def run(self) -> None:
        while True:
            try:
                await self._poll()
                await asyncio.sleep(_OLD_SERVER_SECONDS)
            except DuelhallError as error:
                # One lost connection is no news: the server may be restarting, or this computer waking.
                if not self._has_just_answered:
                    self._report(unreachable(self.seats, error))
                self._has_just_answered = False
                await self._back_off()

    async def _poll(self) -> None:
        """Returns only from a server that cannot peek."""
        async with open_peeker(self._route.address, ca_file=self._route.ca_file) as peeker:
            while True:
                turns = await turns_at(peeker, self.seats, self.every_seat)
                self._has_just_answered = True
                self._report(turns)
                if any(turn.stage is Stage.UNREACHABLE for turn in turns):
                    await self._back_off()
                else:
                    self._retry_seconds = _FIRST_RETRY_SECONDS
                if not peeker.can_peek:
                    return
                await asyncio.sleep(max(_POLL_SECONDS, len(turns) / _ROOMS_PER_SECOND))

    async def _back_off(self) -> None:
        await asyncio.sleep(self._retry_seconds * random.uniform(0.5, 1))
        self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
