"""What the players say to each other. It is no part of the match, so it is not in the log."""

from msgspec.structs import replace

from duelhall_protocol.requests import Ref
from duelhall_protocol.seats import Seat
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.room import ChatLine, Room

LINES_KEPT = 50


def say(room: Room, seat: Seat, text: str, ref: Ref) -> Change | None:
    if ref is not None and line_of(room, seat, ref):
        return None
    line = ChatLine(room.chat[-1].number + 1 if room.chat else 1, seat, text, ref)
    return Change(replace(room, chat=(*room.chat, line)[-LINES_KEPT:]))


def line_of(room: Room, seat: Seat, ref: Ref) -> ChatLine | None:
    """The latest line that this seat posted under this ref."""
    return next((line for line in reversed(room.chat) if (line.seat, line.ref) == (seat, ref)), None)
