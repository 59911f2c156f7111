"""A draw and a takeback: each takes effect when both players have offered it."""

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import Seat, other
from duelhall_server.games import Shuffle
from duelhall_server.rooms.changes import Change, after_takeback, append
from duelhall_server.rooms.entries import Declined, Offered, TookBack
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.sealing import needs_a_post


def offer_draw(room: Room, seat: Seat, *, version: int | None = None) -> Change | None:
    """A rival never agrees: it plays on."""
    if room.referee:
        raise needs_a_post()
    standing = room.draw_offer
    if room.outcome or (standing and standing.seat == seat) or is_out_of_date(room, version):
        return None
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "A draw needs an opponent, and nobody has joined yet.")
    if standing:
        return end_early(room, "agreed", None)
    return append(room, Offered(seat, "draw", survives_own_move=version is not None))


def is_out_of_date(room: Room, version: int | None) -> bool:
    """A client resends an offer whose answer was lost, and by then a move may have declined it."""
    if version is not None and version > room.version:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"The room has not reached version {version}.")
    return version is not None and version < room.last_move_version


def offer_takeback(room: Room, seat: Seat, *, version: int | None = None) -> Change | None:
    """Ask for one, or agree to the opponent's. A rival agrees at once."""
    if room.referee:
        raise needs_a_post()
    asker = room.takebacks.asker
    if asker == seat or is_out_of_date(room, version):
        return None
    if asker is not None:
        # An offer from before the request is a request of the seat's own, and no agreement to this one.
        return take_back(room, asker, room.shuffle) if version in (None, room.version) else None
    _check_takeback(room, seat)
    return take_back(room, seat, room.shuffle) if room.has_rival else append(room, Offered(seat, "takeback"))


def decline_takeback(room: Room, seat: Seat, *, version: int | None = None) -> Change | None:
    if room.referee:
        raise needs_a_post()
    if is_out_of_date(room, version) or room.takebacks.asker != other(seat):
        return None
    return append(room, Declined(seat))


def take_back(room: Room, seat: Seat, shuffle: Shuffle) -> Change:
    """Undo the seat's last move and all after it, which both players have agreed to."""
    if room.takebacks.asker != seat:
        _check_takeback(room, seat)
    after, announcements = after_takeback(room, seat, shuffle)
    return Change(after, (TookBack(seat, announcements),))


def _check_takeback(room: Room, seat: Seat) -> None:
    if room.outcome:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over.")
    if reason := room.takebacks.why_not(room.game, seat, is_against_rival=room.has_rival):
        raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)
