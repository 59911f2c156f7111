"""Follows a match through its takebacks."""

from collections.abc import Callable
from typing import Generic, TypeVar

from duelhall_protocol.seats import Seat
from duelhall_server.rooms.entries import Entry, Moved, TookBack

T = TypeVar("T")


class Standing(Generic[T]):
    """A note on each entry that stands, which means that it has not been taken back."""

    def __init__(self, note_on: Callable[[Entry], T]) -> None:
        self.notes: list[T] = []
        self._note_on = note_on
        self._movers: list[Seat | None] = []

    @property
    def last_mover(self) -> Seat | None:
        """None unless the last entry that stands is a move."""
        return self._movers[-1] if self._movers else None

    def add(self, entry: Entry) -> None:
        """A takeback gets no note. It removes those on its seat's last move and on all after that."""
        if isinstance(entry, TookBack):
            while self._movers.pop() != entry.seat:
                pass
            del self.notes[len(self._movers) :]
        else:
            self.notes.append(self._note_on(entry))
            self._movers.append(entry.seat if isinstance(entry, Moved) else None)
