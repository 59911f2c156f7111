"""The two seats, and who may be looking."""

from typing import Final, TypeAlias

Seat: TypeAlias = int
"""0 or 1. A room's creator has seat 0, unless the match is practice from a position of seat 1's."""

Viewer: TypeAlias = Seat | None
"""A seat, or None for a spectator."""

SEATS: Final = (0, 1)
VIEWERS: Final = (0, 1, None)


def other(seat: Seat) -> Seat:
    return 1 - seat
