"""Moves and early endings. A reply can be lost, so doing one twice is the same as doing it once."""

from dataclasses import replace

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat, other
from duelhall_server.games import Shuffle, to_all, who
from duelhall_server.rooms.room import Change, Entry, Room

# What is said of the loser, and what is said when there is none.
EARLY_ENDINGS = {
    "resigned": ("resigns.", "The room is closed."),
    "timeout": ("runs out of time.", "Both players run out of time."),
    "agreed": ("", "The players agree to a draw."),
}


def act(room: Room, seat: Seat, prompt: int, action: str) -> Change | None:
    player = room.players[seat]
    if prompt == player.answered and room.game.canonical(action) == player.last_action:
        return None
    if prompt <= player.answered:
        raise Refusal(ErrorCode.STALE_PROMPT, f"Prompt {prompt} is past, and a move cannot be changed.")
    if prompt > player.answered + 1:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"Prompt {prompt} has not been given.")
    return play(room, seat, action, room.shuffle)


def play(room: Room, seat: Seat, action: str, shuffle: Shuffle) -> Change:
    if room.outcome:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The match is over.")
    if room.position is None:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "The cards have not been dealt yet.")
    game, before, clock = room.game, room.position, room.clock
    action = game.canonical(action)
    position, announcements = before.play(seat, action, shuffle)
    player = room.players[seat]
    room = room.with_player(seat, player.changed(answered=player.answered + 1, last_action=action))
    if clock and (not position.actions[seat] or game.turn(position.state) != game.turn(before.state)):
        clock = clock.after_turn(seat)
    moved = room.changed(
        version=room.version + 1,
        position=position,
        outcome=position.outcome,
        clock=clock,
        draw_offers=(),
    )
    return Change(moved, Entry((seat, action), announcements))


def resign(room: Room, seat: Seat) -> Change | None:
    """Concede the match or, with no opponent yet, close the invite."""
    if room.outcome:
        return None
    return end_early(room, "resigned", other(seat) if room.is_full else None)


def pass_time(room: Room, now: int) -> Change:
    """Bring a room's clock up to `now`, in milliseconds. The match ends if a player has run out."""
    assert room.clock
    clock = room.clock.at(now, running=room.waiting_for)
    fallen = clock.out_of_time()
    room = replace(room, clock=clock)
    if not fallen:
        return Change(room)
    return end_early(room, "timeout", other(fallen[0]) if len(fallen) == 1 else None)


def end_early(room: Room, reason: str, winner: Seat | None) -> Change:
    """End a match for one of the `EARLY_ENDINGS`, which are not moves."""
    scores = room.game.scores(room.position.state) if room.position else [0, 0]
    outcome: Outcome = {"winner": winner, "reason": reason, "scores": scores}
    with_loser, without = EARLY_ENDINGS[reason]
    text = without if winner is None else f"{who(other(winner))} {with_loser}"
    ended = replace(room, version=room.version + 1, outcome=outcome, draw_offers=())
    return Change(ended, Entry(None, [to_all(text, kind="end")]))
