"""A menu, whether it is shown on a screen or in plain lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_links import SeatLink


@dataclass(frozen=True)
class MenuItem:
    label: str
    detail: str
    word: str = ""
    """What may be typed in place of its number."""
    deletion: str = ""
    """The question to ask before deleting it, if it can be deleted."""


@dataclass(frozen=True)
class Menu:
    heading: str
    items: Sequence[MenuItem]
    first: int = 0
    """The index of the item that is highlighted at the start."""
    can_join: bool = False
    """An invite may be typed in place of a choice."""
    problem: str = ""
    """An error to show with the menu."""


@dataclass(frozen=True)
class Deletion:
    """The player has confirmed that the item at this index is to go."""

    item: int


@dataclass(frozen=True)
class Renaming:
    """The player has given a new name, and has yet to choose."""

    name: str


@dataclass(frozen=True)
class Picked:
    name: str
    choice: int | Invite | SeatLink | Deletion | Renaming | None
    """The index of a menu item, the link that was typed, or an item to delete. None is for leaving."""
