"""A position in a recorded match, and the viewer whose view of it is shown."""

from collections.abc import Callable
from dataclasses import dataclass

from duelhall_protocol.frames import Event, Seated, State
from duelhall_protocol.seats import VIEWERS, Viewer


@dataclass
class ReplayCursor:
    seated_for: Callable[[Viewer], Seated]
    state_for: Callable[[int, Viewer], State]
    """The state at a step, with all the events up to it. Step 0 is the deal."""
    last: int
    moves: int
    step: int = 0
    viewer: Viewer = None

    @property
    def seated(self) -> Seated:
        return self.seated_for(self.viewer)

    @property
    def state(self) -> State:
        return self.state_for(self.step, self.viewer)

    @property
    def news(self) -> list[Event]:
        """The events of this step alone."""
        earlier = self.state_for(self.step - 1, self.viewer)["events"] if self.step else []
        return self.state["events"][len(earlier) :]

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
