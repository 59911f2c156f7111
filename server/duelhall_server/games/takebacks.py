"""The rules of asking to take a move back, which are the same in every game, sealed or not.

A room's checkpoint stores these types, so every name here is part of the room's format.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_protocol.events.wording import counted
from duelhall_protocol.seats import VIEWERS, Seat, other
from duelhall_server.games.chance import Shuffle
from duelhall_server.games.contract import Game
from duelhall_server.games.events import Announcement, who
from duelhall_server.games.position import Position
from duelhall_server.games.trail import Trail

MOST_REQUESTS = 3
"""A seat that has asked so often in a row without agreement may not ask again in the match."""


class FinalMove(Struct, frozen=True, forbid_unknown_fields=True):
    """The latest move that cannot be taken back."""

    seat: Seat
    reason: str
    """What the game's `reveals` said of it."""
    follows_opponent: bool
    """Whether the other seat had moved before it."""


class Takebacks(Struct, frozen=True, forbid_unknown_fields=True):
    trail: Trail = Trail()
    final: FinalMove | None = None
    asker: Seat | None = None
    """The seat whose request stands."""
    have_asked: tuple[Seat, ...] = ()
    """Since the last move."""
    requests: tuple[int, int] = (0, 0)
    """Each seat's, since one of its own was last agreed to."""
    count: int = 0
    """How many takebacks the match has had."""

    @property
    def standing_request(self) -> tuple[Seat, int] | None:
        """The asker, and how many moves would be undone."""
        return None if self.asker is None else (self.asker, self.trail.moves_to_undo(self.asker))

    def after_move(self, before: Position, seat: Seat, action: str) -> "Takebacks":
        trail = self.trail.after_move(before, seat, action)
        return Takebacks(trail, self.final, requests=self.requests, count=self.count)

    def after_final_move(self, seat: Seat, reason: str) -> "Takebacks":
        final = FinalMove(seat, reason, self._has_moved(other(seat)))
        return Takebacks(final=final, requests=self.requests, count=self.count)

    def _has_moved(self, seat: Seat) -> bool:
        final = self.final
        return bool(final and (final.seat == seat or final.follows_opponent)) or seat in self.trail.movers

    def why_not(self, game: Game[Any], seat: Seat, *, is_against_rival: bool = False) -> str | None:
        """Why the seat may not ask, in words for that seat."""
        if not has_takebacks(game, is_against_rival=is_against_rival):
            return f"{game.title} has no takebacks."
        if not self.trail.moves_to_undo(seat):
            if not (self.final and self._has_moved(seat)):
                return "You have no move that can be taken back."
            move = "your last move" if self.final.seat == seat else "your opponent's reply"
            return f"That cannot be taken back: {move} {self.final.reason}."
        if seat in self.have_asked:
            return "You have asked for a takeback already since the last move."
        if self.requests[seat] >= MOST_REQUESTS:
            return (
                f"Your last {MOST_REQUESTS} requests for a takeback were not agreed to, so you have no more."
            )
        return None

    def after_request(self, seat: Seat) -> "Takebacks":
        requests = self._requests_with(seat, self.requests[seat] + 1)
        return replace(self, asker=seat, have_asked=(*self.have_asked, seat), requests=requests)

    def _requests_with(self, seat: Seat, count: int) -> tuple[int, int]:
        first, second = self.requests
        return (count, second) if seat == 0 else (first, count)

    def without_request(self) -> "Takebacks":
        return replace(self, asker=None)

    def take_back(
        self, seat: Seat, game: Game[Any], shuffle: Shuffle, *, begins_practice: bool = False
    ) -> tuple["Takebacks", Position, list[Announcement]]:
        """Undo the seat's last move, which must be on the trail, and all after it."""
        moves = self.trail.moves_to_undo(seat)
        trail, position, undone = self.trail.undo(moves, game, shuffle)
        after = Takebacks(trail, self.final, requests=self._requests_with(seat, 0), count=self.count + 1)
        note = " The match is now practice." if begins_practice else ""
        return after, position, announce_takeback(seat, moves, undone, note)


def has_takebacks(game: Game[Any], *, is_against_rival: bool) -> bool:
    return game.is_replayable and (is_against_rival or game.reveals is not None)


def announce_takeback(
    seat: Seat, moves: int, undone: Sequence[Announcement], note: str = ""
) -> list[Announcement]:
    """One for each viewer, who may have been told more or less of the moves than another."""
    replies = f", and the {counted(moves - 1, 'move').removeprefix('1 ')} after it" if moves > 1 else ""
    event = {"text": f"{who(seat)} takes back a move{replies}.{note}", "kind": "takeback", "seat": seat}
    return [
        Announcement((viewer,), event | {"moves": moves, "events": sum(viewer in told for told, _ in undone)})
        for viewer in VIEWERS
    ]
