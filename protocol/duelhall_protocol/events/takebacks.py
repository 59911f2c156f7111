"""A takeback's event, which is the same in every game, and the history that it leaves standing."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from duelhall_protocol.events.common import BaseEvent
from duelhall_protocol.fields import SeatNumber

_EventT = TypeVar("_EventT", bound=Mapping[str, Any])


class TakebackEvent(BaseEvent):
    """A player's last move is undone, with every move after it. Their events stay in the history."""

    kind: Literal["takeback"]
    seat: SeatNumber
    """The player who asked."""
    moves: int
    """How many moves are undone."""
    events: int
    """How many of this viewer's events are undone, counting back through those that still stood."""


def is_takeback(event: Mapping[str, Any]) -> bool:
    """A game from another package may have a kind of this name too."""
    return event.get("kind") == "takeback" and isinstance(event.get("events"), int)


def standing_events(events: Iterable[_EventT]) -> list[_EventT]:
    """A whole history as it would be if the moves that were taken back had never been made."""
    standing: list[_EventT] = []
    for event in events:
        if is_takeback(event):
            del standing[max(len(standing) - event["events"], 0) :]
        else:
            standing.append(event)
    return standing
