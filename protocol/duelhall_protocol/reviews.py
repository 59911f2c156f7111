"""A finished match with each move judged. Every chance is from 0 to 1, and a draw counts as half a win."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from duelhall_protocol.fields import SeatNumber

Chance: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Verdict: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]


class JudgedMove(TypedDict):
    """`best`, `chance`, `loss` and `noise` are null only if there is a `why_unjudged`."""

    step: Annotated[int, Field(ge=0)]
    """The step of the replay that shows the position in which the move was made."""
    seat: SeatNumber
    action: str
    best: str | None
    chance: Chance | None
    """The mover's before moving, by what the mover knew."""
    loss: Chance | None
    """How much lower the chance is after `action` than after `best`."""
    noise: Chance | None
    """A loss no greater than this may be only the estimate's own error."""
    verdict: Verdict | None
    luck: float | None
    """What the mover's chance gained or lost by what this move turned up. Null if it turned up nothing."""
    is_forced: bool
    """There was no other legal move."""
    is_simultaneous: bool
    """Both seats chose at once, so it is judged against the opponent's likely choices."""
    why_unjudged: str | None


class PlayerReview(TypedDict):
    accuracy: Chance | None
    """Null if none of the player's choices could be judged."""
    total_loss: float
    """The sum of the losses that are greater than their noise."""
    luck: float | None
    """The sum of what the deal and every move turned up. Null if some move could not be judged."""
    costliest: list[int]
    """Up to three indices into `moves`, the costliest first."""


class GraphPoint(TypedDict):
    step: Annotated[int, Field(ge=0)]
    chance: Chance
    """Seat 0's."""


class Review(TypedDict):
    game: str
    moves: list[JudgedMove]
    """Those that were taken back are left out."""
    players: Annotated[list[PlayerReview], Field(min_length=2, max_length=2)]
    graph: list[GraphPoint]
    """A point before each move that was judged, and one after the last."""
