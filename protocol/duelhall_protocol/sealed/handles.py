"""A handle names one place in a pile of face-down cards, as in `deck-0#7`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from duelhall_protocol.frames import Event

PILE = re.compile("[a-z0-9-]{1,40}")
HANDLE = re.compile(f"{PILE.pattern}#(?:0|[1-9][0-9]{{0,5}})")


def handle_of(pile: str, place: int) -> str:
    return f"{pile}#{place}"


def is_handle(card: str) -> bool:
    """True for a card of a sealed match whose face is not known. No card's own id may have a `#`."""
    return "#" in card


def pile_of(handle: str) -> str:
    return handle.partition("#")[0]


def with_faces(value: Any, faces: Mapping[str, str]) -> Any:
    """A copy of a state or a view, with each of these handles replaced by its card."""
    if isinstance(value, str):
        return faces.get(value, value)
    if isinstance(value, dict):
        return {faces.get(key, key): with_faces(item, faces) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [with_faces(item, faces) for item in value]
    return value


def with_names(text: str, names: Mapping[str, str]) -> str:
    """The text, with each of these handles replaced by its card's name."""
    return HANDLE.sub(lambda handle: names.get(handle[0], handle[0]), text) if "#" in text else text


def with_own_cards(
    events: Iterable[Event], faces: Mapping[str, str], names: Mapping[str, str]
) -> list[Event]:
    """A seat's events with its cards in them. Only a private event can have a handle."""
    return [
        with_faces(event, faces) | {"text": with_names(event["text"], names)}
        if event.get("private")
        else event
        for event in events
    ]
