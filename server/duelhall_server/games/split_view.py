"""A game's `view` in two parts, so that what everyone may know is built once for all viewers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from duelhall_protocol.seats import Seat, Viewer

StateT = TypeVar("StateT")


@dataclass(frozen=True, kw_only=True)
class SplitView(Generic[StateT]):
    """It is given as `Game.view` and not beside it, so a game cannot have two views that disagree."""

    public: Callable[[StateT], Mapping[str, Any]]
    """Build a spectator's view."""
    private: Callable[[StateT, Seat], Mapping[str, Any]]
    """Build the fields that are different for a seat. Each replaces the whole of the public one.

    It is not handed the public view, so it cannot write a secret into what other viewers are sent.
    """

    def __call__(self, state: StateT, viewer: Viewer) -> Mapping[str, Any]:
        public = self.public(state)
        return public if viewer is None else self.for_seat(state, viewer, public)

    def for_seat(self, state: StateT, seat: Seat, public: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**public, **self.private(state, seat)}
