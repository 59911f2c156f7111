"""A menu, whether it is shown on a screen or in plain lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MenuItem:
    label: str
    detail: str
    word: str = ""
    """What may be typed in place of its number."""
    deletion: str = ""
    """The question to ask before deleting it, if it can be deleted."""


@dataclass(frozen=True)
class Deletion:
    """The player has confirmed that the item at this index is to go."""

    item: int
