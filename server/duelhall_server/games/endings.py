"""The endings that are not moves, and are the same in every game."""

from duelhall_protocol.frames import ABORTED, SPOILED_DECK, Outcome
from duelhall_protocol.seats import Seat, other
from duelhall_server.faults import log_fault
from duelhall_server.games.events import Announcement, to_all, who
from duelhall_server.games.position import Position

# For each reason: what is said of the loser, and what is said when nobody loses.
EARLY_ENDINGS = {
    "resigned": ("resigns.", "The room is closed."),
    "timeout": ("runs out of time.", "Both players run out of time."),
    "agreed": ("", "The players agree to a draw."),
    ABORTED: ("", "The match is aborted, and counts for neither player."),
}
_WORDS = EARLY_ENDINGS | {SPOILED_DECK: ("has tampered with a deck, and loses.", "")}


def early_ending(position: Position | None, reason: str, winner: Seat | None) -> tuple[Outcome, Announcement]:
    with_loser, without = _WORDS[reason]
    text = without if winner is None else f"{who(other(winner))} {with_loser}"
    return {"winner": winner, "reason": reason, "scores": public_scores(position)}, to_all(text, kind="end")


def public_scores(position: Position | None) -> list[int]:
    """An early ending is the way out of a game that has a fault, so it must not fail with the game."""
    try:
        return position.game.scores(position.state) if position else [0, 0]
    except Exception as error:
        log_fault(error)
        return [0, 0]
