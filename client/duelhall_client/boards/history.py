"""The events that a board may go by."""

from collections.abc import Iterator, Sequence
from typing import Any

from duelhall_protocol.events.takebacks import is_takeback, standing_events
from duelhall_protocol.frames import Event


class StandingEvents(Sequence[Event]):
    """A history without the moves that were taken back.

    `reversed` reads only as far as it is asked to, so that a long match is no slower to draw.
    """

    def __init__(self, history: Sequence[Event], *, is_public: bool = False) -> None:
        """A takeback counts private events too, so `is_public` leaves them out only after it is applied."""
        self._history = history
        self._is_public = is_public

    def __reversed__(self) -> Iterator[Event]:
        undone = 0
        for event in reversed(self._history):
            facts: Any = event
            if is_takeback(event):
                undone += facts["events"]
            elif undone > 0:
                undone -= 1
            elif self._is_shown(event):
                yield event

    def __iter__(self) -> Iterator[Event]:
        return filter(self._is_shown, standing_events(self._history))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __repr__(self) -> str:
        return f"StandingEvents({list(self)})"

    def _is_shown(self, event: Event) -> bool:
        return not (self._is_public and event.get("private"))
