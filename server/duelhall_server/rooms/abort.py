"""Calling off a match that never really began. It has no winner, and counts in no score.

After the deal only a no-show allows it. Otherwise a player could abort on seeing a bad hand.
"""

import math

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import ABORTED
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.room import Room


def yet_to_move(room: Room) -> list[Seat]:
    """The people at a full, unfinished room who have made no move. Only their absence is timed."""
    if room.outcome or not room.is_full:
        return []
    return [seat for seat in SEATS if not (room.has_moved(seat) or room.players[seat].rival)]


def abort(room: Room, seat: Seat, *, seconds_to_wait: float | None) -> Change | None:
    check_abort(room, seat, seconds_to_wait=seconds_to_wait)
    return None if room.outcome else end_early(room, ABORTED, None)


def check_abort(room: Room, seat: Seat, *, seconds_to_wait: float | None) -> None:
    """`seconds_to_wait` is how much longer the opponent must stay away, or None if they are connected."""
    if room.outcome or not _may_know_the_deal(room, seat):
        return
    if reason := _why_not(room, other(seat), seconds_to_wait):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)


def _may_know_the_deal(room: Room, seat: Seat) -> bool:
    """A sealed deal takes several posts, of which the opponent's link is the first to give any away."""
    if room.referee:
        ledger = room.referee.ledger
        return ledger.code is not None or ledger.parties[other(seat)].link is not None
    return room.position is not None


def _why_not(room: Room, opponent: Seat, seconds_to_wait: float | None) -> str | None:
    name = room.names[opponent]
    if room.has_moved(opponent):
        return f"{name} has made a move, so the match can no longer be aborted."
    if room.days_clock:
        is_late = room.is_past_deadline(opponent)
        return None if is_late else f"{name} is not past a deadline, so the match cannot be aborted."
    if seconds_to_wait is None:
        return f"The cards are dealt and {name} is connected, so the match cannot be aborted."
    if seconds_to_wait > 0:
        return f"{name} may yet come back. If not, you can abort in {math.ceil(seconds_to_wait)} s."
    return None
