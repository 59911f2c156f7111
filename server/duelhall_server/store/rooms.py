"""Reading and committing rooms."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from duelhall_protocol.seats import SEATS
from duelhall_server.rooms.room import Change, Entry, Room
from duelhall_server.store.format import (
    DamagedRoom,
    count_moves,
    pack_entry,
    pack_room,
    unpack_entry,
    unpack_room,
)
from duelhall_server.store.redis.pipeline import Argument
from duelhall_server.store.redis.pubsub import PubSub
from duelhall_server.store.redis.router import Router, Script, WrongType

LEASE_SECONDS = 20

_COMMIT, _READ, _ATTEND, _NOW = (
    Script.load(__package__, name) for name in ("commit", "read", "attend", "now")
)


class Lifetimes(NamedTuple):
    """How many seconds a room lasts after its last use."""

    unjoined: int
    idle: int
    finished: int

    def of(self, room: Room) -> int:
        return self.finished if room.outcome else self.idle if room.is_full else self.unjoined


@dataclass(slots=True)
class Snapshot:
    """A room as Redis held it at one revision."""

    revision: bytes
    room: Room
    log: tuple[bytes, ...]
    is_tried: bool = field(default=True, compare=False)
    """Whether the game's code is known to work on its position."""
    newest: Entry | None = field(default=None, compare=False, repr=False)
    """The log's last entry, while it is at hand unpacked."""

    def entries(self, start: int = 0) -> list[Entry]:
        if self.newest and start == len(self.log) - 1:
            return [self.newest]
        return [unpack_entry(packed) for packed in self.log[start:]]

    def drop_caches(self) -> None:
        """Everyone has been told, so let go of what can be unpacked again."""
        self.newest = None
        if self.room.position:
            self.room.position.drop_caches()

    def follows(self, earlier: "Snapshot") -> bool:
        """False if Redis has lost something that `earlier` held, as it can after a failover."""
        shared = len(earlier.log)
        same_past = shared == 0 or self.log[shared - 1 : shared] == earlier.log[-1:]
        said, said_before = self.room.chat, earlier.room.chat
        same_chat = (
            not said_before
            or said_before[-1] in said
            or bool(said and said[0].number > said_before[-1].number)
        )
        return same_past and same_chat and self.room.version >= earlier.room.version


class Attendance(NamedTuple):
    """How many connections each seat and the gallery have."""

    first_seat: int = 0
    second_seat: int = 0
    spectators: int = 0


class RoomStore:
    def __init__(self, router: Router, pubsub: PubSub, *, prefix: str, lifetimes: Lifetimes | None) -> None:
        """With no `lifetimes`, rooms never expire."""
        self._pubsub = pubsub
        self._router = router
        self._prefix = prefix
        self._lifetimes = lifetimes

    def _key(self, code: str, part: str) -> str:
        # The braces put all of a room's keys in one Redis Cluster slot.
        return f"{self._prefix}:{{{code}}}:{part}"

    def channel(self, code: str) -> str:
        return self._key(code, "changes")

    def _room_keys(self, code: str) -> list[str]:
        start = self._key(code, "")
        return [f"{start}room", f"{start}log"]

    async def _run(self, script: Script, code: str, *arguments: Argument) -> Any:
        try:
            return await self._router.run(script, self._room_keys(code), *arguments)
        except WrongType:
            raise DamagedRoom(code) from None

    async def read(self, code: str, known: Snapshot | None = None) -> Snapshot | None:
        """Return the room as it is now, fetching only what `known` lacks."""
        log = known.log if known else ()
        kept = max(len(log) - 1, 0)
        reply = await self._run(_READ, code, known.revision if known else b"", kept)
        if len(reply) < 3:
            return known if reply else None
        revision, room, tail = reply
        latest = Snapshot(revision, unpack_room(code, room), (*log[:kept], *tail), is_tried=known is None)
        if known and not latest.follows(known):
            return await self.read(code)
        _check_log(latest, known)
        if latest.is_tried:
            _try_the_game(latest.room)
        return latest

    async def peek(self, code: str) -> Room | None:
        """The room without its log."""
        try:
            packed = await self._router.command("HGET", self._key(code, "room"), "room")
        except WrongType:
            raise DamagedRoom(code) from None
        return None if packed is None else unpack_room(code, packed)

    async def now(self, code: str) -> int:
        """Redis's time in milliseconds, which every process shares."""
        return int(await self._router.run(_NOW, [self._key(code, "room")]))

    async def commit(self, known: Snapshot | None, change: Change) -> Snapshot | None:
        """Store a change to `known`, or a new room. Return None if someone else got there first."""
        room, log = change.room, known.log if known else ()
        if not (known and known.is_tried and known.room.position is room.position):
            _try_the_game(room)
        # Random, because after a failover a counter could come round again with other content.
        revision = secrets.token_bytes(12)
        entry = pack_entry(revision, change.entry) if change.entry else b""
        channel = self.channel(room.code)
        stored = await self._run(
            _COMMIT,
            room.code,
            self._router.publish_command,
            channel,
            int(self._pubsub.is_subscribed(channel)),
            self._pubsub.process,
            known.revision if known else b"",
            len(log),
            revision,
            room.status,
            pack_room(room),
            entry,
            self._lifetimes.of(room) if self._lifetimes else "",
        )
        if stored < 0:
            raise DamagedRoom(room.code)
        return (
            Snapshot(revision, room, (*log, entry) if entry else log, newest=change.entry) if stored else None
        )

    async def delete(self, code: str) -> None:
        await self._router.command("DEL", *self._room_keys(code))

    async def attend(
        self, code: str, here: Attendance, *, lease_seconds: int = LEASE_SECONDS
    ) -> tuple[Attendance, bytes | None]:
        """Say who this process has in the room. Learn who all the processes have, and the room's revision."""
        try:
            revision, *leases = await self._router.run(
                _ATTEND,
                [self._key(code, "presence"), self._key(code, "room")],
                self._router.publish_command,
                self.channel(code),
                self._pubsub.process,
                " ".join(map(str, here)) if any(here) else "",
                lease_seconds,
            )
        except WrongType:
            # A match can do without knowing who is connected elsewhere.
            return here, None
        counts = [map(int, lease.split()) for lease in leases]
        return Attendance(*map(sum, zip(*counts, strict=True))), revision

    async def can_write(self) -> bool:
        return await self._router.can_write(self._prefix)

    async def has_open_rooms(self) -> bool:
        """Whether an invite or a match is still open. It scans, so it suits one person's Redis."""
        for key in await self._router.scan(self._key("*", "room")):
            with suppress(WrongType):
                if await self._router.command("HGET", key, "status") not in (None, b"over"):
                    return True
        return False


def _moves_made(room: Room) -> int:
    return sum(player.answered for player in room.players)


def _check_log(latest: Snapshot, known: Snapshot | None) -> None:
    """The entries that are new must be readable, and hold just the moves that the room has counted."""
    room, moves = latest.room, _moves_made(latest.room)
    entries_before, moves_before = (len(known.log), _moves_made(known.room)) if known else (0, 0)
    lacks_the_deal = room.position is not None and len(latest.log) <= moves
    if lacks_the_deal or moves_before + count_moves(room.code, latest.log[entries_before:]) != moves:
        raise DamagedRoom(room.code)


def _try_the_game(room: Room) -> None:
    """If the game's code fails on a position, let it fail now, before anything is written."""
    if position := room.position:
        for seat in SEATS:
            room.actions(seat)
            position.view(seat)
