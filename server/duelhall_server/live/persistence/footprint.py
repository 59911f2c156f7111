"""How much of Redis a room takes, and for how long."""

from duelhall_protocol.requests import DAY_SECONDS
from duelhall_protocol.seats import other
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.rooms.room import Room
from duelhall_server.store.rooms import Lifetimes

# The checkpoint, the other fields and Redis's own bookkeeping, rounded up.
_ROOM_BYTES = 4096
_CHAT_LINE_BYTES = 64
# The loser of a match by correspondence may be weeks in coming back to see it.
_FINISHED_BY_DAYS_SECONDS = 30 * DAY_SECONDS


def lifetime_of(room: Room, lifetimes: Lifetimes) -> int:
    """In seconds from its last commit. A room with a clock of days outlives its deadline."""
    # A match against a rival is kept no longer than an invite until its player has moved.
    if (rival := room.rival_seat) is not None and not room.has_moved(other(rival)):
        return lifetimes.unjoined
    clock = room.days_clock
    if room.outcome:
        return max(lifetimes.finished, _FINISHED_BY_DAYS_SECONDS if clock and room.is_full else 0)
    return (lifetimes.idle if room.is_full else lifetimes.unjoined) + (
        clock.allowance // 1000 if clock else 0
    )


class SizeCounter:
    """Estimates a room's bytes. It adds up each item of the log only once, since it is asked often."""

    __slots__ = ("_items", "_log", "_log_bytes")

    def __init__(self) -> None:
        self._log: list[bytes] | None = None
        self._items = self._log_bytes = 0

    def measure(self, snapshot: Snapshot) -> int:
        # A room that has been read afresh has a new list.
        if snapshot.log is not self._log:
            self._log, self._items, self._log_bytes = snapshot.log, 0, 0
        self._log_bytes += sum(map(len, snapshot.log[self._items :]))
        self._items = len(snapshot.log)
        chat = sum(_CHAT_LINE_BYTES + len(f"{line.text}{line.ref}".encode()) for line in snapshot.room.chat)
        return _ROOM_BYTES + self._log_bytes + chat
