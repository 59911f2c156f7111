"""What the lobby and `peek` need of a room. It is stored, so reading it does not replay any move."""

from dataclasses import dataclass
from typing import Any

from duelhall_protocol.frames import Outcome, Status
from duelhall_protocol.seats import Seat
from duelhall_server.games import Game, Options
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Player, Room, Series, find_seat
from duelhall_server.rooms.sealing import is_sealed
from duelhall_server.rooms.seating import hash_token


@dataclass(frozen=True, kw_only=True)
class RoomSummary:
    code: str
    game: Game[Any]
    options: Options
    status: Status
    players: tuple[Player, ...]
    seats: list[Player | None]
    is_open: bool
    is_public: bool
    is_sealed: bool
    is_practice: bool
    """Only once the match is over, since until then the checkpoint may not have the takeback."""
    series: Series | None
    outcome: Outcome | None
    rematch: str | None
    rematch_offers: list[Seat]
    unrevealed: list[Seat]
    clock: Clock | None
    waiting_for: list[Seat]

    @property
    def running(self) -> list[Seat]:
        """A sealed room's clocks also run for the moments that its deal takes, which this leaves out."""
        return self.waiting_for if self.status == "playing" else []

    def seat_of(self, token: str) -> Seat | None:
        return find_seat(self.players, hash_token(token))


def summarize(room: Room, waiting_for: list[Seat] | None = None) -> RoomSummary:
    """Give `waiting_for` if moves have been made since `room`. A move changes nothing else that is shown."""
    return RoomSummary(
        code=room.code,
        game=room.game,
        options=room.options,
        status=room.status,
        players=room.players,
        seats=room.seats,
        is_open=room.is_open,
        is_public=room.is_public,
        is_sealed=is_sealed(room),
        is_practice=room.is_practice and room.outcome is not None,
        series=room.series,
        outcome=room.outcome,
        rematch=room.rematch,
        rematch_offers=room.rematch_offers,
        unrevealed=room.unrevealed,
        clock=room.clock,
        waiting_for=room.waiting_for if waiting_for is None else waiting_for,
    )
