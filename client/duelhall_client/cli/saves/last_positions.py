"""Keeps a guest's last position in a file beside the seat, for when the host is offline.

The file is only ever shown: no move, reveal or post rests on it. So it is not synced, and one that is damaged
or cannot be written counts as none. Its first line has the format and the checksum of the second.
"""

import asyncio
import json
import time
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter

from duelhall_client.library import Session
from duelhall_client.library.files import owner_only
from duelhall_client.library.last_position import LastPosition, only_to_look_at
from duelhall_client.library.saved_seats import SavedSeat
from duelhall_client.presentation.protection import is_without_its_secret
from duelhall_protocol.codecs import JSON

POSITION_FORMAT = 1
# A long history is slow to write, so each write is followed by a pause of this many times its length.
_PAUSE_FACTOR = 50


def _path(seat: SavedSeat) -> Path:
    return seat.path.with_suffix(".position")


def read_last_position(seat: SavedSeat) -> LastPosition | None:
    ticket = seat.ticket
    # A sealed seat's cards go wherever its journal goes.
    if ticket.progress.status != "playing" or (ticket.is_sealed and not seat.sealed_journal.exists()):
        return None
    with suppress(OSError, ValueError, RecursionError):
        header, _, body = _path(seat).read_bytes().partition(b"\n")
        if json.loads(header) == _header(body):
            last = TypeAdapter(LastPosition).validate_json(body)
            if (last.seated["room"], last.seated["seat"]) == (ticket.room, ticket.seat):
                return last
    return None


def _header(body: bytes) -> dict[str, int]:
    return {"format": POSITION_FORMAT, "crc32": zlib.crc32(body.rstrip())}


class PositionKeeper:
    """A session's `on_state`. Call `close` while the seat's lock is still held."""

    def __init__(self, seat: SavedSeat) -> None:
        self._path = _path(seat)
        self._session: Session | None = None
        self._seen_at = datetime.now(UTC)
        self._not_before = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def __call__(self, session: Session) -> None:
        self._session, self._seen_at = session, datetime.now(UTC)
        if (pause := self._not_before - time.monotonic()) <= 0 or session.state["status"] != "playing":
            self._write()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(pause, self._write)

    def close(self) -> None:
        if self._session and not self._session.trouble:
            self._seen_at = datetime.now(UTC)
        self._write()

    def _write(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if (session := self._session) is None:
            return
        state, began = session.state, time.monotonic()
        # The draft's name begins like the seat's, so one that a crash leaves is deleted with the seat.
        draft = self._path.with_suffix(".position-draft")
        if state["status"] == "playing" and state["view"] is not None and not is_without_its_secret(session):
            last = LastPosition(
                session.seated, only_to_look_at(state, session.history), list(session.chat), self._seen_at
            )
            with suppress(OSError, ValueError):
                body = JSON.encode(last._asdict())
                with open(draft, "wb", opener=owner_only) as file:
                    file.write(b"%s\n%s\n" % (JSON.encode(_header(body)), body))
                draft.replace(self._path)
                self._not_before = began + (time.monotonic() - began) * _PAUSE_FACTOR
                return
        # An older position must not pass for the last.
        for path in (draft, self._path):
            with suppress(OSError):
                path.unlink()
