"""A position in a recorded match, and the viewer whose view of it is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from duelhall_client.boards.scene import Scene
from duelhall_client.presentation.study import Study
from duelhall_protocol.events.takebacks import is_takeback
from duelhall_protocol.frames import Event, Seated, State
from duelhall_protocol.seats import VIEWERS, Viewer


class StateSource(Protocol):
    def __call__(self, step: int, viewer: Viewer, *, events_from: int = 0) -> State:
        """The state at a step, with the events from an earlier step on. Step 0 is the deal."""


def _as_asked(step: int, viewer: Viewer) -> Viewer:
    return viewer


def why_no_replay(state: State) -> str | None:
    if not state["outcome"]:
        return "A match can be replayed once it is over."
    return "This match ended before the deal, so it has no replay." if state["view"] is None else None


class _Numbering(NamedTuple):
    """Moves are numbered as the players saw them: after a takeback, a number is used again."""

    made: Sequence[int]
    """For each step, how many moves stood after it."""
    standing: Sequence[int]
    """The step of the deal, and of each move that was never taken back."""


@dataclass
class ReplayCursor:
    seated_for: Callable[[Viewer], Seated]
    state_for: StateSource
    last: int
    moves: int
    """How many steps are moves or takebacks."""
    step: int = 0
    viewer: Viewer = None
    shown_as: Callable[[int, Viewer], Viewer] = _as_asked
    """Whose view `state_for` gives at a step. It is a spectator's where a sealed hand was never shown."""
    takebacks: Sequence[int] = ()
    """The steps that are takebacks."""
    study: Study | None = None
    _history: list[Event] = field(default_factory=list, init=False)
    _history_viewer: Viewer = field(default=None, init=False)
    _starts: list[int] = field(default_factory=list, init=False)
    """Where each step's events start in `_history`."""

    @property
    def seated(self) -> Seated:
        return self.seated_for(self.shown_as(self.step, self.viewer))

    @property
    def lacks_cards(self) -> bool:
        return self.shown_as(self.step, self.viewer) != self.viewer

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

    def scene(self) -> Scene[Any, Any]:
        state = self.state
        return Scene.of(self.seated, state, state["events"], None)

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
        made, standing = self._numbering
        number = made[self.step]
        if self.step in self.takebacks:
            return f"Takeback to move {number}" if number else "Takeback to the deal"
        if number >= len(standing) or standing[number] != self.step:
            return f"Move {number}, later taken back"
        return f"Move {number} of {len(standing) - 1}" if number else "The deal"

    @cached_property
    def _numbering(self) -> _Numbering:
        if not self.takebacks:
            return _Numbering(range(self.moves + 1), range(self.moves + 1))
        made, standing, takebacks = [0], [0], set(self.takebacks)
        for step in range(1, self.moves + 1):
            if step in takebacks:
                news: list[Any] = self.state_for(step, None, events_from=step)["events"]
                del standing[len(standing) - sum(event["moves"] for event in news if is_takeback(event)) :]
            else:
                standing.append(step)
            made.append(len(standing) - 1)
        return _Numbering(made, standing)

    def go_to_move(self, number: int) -> None:
        """The move of that number which was not taken back."""
        standing = self._numbering.standing
        self.go_to(standing[number] if number < len(standing) else self.last)

    def go_to(self, step: int) -> None:
        self.step = min(max(step, 0), self.last)

    def next_viewer(self) -> None:
        seats = [viewer for viewer in VIEWERS if viewer is None or self.state_for(0, None)["players"][viewer]]
        self.viewer = seats[(seats.index(self.viewer) + 1) % len(seats)]
