"""What a game gives so that its matches can be reviewed, and finds it through an entry point."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeAlias

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Outcome
from duelhall_protocol.seats import Seat
from duelhall_server.games import Game
from duelhall_server.rivals.turn import Turn

ENTRY_POINT_GROUP = "duelhall.evaluations"

Chances: TypeAlias = Mapping[str, Sequence[float]]
"""For each action, estimates of the mover's winning chance after it. A draw counts as half a win."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Both functions are handed a `Turn`, and so know only what the mover knew.

    Its `events` may lack the seat's private ones, as they do in a match that starts from a position.
    """

    chances: Callable[[Turn, str | None], Chances]
    """Estimate the actions that may be best, and also the given one, which was played.

    Each action has equally many estimates. Those at one index come from the same guess at what is hidden,
    so that their differences show how noisy the comparison is.
    """
    redeal: Callable[[Turn], Any]
    """A whole state that gives the seat the same view, with all that it has not seen dealt anew.

    An opponent's secret choice that is still pending may be left unmade.
    """


def points_for(seat: Seat, outcome: Outcome) -> float:
    """A result on the scale of a chance: 1 for a win, a half for a draw and 0 for a loss."""
    return 0.5 if outcome["winner"] is None else float(outcome["winner"] == seat)


@cache
def find_evaluation(game: str) -> Evaluation | None:
    for entry in entry_points(group=ENTRY_POINT_GROUP, name=game):
        evaluation: Evaluation = entry.load()
        return evaluation
    return None


def evaluation_of(game: Game[Any]) -> Evaluation:
    if evaluation := find_evaluation(game.id):
        return evaluation
    raise Refusal(
        ErrorCode.NO_REVIEW,
        f"{game.title} has no evaluation, so it has no review, no hint and no practice from a position.",
    )
