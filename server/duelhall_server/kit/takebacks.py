"""What the generic suite and the leak test ask of a takeback."""

from collections.abc import Mapping, Sequence
from random import Random

from duelhall_protocol.errors import Refusal
from duelhall_protocol.events.takebacks import standing_events
from duelhall_protocol.seats import SEATS, VIEWERS, Seat, Viewer
from duelhall_server.games import Shuffle
from duelhall_server.games.trail import Move
from duelhall_server.kit.guesses import by_verb
from duelhall_server.kit.matches import Moment
from duelhall_server.rooms.frames import state_frame
from duelhall_server.rooms.moves import play
from duelhall_server.rooms.offers import take_back


def takeback_fault(moments: Sequence[Moment], seat: Seat) -> str | None:
    """Take back the seat's last move, if that is allowed, and hold the result against the earlier moment."""
    now = moments[-1]
    try:
        room, entries, _ = take_back(now.room, seat, now.shuffle)
    except Refusal as refusal:
        return None if str(refusal).strip() else "a takeback is refused with no reason"
    then = moments[max(number for number, (mover, _) in enumerate(now.story.moves) if mover == seat)]
    if room.position != then.position:
        return "a takeback does not lead to the earlier position"
    if any(then.room.game.secret_moves(each.state, mover) for each, mover in _moves_since(then, moments)):
        return "a secret move can be taken back"
    for viewer in VIEWERS:
        told = state_frame(room, viewer, [*now.log, *entries])["events"]
        if standing_events(told) != state_frame(then.room, viewer, then.log)["events"]:
            return "a takeback does not say which events it undoes"
    return None


def _moves_since(then: Moment, moments: Sequence[Moment]) -> list[tuple[Moment, Seat]]:
    """Who made each, and the moment before it."""
    first, moves = len(then.story.moves), moments[-1].story.moves
    return [(moments[number], moves[number][0]) for number in range(first, len(moves))]


def sample_moves(moment: Moment, rng: Random) -> list[Move]:
    """One legal action of each verb for each seat."""
    return [
        (seat, rng.choice(alike)) for seat in SEATS for alike in by_verb(moment.room.actions(seat)).values()
    ]


def shown_by(moment: Moment, move: Move, viewer: Viewer, shuffle: Shuffle) -> Mapping[str, object] | None:
    """What the viewer is sent for a move that may be taken back. None if it is final, or is not legal."""
    try:
        room, entries, _ = play(moment.room, *move, shuffle)
    except Refusal:
        return None
    may_be_taken_back = not room.outcome and room.takebacks.trail.depth > 0
    return state_frame(room, viewer, entries) if may_be_taken_back else None


def answers_to_takebacks(moment: Moment, viewer: Viewer) -> Mapping[str, object]:
    """What the viewer would be sent if either seat's last move were taken back, or why it cannot be."""
    answers: dict[str, object] = {}
    for seat in SEATS:
        try:
            room, entries, _ = take_back(moment.room, seat, moment.shuffle)
        except Refusal as refusal:
            answers[f"the refusal of seat {seat}'s takeback"] = str(refusal)
        else:
            answers[f"seat {seat}'s takeback"] = state_frame(room, viewer, entries)
    return answers
