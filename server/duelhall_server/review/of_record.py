"""The decisions of a match that has been written down."""

from duelhall_server.games.registry import find_game
from duelhall_server.records import Replay
from duelhall_server.records.replay_sealed import SealedReplay
from duelhall_server.review.decisions import Decisions


def decisions_of(replay: Replay, *, up_to: int | None = None) -> Decisions:
    """Through the last step, or this one. Raises `Refusal` if the match cannot be reviewed."""
    game = find_game(replay.record.game)
    hindsight = replay.hindsight if isinstance(replay, SealedReplay) else None
    options = game.settle_options(replay.record.options)
    decisions = Decisions(game, options, moves=replay.moves, hindsight=hindsight)
    for change in replay.steps[: None if up_to is None else up_to + 1]:
        decisions.follow(change.entries, change.room.position)
    return decisions
