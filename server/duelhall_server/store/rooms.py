"""Reads rooms, commits to them, and decodes the commits that other processes publish."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import msgpack
from msgspec import Struct

from duelhall_protocol.codecs import pack
from duelhall_protocol.requests import DAY_SECONDS, MOST_DAYS
from duelhall_server.store.errors import DamagedRoom, ReportingDamage
from duelhall_server.store.fields import RoomFields, migrate_fields, pack_fields, unpack_fields
from duelhall_server.store.format import Entry
from duelhall_server.store.keys import Keys
from duelhall_server.store.log import pack_without_time
from duelhall_server.store.redis.link import Argument
from duelhall_server.store.redis.pubsub import PubSub
from duelhall_server.store.redis.router import Router, Script, WrongType
from duelhall_server.store.uptime import Uptime

_COMMIT, _READ, _READ_HEAD = (Script.load(__package__, name) for name in ("commit", "read", "read_head"))


class Lifetimes(NamedTuple):
    """How many seconds a room at each stage lasts after its last commit."""

    unjoined: int
    idle: int
    finished: int

    @property
    def longest(self) -> int:
        """A clock of days can add to any of them."""
        return max(self) + MOST_DAYS * DAY_SECONDS


class Revision(Struct, frozen=True):
    """What one commit left. From a read it has all the room's fields, and otherwise those that were set."""

    id: bytes
    time: int
    """Redis's time at the commit, in milliseconds."""
    fields: RoomFields
    log_items: Sequence[bytes]
    is_migrated: bool = False
    """Redis holds it in an earlier format, so the next commit must write every field."""


class Reading(NamedTuple):
    now: int
    revision: Revision | None
    """None if the room is still at the revision that the reader knows."""


class RoomStore:
    def __init__(self, router: Router, pubsub: PubSub, keys: Keys, lifetimes: Lifetimes | None) -> None:
        """With no `lifetimes`, rooms never expire."""
        self._router = router
        self._pubsub = pubsub
        self._sender = pubsub.sender.decode()
        self._keys = keys
        self.lifetimes = lifetimes
        self.uptime = Uptime(router, keys, lifetimes.longest if lifetimes else None)
        # The system seeds it. A revision must be unique but need not be secret, so it costs no system call.
        self._random = Random()

    async def read(self, code: str, *, known: bytes = b"", first_item: int = 0) -> Reading | None:
        """None if there is no such room. `known` is the id of a revision that need not be fetched."""
        return await self._read(_READ, code, known, first_item)

    async def read_head(self, code: str) -> Reading | None:
        """Just the head and the checkpoint, so it costs the same however long the match or its chat."""
        return await self._read(_READ_HEAD, code)

    async def commit(
        self,
        code: str,
        parent: bytes,
        fields: RoomFields,
        entries: Iterable[Entry],
        lifetime: int | None,
        *,
        overdue: range,
        is_replayable: bool,
    ) -> Revision | None:
        """Write on top of the revision `parent`, which is empty for a new room.

        Nothing is written, and None is returned, if the room has moved on or Redis's time is in `overdue`.
        `is_replayable` says that a process which holds the parent needs only the entries, not the checkpoint.
        """
        # Not a counter, which after a failover could reach the same number with other content.
        revision = self._random.randbytes(12)
        items = [pack_without_time(revision, entry) for entry in entries]
        channel = self._keys.channel(code)
        settings = (
            self._router.publish_command,
            channel,
            int(self._pubsub.is_subscribed(channel)),
            self._sender,
            bool(is_replayable),
            fields.head.log_length - len(items),
            # As text, since Lua would turn a number back into text in a form that Redis may not take.
            str(lifetime or ""),
            overdue.start,
            overdue.stop,
            len(items),
        )
        # Without the list's header, its first byte, Lua reads them as separate values and builds no table.
        arguments = parent, revision, pack(settings)[1:], *items, *pack_fields(fields)
        try:
            time = await self._router.run(_COMMIT, self._keys_of(code), *arguments)
        except WrongType:
            raise DamagedRoom(code) from None
        if time < 0:
            raise DamagedRoom(code)
        return Revision(revision, time, fields, [item + pack(time) for item in items]) if time else None

    async def delete(self, code: str) -> None:
        await self._router.command("DEL", *self._keys_of(code))

    async def can_write(self) -> bool:
        return await self._router.can_write(self._keys.prefix)

    async def has_open_rooms(self) -> bool:
        """Whether an invite or a match is still open. It scans every key, so it is for a private Redis."""
        for key in await self._router.scan(self._keys.room("*")):
            with suppress(WrongType):
                if await self._router.command("HGET", key, "status") not in (None, b"over"):
                    return True
        return False

    def _keys_of(self, code: str) -> tuple[str, str]:
        return self._keys.room(code), self._keys.log(code)

    async def _read(self, script: Script, code: str, *arguments: Argument) -> Reading | None:
        try:
            return _reading(code, await self._router.run(script, self._keys_of(code), *arguments))
        except WrongType:
            raise DamagedRoom(code) from None


def unpack_published(code: str, message: bytes) -> tuple[bytes, Revision]:
    """The id of a published commit's parent, and all that the commit wrote but a checkpoint."""
    with ReportingDamage(code):
        # Lua has one type for text and bytes, and packs both as text.
        parent, packed, items = msgpack.unpackb(message, raw=True)
        fields, time = unpack_fields(code, packed)
        return parent, Revision(packed[b"revision"], time, fields, items)


def _reading(code: str, reply: list[Any]) -> Reading | None:
    if len(reply) < 2:
        return Reading(reply[0], None) if reply else None
    now, flat_fields, log_length, items = reply
    stored = dict(zip(flat_fields[::2], flat_fields[1::2], strict=True))
    packed = migrate_fields(code, stored, log_length)
    fields, time = unpack_fields(code, packed)
    if not stored.get(b"revision") or fields.head.log_length != log_length:
        raise DamagedRoom(code)
    return Reading(now, Revision(stored[b"revision"], time, fields, items, is_migrated=packed is not stored))
