"""The decisions of a match that has been written down."""

from duelhall_protocol.seats import Seat
from duelhall_server.records import Replay
from duelhall_server.review.decisions import Decisions
from duelhall_server.review.judging import failed
from duelhall_server.review.start import StartFinder, check_step, not_over, redeal
from duelhall_server.rooms.entries import Started


def decisions_of(replay: Replay) -> Decisions:
    """Raises `Refusal` if the match cannot be reviewed."""
    room = replay.steps[0].room
    decisions = Decisions(room.game, room.options, moves=replay.moves, hindsight=replay.hindsight)
    for change in replay.steps:
        decisions.follow(change.entries, change.room.position)
    return decisions


def start_from(replay: Replay, step: int, seat: Seat) -> Started:
    """The first step of a practice match. Raises `Refusal` if the seat cannot play from there."""
    room = replay.steps[-1].room
    if room.outcome is None:
        raise not_over()
    finder = StartFinder(room.game, room.options, seat, replay.hindsight)
    check_step(step, len(replay.steps))
    for change in replay.steps[: step + 1]:
        finder.follow(change.entries, change.room.position)
    question = finder.question()
    try:
        return finder.entry(redeal(question))
    except Exception as error:
        raise failed(room.game, error) from error
