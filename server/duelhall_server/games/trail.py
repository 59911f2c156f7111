"""The latest moves of a match, kept so that they can be undone.

A room's checkpoint stores these types, so every name here is part of the room's format.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games.chance import Shuffle
from duelhall_server.games.contract import Game
from duelhall_server.games.events import Announcement
from duelhall_server.games.position import Position

MOST_MOVES = 32
"""How far back takebacks can go, one after another."""
_MOVES_IN_A_LEG = 16
_MOST_LEGS = MOST_MOVES // _MOVES_IN_A_LEG + 1

Move: TypeAlias = tuple[Seat, str]


class Leg(Struct, frozen=True, forbid_unknown_fields=True):
    """A packed position and the moves from it. Keeping every position would take too much memory."""

    packed: bytes
    moves: tuple[Move, ...]


class Undoing(NamedTuple):
    trail: "Trail"
    position: Position
    announcements: Sequence[Announcement]
    """Those of the moves that are undone."""


class Trail(Struct, frozen=True, forbid_unknown_fields=True):
    legs: tuple[Leg, ...] = ()
    depth: int = 0
    """How many of the legs' last moves may be undone."""

    def after_move(self, before: Position, seat: Seat, action: str) -> "Trail":
        legs = self.legs
        if legs and len(legs[-1].moves) < _MOVES_IN_A_LEG:
            legs = (*legs[:-1], Leg(legs[-1].packed, (*legs[-1].moves, (seat, action))))
        else:
            legs = (*legs, Leg(before.packed, ((seat, action),)))[-_MOST_LEGS:]
        return Trail(legs, min(self.depth + 1, MOST_MOVES))

    @property
    def movers(self) -> list[Seat]:
        """The seats that have a move which may be undone."""
        return [seat for seat in SEATS if self.moves_to_undo(seat)]

    def moves_to_undo(self, seat: Seat) -> int:
        """The seat's last move and all after it, or 0 if that move is not here."""
        latest_first = [mover for leg in self.legs for mover, _ in leg.moves][::-1][: self.depth]
        return latest_first.index(seat) + 1 if seat in latest_first else 0

    def undo(self, count: int, game: Game[Any], shuffle: Shuffle) -> Undoing:
        """`shuffle` must give what it gave when the moves were made."""
        legs, undone = list(self.legs), list[Move]()
        while len(undone) < count:
            leg = legs.pop()
            undone[:0] = leg.moves
        kept, undone = undone[:-count], undone[-count:]
        position, _ = _play(Position.unpack(game, leg.packed), kept, shuffle)
        _, announcements = _play(position, undone, shuffle)
        legs += [Leg(leg.packed, tuple(kept))] if kept else []
        return Undoing(Trail(tuple(legs), self.depth - count), position, announcements)

    def migrated(self, game: Game[Any], rules_version: int) -> "Trail":
        """For one that was stored under that version of the game's rules."""
        if rules_version == game.rules_version:
            return self
        legs = (Leg(Position.unpack(game, leg.packed, rules_version).packed, leg.moves) for leg in self.legs)
        return replace(self, legs=tuple(legs))


def _play(position: Position, moves: Sequence[Move], shuffle: Shuffle) -> tuple[Position, list[Announcement]]:
    announcements = []
    for seat, action in moves:
        position, told = position.play(seat, action, shuffle)
        announcements += told
    return position, announcements
