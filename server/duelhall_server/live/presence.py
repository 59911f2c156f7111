"""Tells the other processes who is connected to a room here, and learns who is connected there.

Each process holds a lease that runs out unless it is renewed, so a dead server's players do not stay
"connected".
"""

import asyncio
from collections.abc import Callable

from duelhall_protocol.frames import Presence
from duelhall_protocol.seats import Seat
from duelhall_server.rooms.room import Room
from duelhall_server.store.presence import Occupancy, PresenceStore

_LEASE_SECONDS = 20
_RENEW_SECONDS = _LEASE_SECONDS / 3
# The last lease to be written sets when all of a room's leases expire, so even this one must outlast the
# time until another process renews its own.
_MOVING_SECONDS = _LEASE_SECONDS // 2


class PresenceLease:
    def __init__(self, code: str, store: PresenceStore, on_due: Callable[[], None]) -> None:
        """`on_due` is called when it is time to `renew`."""
        self._code = code
        self._store = store
        self._on_due = on_due
        self._timer: asyncio.TimerHandle | None = None
        self._moving_seats: tuple[Seat, ...] = ()

    def keep_present(self, seat: Seat) -> None:
        """For a player who is sent to another server, and should not be shown as gone meanwhile."""
        self._moving_seats += (seat,)

    async def renew(self, here: Occupancy) -> tuple[Occupancy, bytes]:
        """Returns who is connected through any process, and the id of the room's stored revision."""
        if self._timer:
            self._timer.cancel()
        if any(here):
            self._timer = asyncio.get_running_loop().call_later(_RENEW_SECONDS, self._on_due)
        if moving := self._moving_seats:
            here = Occupancy(
                here.first_seat + (0 in moving), here.second_seat + (1 in moving), here.spectators
            )
        return await self._store.renew(
            self._code, here, seconds=_MOVING_SECONDS if moving else _LEASE_SECONDS
        )


def presence_frame(room: Room, everyone: Occupancy) -> Presence:
    has_rival = room.players[-1].rival is not None
    connected = [everyone.first_seat > 0, everyone.second_seat > 0 or has_rival]
    return {"type": "presence", "connected": connected, "spectators": everyone.spectators}
