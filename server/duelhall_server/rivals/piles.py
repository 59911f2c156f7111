"""Varies a shuffled pile from one guessed deal to the next, so that even a few turn up different cards."""

from typing import TypeVar

T = TypeVar("T")


def rotated(pile: list[T], places: int) -> list[T]:
    """A copy, with so many moved from the top to the bottom."""
    places %= len(pile) or 1
    return pile[places:] + pile[:places]
