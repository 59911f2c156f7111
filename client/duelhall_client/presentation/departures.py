"""How a player left a match or a menu, for the menu that comes after it.

A match is entered and left by many ways, and each prints its own last words. So the front ends report here,
and none of those ways needs to know whether a menu follows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from duelhall_client.presentation import tty


@dataclass(eq=False)
class Departure:
    said: list[str] = field(default_factory=list)
    """What has been printed since the player last typed a line. The next full screen would hide it."""
    said_earlier: list[str] = field(default_factory=list)
    """The same for the earlier matches of a series, the latest match first."""
    last_line: str = ""
    is_interrupted: bool = False
    has_input_ended: bool = False

    @property
    def summary(self) -> str:
        return "\n".join([*self.said, *self.said_earlier]).strip()

    @property
    def ends_the_program(self) -> bool:
        return self.is_interrupted or self.has_input_ended or tty.has_hung_up()


_watched: list[Departure] = []


@contextmanager
def watch_departure() -> Iterator[Departure]:
    _watched.append(departure := Departure())
    try:
        yield departure
    finally:
        _watched.remove(departure)


def note_said(text: str) -> None:
    for departure in _watched:
        departure.said.append(text)


def forget_said() -> None:
    """For a match that is opening. What led up to it, such as starting a server, is old news afterwards."""
    for departure in _watched:
        departure.said.clear()
        departure.said_earlier.clear()


def note_next_match() -> None:
    for departure in _watched:
        departure.said_earlier[:0] = ["", *departure.said]
        departure.said.clear()


def note_read(line: str | None) -> None:
    """None is the end of the input."""
    forget_said()
    for departure in _watched:
        departure.last_line = line or ""
        departure.has_input_ended |= line is None


def note_interrupt() -> None:
    """For Ctrl+C on a full screen, where it is a key and raises nothing."""
    for departure in _watched:
        departure.is_interrupted = True
