"""A position in a recorded match, and the viewer whose view of it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from duelhall_protocol.frames import Event, Seated, State
from duelhall_protocol.seats import VIEWERS, Viewer


class StateSource(Protocol):
    def __call__(self, step: int, viewer: Viewer, *, events_from: int = 0) -> State:
        """The state at a step, with the events from an earlier step on. Step 0 is the deal."""


def _own_eyes(step: int, viewer: Viewer) -> Viewer:
    return viewer


@dataclass
class ReplayCursor:
    seated_for: Callable[[Viewer], Seated]
    state_for: StateSource
    last: int
    moves: int
    step: int = 0
    viewer: Viewer = None
    eyes_for: Callable[[int, Viewer], Viewer] = _own_eyes
    """Whose view `state_for` gives at a step. It is a spectator's where a sealed hand was never shown."""
    _history: list[Event] = field(default_factory=list, init=False)
    _history_viewer: Viewer = field(default=None, init=False)
    _starts: list[int] = field(default_factory=list, init=False)
    """Where each step's events start in `_history`."""

    @property
    def seated(self) -> Seated:
        return self.seated_for(self.eyes_for(self.step, self.viewer))

    @property
    def lacks_cards(self) -> bool:
        return self.eyes_for(self.step, self.viewer) != self.viewer

    @property
    def state(self) -> State:
        """Its `events` are the whole history, in a list that changes when the cursor is next read."""
        self._bring_history_here()
        return self.state_for(self.step, self.viewer, events_from=self.step + 1) | {"events": self._history}

    @property
    def news(self) -> list[Event]:
        """The events of this step alone."""
        self._bring_history_here()
        return self._history[self._starts[self.step] :]

    def _bring_history_here(self) -> None:
        """One list is lengthened or cut, so that a step costs the same however late it comes."""
        if self.viewer != self._history_viewer:
            self._history, self._starts, self._history_viewer = [], [], self.viewer
        if len(self._starts) > self.step + 1:
            del self._history[self._starts[self.step + 1] :], self._starts[self.step + 1 :]
        for step in range(len(self._starts), self.step + 1):
            self._starts.append(len(self._history))
            self._history += self.state_for(step, self.viewer, events_from=step)["events"]

    @property
    def place(self) -> str:
        if self.step > self.moves or self.state["view"] is None:
            return "The end"
        return f"Move {self.step} of {self.moves}" if self.step else "The deal"

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), self.last)

    def next_viewer(self) -> None:
        seats = [viewer for viewer in VIEWERS if viewer is None or self.state_for(0, None)["players"][viewer]]
        self.viewer = seats[(seats.index(self.viewer) + 1) % len(seats)]
