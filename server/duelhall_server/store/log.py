"""Packs and unpacks the items of a room's log."""

import msgpack
import msgspec

from duelhall_protocol.codecs import pack
from duelhall_server.store.errors import DamagedRoom, NewerRoom, ReportingDamage
from duelhall_server.store.format import PRACTICE_FORMAT, ROOM_FORMAT, Entry, Hinted, LogItem, Started
from duelhall_server.store.migrations import MIGRATIONS

_decode = msgspec.msgpack.Decoder(LogItem).decode


def pack_without_time(revision: bytes, entry: Entry) -> bytes:
    """An item that lacks its last value, the time. The commit script appends that, as only it knows it."""
    version = PRACTICE_FORMAT if isinstance(entry, (Started, Hinted)) else ROOM_FORMAT
    # A time of None is packed as one byte.
    return pack(LogItem(version, revision, entry, None))[:-1]


def unpack_item(code: str, packed: bytes) -> LogItem:
    try:
        item = _decode(packed)
    except (msgspec.DecodeError, ValueError):
        item = None
    if item is None or item.format not in (ROOM_FORMAT, PRACTICE_FORMAT):
        item = _migrate(code, packed)
    if not all(isinstance(event.get("text"), str) for _, event in getattr(item.entry, "announcements", ())):
        raise DamagedRoom(code)
    return item


def _migrate(code: str, packed: bytes) -> LogItem:
    with ReportingDamage(code):
        item = msgpack.unpackb(packed)
        # Format 1 did not name itself, and began with the revision.
        version = 1 if isinstance(item[0], bytes) else item[0]
        if version > PRACTICE_FORMAT:
            raise NewerRoom(code)
        for step in range(version, ROOM_FORMAT):
            item = MIGRATIONS[step].log_item(item)
        return _decode(pack(item))
