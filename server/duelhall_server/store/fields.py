"""Packs and unpacks the fields of a room's hash."""

from collections.abc import Sequence

import msgpack
from msgspec import Struct
from msgspec.msgpack import Decoder

from duelhall_protocol.codecs import pack
from duelhall_server.store.errors import NewerRoom, ReportingDamage
from duelhall_server.store.format import PRACTICE_FORMAT, ROOM_FORMAT, ChatLine, Checkpoint, Head, Holders
from duelhall_server.store.migrations import MIGRATIONS, Fields

CHAT_FIELDS = 50
"""A line of chat takes the field of the line that came this many before it, so the chat never grows."""

_CHAT_PREFIX = b"chat:"
_decode_checkpoint = Decoder(Checkpoint).decode
_decode_head = Decoder(Head).decode
_decode_time = Decoder(int).decode
_decode_holders = Decoder(Holders).decode
_decode_chat_line = Decoder(ChatLine).decode


class RoomFields(Struct, frozen=True):
    """All of a room's hash, or the part of it that one commit writes."""

    head: Head
    checkpoint: Checkpoint | None = None
    holders: Holders | None = None
    chat: Sequence[ChatLine] = ()
    """The oldest first."""


def pack_fields(fields: RoomFields) -> list[bytes]:
    """Names and values in turn, as HSET takes them."""
    packed = [b"head", pack(fields.head)]
    if checkpoint := fields.checkpoint:
        status = b"over" if checkpoint.outcome else b"waiting" if checkpoint.state is None else b"playing"
        # Every format keeps `format` in the field `room`, which is where older releases look for it.
        packed += [b"room", pack(checkpoint), b"status", status]
    if fields.holders:
        packed += [b"holders", pack(fields.holders)]
    for line in fields.chat:
        packed += [b"%s%d" % (_CHAT_PREFIX, line.number % CHAT_FIELDS), pack(line)]
    return packed


def unpack_fields(code: str, packed: Fields) -> tuple[RoomFields, int]:
    """Also returns the time of the commit that wrote the head."""
    with ReportingDamage(code):
        chat = [_decode_chat_line(value) for name, value in packed.items() if name.startswith(_CHAT_PREFIX)]
        fields = RoomFields(
            _decode_head(packed[b"head"]),
            _decode_checkpoint(packed[b"room"]) if b"room" in packed else None,
            _decode_holders(packed[b"holders"]) if b"holders" in packed else None,
            sorted(chat, key=lambda line: line.number),
        )
        return fields, _decode_time(packed[b"time"])


def migrate_fields(code: str, packed: Fields, log_length: int) -> Fields:
    """Returns `packed` itself if it is in a format that is still written."""
    with ReportingDamage(code):
        version = msgpack.unpackb(packed[b"room"])["format"]
        if version > PRACTICE_FORMAT:
            raise NewerRoom(code)
        for step in range(version, ROOM_FORMAT):
            packed = MIGRATIONS[step].fields(packed, log_length)
    return packed
