"""The replay of a match that is still open on the screen."""

import asyncio
from pathlib import Path

from duelhall_client.library import DuelhallError
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation.context import RunAudit
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_protocol.records import parse_record

_FETCH_SECONDS = 10


async def load_replay(room: RoomClient, home: Path, audit: RunAudit | None = None) -> ReplayCursor:
    """From the record that the audit has saved, so that it needs no server. A spectator has to ask."""
    from duelhall_client.cli.saves.records import cursor_of, cursor_of_file

    if audit and (saved := (await audit()).record):
        return await asyncio.to_thread(cursor_of_file, home, saved)
    try:
        async with asyncio.timeout(_FETCH_SECONDS):
            record = await room.record()
    except TimeoutError:
        raise DuelhallError("The server did not hand over the record.") from None
    return await asyncio.to_thread(lambda: cursor_of(home, parse_record(record)))
