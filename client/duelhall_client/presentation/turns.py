"""Whose turn it is in a saved match, as far as its server has said."""

from dataclasses import dataclass
from enum import Enum, auto

from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.deadlines import late_seats
from duelhall_protocol.frames import Peeked
from duelhall_protocol.seats import other


class Stage(Enum):
    """In the order of a list: what the player can act on comes first."""

    YOUR_MOVE = auto()
    YOUR_DEAL = auto()
    """The cards cannot be dealt until this player connects."""
    CAN_CLAIM = auto()
    REMATCH_OFFERED = auto()
    ENDED = auto()
    NOT_HOSTING = auto()
    """The match is hosted here, and this machine's server is down."""
    THEIR_MOVE = auto()
    THEIR_DEAL = auto()
    NO_GUEST = auto()
    REMATCH_ASKED = auto()
    UNREACHABLE = auto()
    NOT_SEATED = auto()
    LOCAL = auto()
    """Solo or hot-seat. Nothing happens in it while it is closed, so no server is asked."""
    GONE = auto()


_UNKNOWN = (Stage.NOT_HOSTING, Stage.UNREACHABLE)


@dataclass(frozen=True)
class Turn:
    seat: SavedSeat
    stage: Stage
    peeked: Peeked | None = None
    """If a rematch has begun for which no seat is saved yet, this is of the rematch's room."""
    reason: str = ""
    """Why the server could not be asked."""

    @classmethod
    def of(cls, seat: SavedSeat, peeked: Peeked) -> "Turn":
        return cls(seat, _stage_of(peeked), peeked)

    @property
    def is_my_move(self) -> bool | None:
        """None if the server could not be asked."""
        ticket = self.seat.ticket
        if self.stage is Stage.LOCAL:
            return ticket.progress.status != "over" and (ticket.progress.your_move or bool(ticket.companion))
        return None if self.stage in _UNKNOWN else self.stage in (Stage.YOUR_MOVE, Stage.YOUR_DEAL)

    @property
    def is_rematch(self) -> bool:
        return self.peeked is not None and self.peeked["room"] != self.seat.ticket.room

    @property
    def game(self) -> str | None:
        return self.peeked["game"] if self.peeked else self.seat.ticket.game

    @property
    def opponent(self) -> str | None:
        peeked = self.peeked
        player = peeked["players"][other(peeked["seat"])] if peeked and peeked["seat"] is not None else None
        return player["name"] if player else self.seat.ticket.progress.opponent


def _stage_of(peeked: Peeked) -> Stage:
    if (seat := peeked["seat"]) is None:
        return Stage.NOT_SEATED
    opponent = other(seat)
    if peeked["outcome"]:
        offers = [] if peeked.get("rematch") else peeked.get("rematch_offers", [])
        return Stage.REMATCH_OFFERED if opponent in offers else Stage.REMATCH_ASKED if offers else Stage.ENDED
    if peeked["status"] == "waiting":
        if peeked["players"][seat] is None or seat in (*peeked["waiting_for"], *peeked.get("unrevealed", ())):
            return Stage.YOUR_DEAL
        return Stage.NO_GUEST if peeked["is_open"] else Stage.THEIR_DEAL
    if seat in peeked["waiting_for"]:
        return Stage.YOUR_MOVE
    return Stage.CAN_CLAIM if opponent in late_seats(peeked["clock"]) else Stage.THEIR_MOVE
