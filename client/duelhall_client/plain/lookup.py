"""`key` and `cards`, in a match or a replay."""

from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.plain.terminal import say
from duelhall_client.presentation.reference import as_lines, key_of, reference_of
from duelhall_protocol.frames import Seated

LOOKUP_WORDS = ("key", "cards")


def look_up(what: str, typed: str, seated: Seated, scene: Scene[Any, Any] | None) -> None:
    """`what` is one of `LOOKUP_WORDS`, and `typed` is what followed it."""
    game, catalogue = seated["game"], seated["catalogue"]
    sections = key_of(game, catalogue) if what == "key" else reference_of(game, catalogue, scene)
    say("\n".join(as_lines(sections, typed)))
