"""Moves and early endings. A reply can be lost, so doing one twice is the same as doing it once."""

from msgspec.structs import replace

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import Seat, other
from duelhall_server.games import Shuffle
from duelhall_server.games.endings import early_ending
from duelhall_server.rooms.changes import Change, after_move, append
from duelhall_server.rooms.entries import Ended, Moved
from duelhall_server.rooms.room import Receipt, Room
from duelhall_server.rooms.sealing import needs_a_post


def act(room: Room, seat: Seat, prompt_id: int, action: str) -> Change | None:
    if room.referee:
        raise needs_a_post()
    player = room.players[seat]
    if prompt_id == player.prompt_id:
        return play(room, seat, action, room.shuffle)
    if prompt_id > player.prompt_id:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"Prompt {prompt_id} has not been given.")
    if player.receipt == Receipt(prompt_id, room.game.canonical(action)):
        return None
    raise Refusal(ErrorCode.STALE_PROMPT, f"Prompt {prompt_id} is past, and a move cannot be changed.")


def play(room: Room, seat: Seat, action: str, shuffle: Shuffle) -> Change:
    if room.outcome:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over.")
    if room.position is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The cards have not been dealt yet.")
    action = room.game.canonical(action)
    position, announcements = room.position.play(seat, action, shuffle)
    after = after_move(room, seat, action, position, announcements)
    return Change(after, (Moved(seat, action, announcements),))


def resign(room: Room, seat: Seat) -> Change | None:
    """Concede the match or, with no opponent yet, close the invite."""
    if room.outcome:
        return None
    return end_early(room, "resigned", other(seat) if room.is_full else None)


def time_out(room: Room, now: int) -> Change | None:
    """End the match if a player has run out of time by `now`, which is in milliseconds."""
    if room.clock is None or room.clock.is_days or room.outcome:
        return None
    clock = room.clock.at(now, running=room.running)
    if not (losers := clock.out_of_time()):
        return None
    return end_early(replace(room, clock=clock), "timeout", other(losers[0]) if len(losers) == 1 else None)


def claim(room: Room, seat: Seat) -> Change | None:
    """Win against an opponent who is past the deadline of a days clock."""
    if room.outcome:
        return None
    opponent = other(seat)
    if room.is_past_deadline(opponent):
        return end_early(room, "timeout", seat)
    if room.days_clock is None or room.has_rival:
        reason = "Only a match between two people, with a clock of days, can be claimed."
    elif opponent not in room.running:
        reason = "It is not your opponent's move, so there is nothing to claim."
    else:
        reason = f"{room.names[opponent]} is not past the deadline, so the win cannot be claimed yet."
    raise Refusal(ErrorCode.ILLEGAL_ACTION, reason)


def end_early(room: Room, reason: str, winner: Seat | None) -> Change:
    """End a match for one of the `EARLY_ENDINGS`, which are not moves."""
    outcome, announcement = early_ending(room.position, reason, winner)
    return append(room, Ended(outcome, [announcement]))
