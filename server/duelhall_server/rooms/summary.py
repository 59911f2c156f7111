"""What the lobby and `peek` need of a room. It is stored, so reading it does not replay any move."""

from dataclasses import dataclass, field
from typing import Any

from duelhall_protocol.frames import Outcome, Status
from duelhall_protocol.seats import Seat
from duelhall_server.games import Game, Options
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Room, Series
from duelhall_server.rooms.seating import hash_token


@dataclass(frozen=True, kw_only=True)
class RoomSummary:
    code: str
    game: Game[Any]
    options: Options
    status: Status
    names: list[str | None]
    token_hashes: list[bytes] = field(repr=False)
    is_open: bool
    """Whether anyone may take its free seat."""
    is_public: bool
    series: Series | None
    outcome: Outcome | None
    clock: Clock | None
    waiting_for: list[Seat]

    def seat_of(self, token: str) -> Seat | None:
        token_hash = hash_token(token)
        return self.token_hashes.index(token_hash) if token_hash in self.token_hashes else None


def summarize(room: Room, waiting_for: list[Seat] | None = None) -> RoomSummary:
    """Give `waiting_for` if moves have been made since `room`. A move changes nothing else in a summary."""
    return RoomSummary(
        code=room.code,
        game=room.game,
        options=room.options,
        status=room.status,
        names=[player.name if player else None for player in room.seats],
        token_hashes=[player.token_hash for player in room.players],
        is_open=len(room.players) == 1 and not room.outcome,
        is_public=room.is_public,
        series=room.series,
        outcome=room.outcome,
        clock=room.clock,
        waiting_for=room.waiting_for if waiting_for is None else waiting_for,
    )
