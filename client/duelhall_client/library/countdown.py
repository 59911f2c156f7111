"""A clock as a client shows it between the server's updates. Only the server decides a timeout."""

from dataclasses import dataclass

from duelhall_protocol.frames import LONGEST_CHARGED_GAP_SECONDS, Clock
from duelhall_protocol.seats import Seat


@dataclass(frozen=True)
class Countdown:
    clock: Clock
    received_at: float

    def left(self, seat: Seat, now: float | None) -> float:
        """The seat's seconds at `now`. With None, they are as the server last sent them."""
        gap = 0 if now is None or seat not in self.clock["running"] else now - self.received_at
        return max(self.clock["remaining"][seat] - (gap if gap <= LONGEST_CHARGED_GAP_SECONDS else 0), 0)
