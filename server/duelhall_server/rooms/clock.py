"""Two players' time, as a value that never ticks. Everything is in milliseconds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from duelhall_protocol.frames import LONGEST_CHARGED_GAP_SECONDS
from duelhall_protocol.seats import SEATS, Seat

STAMP_INTERVAL = 5_000
"""How often a process brings the stored clock up to date, in a room in which it has a player."""
_LONGEST_CHARGED_GAP = LONGEST_CHARGED_GAP_SECONDS * 1000


@dataclass(frozen=True, kw_only=True)
class Clock:
    allowance: int
    increment: int
    remaining: tuple[int, int]
    """Each seat's time at `stamped_at`. Below zero, it says how long ago the time ran out."""
    stamped_at: int = 0
    """Redis's time at the room's last commit."""

    @classmethod
    def set_to(cls, seconds: float, increment: float) -> Self:
        allowance = round(seconds * 1000)
        return cls(allowance=allowance, increment=round(increment * 1000), remaining=(allowance, allowance))

    def reset(self) -> Self:
        return replace(self, remaining=(self.allowance, self.allowance), stamped_at=0)

    def at(self, now: int, *, running: Sequence[Seat]) -> Self:
        gap = now - self.stamped_at
        # A gap below zero means that Redis's time was set back, or that a replica has taken over.
        charge = gap if 0 < gap <= _LONGEST_CHARGED_GAP else 0
        first, second = (left - charge * (seat in running) for seat, left in enumerate(self.remaining))
        return replace(self, remaining=(first, second), stamped_at=now)

    def after_turn(self, mover: Seat) -> Self:
        first, second = (left + self.increment * (seat == mover) for seat, left in enumerate(self.remaining))
        return replace(self, remaining=(first, second))

    def out_of_time(self) -> list[Seat]:
        """Nobody, the seat that ran out first, or both if they ran out together."""
        least = min(self.remaining)
        return [seat for seat in SEATS if self.remaining[seat] == least <= 0]

    def overdue(self, running: Sequence[Seat]) -> range:
        """The times for which `at` would leave one of these seats out of time.

        The range has an end, because a gap that is long enough to be an outage is not charged.
        """
        if not running:
            return range(0)
        least = min(self.remaining[seat] for seat in running)
        return range(self.stamped_at + least, self.stamped_at + _LONGEST_CHARGED_GAP + 1)

    def until_next_stamp(self, running: Sequence[Seat]) -> int:
        return min([STAMP_INTERVAL, *(self.remaining[seat] for seat in running)])
