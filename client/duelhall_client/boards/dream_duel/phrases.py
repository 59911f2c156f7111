"""The names and short phrases that the board, the reference and the plain client share."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, cast

from duelhall_client.boards.scene import Scene
from duelhall_protocol.views.dream_duel import Catalogue, Clash, Place, View

DreamScene: TypeAlias = Scene[View, Catalogue]

FICTIONAL = "The places and their ratings are fictional."
FIRST_EDITION = "1"
_EDITIONS = {FIRST_EDITION: "First edition", "2": "Second edition"}
_FIRST_HAND_SIZE = 5


def hand_size(catalogue: Catalogue) -> int:
    return catalogue.get("hand_size", _FIRST_HAND_SIZE)


def edition_note(catalogue: Catalogue) -> str:
    edition = catalogue.get("edition", FIRST_EDITION)
    return f"{_EDITIONS.get(edition, f'Edition {edition}')}. {FICTIONAL}"


def beaten_by(catalogue: Catalogue, terrain: str) -> str:
    return next(name for name, facts in catalogue["terrains"].items() if facts["beats"] == terrain)


def face_of(catalogue: Catalogue, place: Place) -> str:
    """A card's terrain, ratings and power."""
    ratings = ", ".join(f"{rating.title()} {value}" for rating, value in place["ratings"].items())
    power = place["power"]
    words = f"{power.title()}: {catalogue['powers'][power]['text']}" if power else "No power."
    return f"{place['terrain'].title()}. {ratings}. {words}"


def clashes_of(scene: DreamScene) -> list[Clash]:
    events = cast(Sequence[Mapping[str, Any]], scene.history)
    return [event["clash"] for event in events if event.get("kind") == "clash"]
