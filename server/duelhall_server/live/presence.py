"""Tells the other processes who is connected to a room here, and learns who is connected there.

Each process holds a lease that runs out unless it is renewed, so a dead server's players do not stay
"connected".
"""

import asyncio
import time
from collections.abc import Callable

from duelhall_protocol.frames import Presence
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.rooms.abort import yet_to_move
from duelhall_server.rooms.room import Room
from duelhall_server.store.presence import Attendance, Occupancy, PresenceStore

_LEASE_SECONDS = 20
_RENEW_SECONDS = _LEASE_SECONDS / 3
# The last lease to be written sets when all of a room's leases expire, so even this one must outlast the
# time until another process renews its own.
_MOVING_SECONDS = _LEASE_SECONDS // 2


class PresenceLease:
    def __init__(
        self, code: str, store: PresenceStore, *, abort_seconds: int, on_due: Callable[[], None]
    ) -> None:
        """`on_due` is called when it is time to `renew`."""
        self._code = code
        self._store = store
        self._abort_seconds = abort_seconds
        self._on_due = on_due
        self._timer: asyncio.TimerHandle | None = None
        self._moving_until = [0.0, 0.0]
        self._had_player = False

    def keep_present(self, seat: Seat) -> None:
        """For a player who is sent to another server, and should not be shown as gone meanwhile."""
        self._moving_until[seat] = time.monotonic() + _MOVING_SECONDS

    async def renew(self, here: Occupancy, room: Room | None) -> Attendance:
        self._due_in(_RENEW_SECONDS if any(here) else None)
        if moving := [seat for seat in SEATS if time.monotonic() < self._moving_until[seat]]:
            here = Occupancy(
                here.first_seat + (0 in moving), here.second_seat + (1 in moving), here.spectators
            )
        # An absence is stored with the room, which a process that has only spectators leaves as it is.
        self._had_player |= bool(here.first_seat or here.second_seat)
        attendance = await self._store.renew(
            self._code,
            here,
            seconds=_MOVING_SECONDS if moving else _LEASE_SECONDS,
            timed=yet_to_move(room) if room and self._had_player else (),
        )
        waits = filter(None, (self.seconds_until_abort(attendance, seat) for seat in SEATS))
        if self._timer and (wait := min(waits, default=_RENEW_SECONDS)) < _RENEW_SECONDS:
            self._due_in(wait)
        return attendance

    def seconds_until_abort(self, attendance: Attendance, seat: Seat) -> float | None:
        """How much longer this seat's opponent must stay away. None if they are here, or have moved."""
        away = attendance.seconds_away[other(seat)]
        return None if away is None else max(self._abort_seconds - away, 0)

    def frame(self, room: Room, attendance: Attendance) -> Presence:
        everyone = attendance.everyone
        rival = room.rival_seat
        connected = [everyone.first_seat > 0 or rival == 0, everyone.second_seat > 0 or rival == 1]
        frame: Presence = {"type": "presence", "connected": connected, "spectators": everyone.spectators}
        waits = [self.seconds_until_abort(attendance, seat) for seat in SEATS]
        if room.days_clock:
            no_shows = [seat for seat in yet_to_move(room) if room.is_past_deadline(seat)]
            waits = [0 if other(seat) in no_shows else None for seat in SEATS]
        if room.running and waits != [None, None]:
            frame["may_abort"] = [None if wait is None else "later" if wait else "now" for wait in waits]
        return frame

    def _due_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = (
            None if seconds is None else asyncio.get_running_loop().call_later(seconds, self._on_due)
        )
