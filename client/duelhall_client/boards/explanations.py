"""What a game supplies to explain itself. It is plain data, so that both front ends show the same."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style

from duelhall_client.boards.inks import PLAIN

UNSEEN = "unseen"
"""The mark of a card that has not shown up. It is drawn faint, so that the others stand out."""


class Entry(NamedTuple):
    """A symbol and its meaning, or a card and what it does."""

    term: str
    text: str
    mark: str = ""
    """Where the viewer has seen it in this match."""
    ink: Style = PLAIN
    """The term's style on the board."""


class Section(NamedTuple):
    title: str
    entries: Sequence[Entry]
    note: str = ""


class Tip(NamedTuple):
    """It teaches one kind of decision. On the full screen, it must fit in two lines of 78 cells."""

    kind: str
    """The name under which it is remembered as seen."""
    text: str
    keys: str = ""
    """How to make the move on the full screen. Plain text leaves this out."""

    @property
    def on_screen(self) -> str:
        return f"{self.in_plain_text} {self.keys}".rstrip()

    @property
    def in_plain_text(self) -> str:
        return f"Tip: {self.text}"


class OptionWords(NamedTuple):
    """One value of one of a game's options."""

    label: str
    """A phrase for a list of terms, such as `preset wonders`."""
    meaning: str = ""
    """A sentence for someone who is choosing."""
