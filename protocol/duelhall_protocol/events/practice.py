"""The event that makes a match practice, which is the same in every game."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

from duelhall_protocol.events.common import BaseEvent
from duelhall_protocol.fields import SeatNumber

_EventT = TypeVar("_EventT", bound=Mapping[str, Any])


class PracticeEvent(BaseEvent):
    """A player takes the match's first hint, or play starts from the position that earlier events led to."""

    kind: Literal["practice"]
    cause: Literal["hint", "start"]
    seat: SeatNumber
    """The player who is practising."""


def practice_cause(event: Mapping[str, Any]) -> str | None:
    """None for any other event. A game from another package may have a kind of this name too."""
    cause = event.get("cause") if event.get("kind") == "practice" else None
    return cause if cause in ("hint", "start") else None


def without_hints(events: Iterable[_EventT]) -> list[_EventT]:
    """A hint changes nothing in the game, and is no step of a replay. Apply `standing_events` first."""
    return [event for event in events if practice_cause(event) != "hint"]
