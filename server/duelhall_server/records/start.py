"""The start position of a practice match's record, which comes from a file and so may be anything."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from duelhall_protocol.codecs import pack
from duelhall_protocol.records import BadRecord, StartPosition, checksum_of
from duelhall_protocol.seats import VIEWERS
from duelhall_server.games import Announcement, Game
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.entries import Started


def entry_of(start: StartPosition) -> Started:
    if checksum_of(start.state, start.history) != start.checksum:
        raise damaged_start("it does not match its checksum")
    return Started(pack(start.state), [Announcement(audience, event) for audience, event in start.history])


def check_views(game: Game[Any], steps: Iterable[Change]) -> None:
    """If the game fails on a position, let it fail now, and not while a board is being drawn."""
    views: TypeAdapter[Any] = TypeAdapter(game.view_type)
    for step in steps:
        assert step.room.position
        for viewer in VIEWERS:
            views.validate_python(step.room.position.view(viewer))


def damaged_start(cause: str) -> BadRecord:
    return BadRecord(f"The record's start position is damaged: {cause}.")
