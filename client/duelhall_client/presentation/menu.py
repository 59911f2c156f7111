"""A menu, whether it is shown on a screen or in plain lines."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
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
    is_urgent: bool = False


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
    notice: str = ""
    """Lines to show above the menu."""
    choosing: str = ""
    """What Enter does, as in "replays", if the items do not say."""
    asks_for_name: bool = True
    refresh: Callable[[], Future[Mapping[int, MenuItem]]] | None = None
    """Starts to work out what should replace the items, in order. Each key is the index that `Picked` will
    have for its item: the one that it has in `items`, or a higher one if it is new."""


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
