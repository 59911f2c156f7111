"""Two players' time, as a value that never ticks. Everything is in milliseconds."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from duelhall_protocol.frames import LONGEST_CHARGED_GAP_SECONDS
from duelhall_protocol.requests import DAY_SECONDS, TimeControl
from duelhall_protocol.seats import SEATS, Seat

STAMP_INTERVAL = 5_000
"""How often a process brings the stored clock up to date, in a room in which it has a player."""
_LONGEST_CHARGED_GAP = LONGEST_CHARGED_GAP_SECONDS * 1000


class Clock(Struct, frozen=True, kw_only=True):
    allowance: int
    increment: int
    remaining: tuple[int, int]
    """Each seat's time at `stamped_at`. Below zero, it says how long ago the time ran out."""
    stamped_at: int = 0
    """Redis's time at the room's last commit. For a days clock, the service's uptime then."""
    is_days: bool = False
    """The allowance is for each move. It runs while any server does, and ends no match by itself."""

    @classmethod
    def of(cls, control: TimeControl) -> Self:
        if control.days:
            return replace(cls.set_to(control.days * DAY_SECONDS, 0), is_days=True)
        return cls.set_to(control.seconds, control.increment)

    @property
    def days(self) -> float:
        return self.allowance / 1000 / DAY_SECONDS

    @property
    def control(self) -> TimeControl:
        if self.is_days:
            return TimeControl(days=self.days)
        return TimeControl(seconds=self.allowance / 1000, increment=self.increment / 1000)

    @classmethod
    def set_to(cls, seconds: float, increment: float) -> Self:
        allowance = round(seconds * 1000)
        return cls(allowance=allowance, increment=round(increment * 1000), remaining=(allowance, allowance))

    def reset(self) -> Self:
        return replace(self, remaining=(self.allowance, self.allowance), stamped_at=0)

    def at(self, now: int, *, running: Sequence[Seat]) -> Self:
        """At this time of Redis's, which says nothing to a days clock."""
        if self.is_days:
            return self
        gap = now - self.stamped_at
        # A gap below zero means that Redis's time was set back, or that a replica has taken over.
        return self._charged(gap if 0 < gap <= _LONGEST_CHARGED_GAP else 0, now, running)

    def at_uptime(self, uptime: int, *, running: Sequence[Seat]) -> Self:
        """For a days clock. The uptime goes back only if Redis has lost it."""
        return self._charged(max(uptime - self.stamped_at, 0), uptime, running)

    def _charged(self, charge: int, now: int, running: Sequence[Seat]) -> Self:
        first, second = self.remaining
        remaining = first - charge * (0 in running), second - charge * (1 in running)
        return replace(self, remaining=remaining, stamped_at=now)

    def after_turn(self, mover: Seat) -> Self:
        first, second = self.remaining
        remaining = first + self.increment * (mover == 0), second + self.increment * (mover == 1)
        return replace(self, remaining=remaining)

    def after_move(self, *movers: Seat) -> Self:
        if not self.is_days:
            return self
        first, second = (self.allowance if seat in movers else self.remaining[seat] for seat in SEATS)
        return replace(self, remaining=(first, second))

    def out_of_time(self) -> list[Seat]:
        """Nobody, the seat that ran out first, or both if they ran out together."""
        least = min(self.remaining)
        return [seat for seat in SEATS if self.remaining[seat] == least <= 0]

    def overdue(self, running: Sequence[Seat]) -> range:
        """The times for which `at` would leave one of these seats out of time.

        The range has an end, because a gap that is long enough to be an outage is not charged.
        """
        if self.is_days or not running:
            return range(0)
        least = self._least_left(running)
        return range(self.stamped_at + least, self.stamped_at + _LONGEST_CHARGED_GAP + 1)

    def until_next_stamp(self, running: Sequence[Seat]) -> int:
        if self.is_days:
            running = [seat for seat in running if self.remaining[seat] > 0]
        return min(STAMP_INTERVAL, self._least_left(running)) if running else STAMP_INTERVAL

    def _least_left(self, seats: Sequence[Seat]) -> int:
        return self.remaining[seats[0]] if len(seats) == 1 else min(self.remaining)
