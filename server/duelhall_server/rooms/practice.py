"""What makes a match against a rival practice, other than a takeback: a hint, or a start position."""

from collections.abc import Sequence

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, to_all, who
from duelhall_server.rooms.changes import Change, append
from duelhall_server.rooms.entries import Hinted, Started
from duelhall_server.rooms.room import Room


def check_hint(room: Room, seat: Seat, prompt_id: int) -> None:
    if not room.has_rival:
        reason = "Hints are for a match against a computer rival. This one can be reviewed once it is over."
    elif room.outcome:
        reason = "The match is over."
    elif prompt_id < room.players[seat].prompt_id:
        raise Refusal(ErrorCode.STALE_PROMPT, f"Prompt {prompt_id} is past, so it has no hint.")
    elif not room.actions(seat):
        reason = "It is not your move, so there is no hint to give."
    elif prompt_id > room.players[seat].prompt_id:
        reason = f"Prompt {prompt_id} has not been given."
    else:
        return
    raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)


def note_hint(room: Room, seat: Seat, prompt_id: int) -> Change | None:
    check_hint(room, seat, prompt_id)
    if room.practice and room.practice.has_hint:
        return None
    text = f"{who(seat)} takes a hint.{'' if room.is_practice else ' The match is now practice.'}"
    return append(room, Hinted([to_all(text, kind="practice", cause="hint", seat=seat)]))


def started(state: bytes, history: Sequence[Announcement], seat: Seat) -> Started:
    text = f"Practice starts here. The cards that {who(seat)} had not seen are dealt anew."
    return Started(state, [*history, to_all(text, kind="practice", cause="start", seat=seat)])
