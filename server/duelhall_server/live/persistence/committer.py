"""This process's copy of one room, which changes only once Redis has the change."""

import time

from msgspec import Struct, structs

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import Seat
from duelhall_server.live.persistence.repository import RoomRepository, apply_published
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.meter import Meter
from duelhall_server.rooms.changes import Change, Command
from duelhall_server.rooms.entries import is_move
from duelhall_server.rooms.moves import time_out
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import CodeTaken
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import unpack_published

_MAX_CONFLICTS = 50
_MAX_UNAPPLIED_COMMITS = 64


class News(Struct, frozen=True):
    """What the room's connections should be told. It includes whatever other processes did meanwhile."""

    snapshot: Snapshot | None
    """None if there is no such room."""
    is_history_lost: bool = False
    """Redis has lost the room, or something that this copy had. A command was then not carried out."""
    error: Exception | None = None
    """Why a command was not carried out. After `StoreUnavailable`, it is not known whether it was."""


def no_such_room(code: str) -> Refusal:
    return Refusal(
        ErrorCode.NO_SUCH_ROOM,
        f"There is no room {code} on this server. Check the code, or ask for a new invite.",
    )


class Committer:
    """Its coroutines must be called one at a time. It tells nobody anything: each of them returns `News`."""

    def __init__(self, code: str, repository: RoomRepository, meter: Meter | None) -> None:
        self.snapshot: Snapshot | None = None
        self.read_at = 0
        """Redis's time when the room was last read, in milliseconds."""
        self._code = code
        self._repository = repository
        self._meter = meter
        self._received: list[bytes] = []
        self._needs_reload = False

    def receive(self, message: bytes) -> None:
        """Keep a commit that another process has published, for the next `catch_up` or `commit`.

        An empty message only says that the room must be read.
        """
        if message and len(self._received) < _MAX_UNAPPLIED_COMMITS:
            self._received.append(message)
        else:
            self._needs_reload = True

    async def catch_up(self, stored_revision: bytes | None = None) -> News:
        """Apply the published commits, and read the room if that does not bring this copy up to date."""
        self._apply_received()
        snapshot = self.snapshot
        if snapshot is None or self._needs_reload or stored_revision not in (None, snapshot.revision_id):
            return await self.reload()
        return News(snapshot)

    async def reload(self) -> News:
        # The read will include every commit that has been published so far.
        self._received, self._needs_reload = [], False
        known = self.snapshot
        try:
            latest, self.read_at = await self._repository.load(self._code, known) or (None, 0)
        except BaseException:
            self._needs_reload = True
            raise
        self.snapshot = latest
        return News(latest, is_history_lost=known is not None and not (latest and latest.extends(known)))

    async def commit(self, command: Command, new_room: Change | None = None) -> News:
        """Run a command on the room and store the result. `new_room` opens the room if there is none."""
        try:
            return await self._commit(command, new_room)
        except Exception as error:
            return News(self.snapshot, error=error)

    async def _commit(self, command: Command, new_room: Change | None) -> News:
        self._apply_received()
        was_just_read = False
        for _ in range(_MAX_CONFLICTS):
            opening = self.snapshot or new_room
            room = opening.room if opening else None
            if room and (clock := room.days_clock):
                uptime = await self._repository.uptime.read()
                room = structs.replace(room, clock=clock.at_uptime(uptime, running=room.running))
            # This copy may be stale. A write would find that out, but a refusal or a command with nothing
            # to do writes nothing, so those count only on a room that has just been read.
            try:
                change = self._run(command, room, new_room)
            except Refusal:
                if was_just_read:
                    raise
                change = None
            if change is None and was_just_read:
                return News(self.snapshot)
            if change and await self._write(change, self.snapshot.room.running if self.snapshot else []):
                return News(self.snapshot)
            # The commit that won a conflict has usually been published by now, which saves the read.
            if change and self._apply_received():
                was_just_read = False
                continue
            if (news := await self.reload()).is_history_lost:
                return news
            was_just_read = await self._enforce_deadline()
        raise StoreUnavailable

    def _run(self, command: Command, room: Room | None, new_room: Change | None) -> Change | None:
        if room is None:
            raise no_such_room(self._code)
        change = command(room)
        return new_room.then(change) if change and new_room and not self.snapshot else change

    async def _enforce_deadline(self) -> bool:
        """Commit a timeout if one was due at the last read. Returns False if that met a conflict."""
        timeout = time_out(self.snapshot.room, self.read_at) if self.snapshot else None
        # A timeout has charged the clock already.
        return timeout is None or await self._write(timeout, seats_to_charge=[])

    async def _write(self, change: Change, seats_to_charge: list[Seat]) -> bool:
        if change.rematch:
            await self._open_rematch(change.rematch)
        meter = self._meter
        began = time.perf_counter() if meter else 0
        try:
            saved = await self._repository.save(self.snapshot, change, seats_to_charge=seats_to_charge)
        except StoreUnavailable:
            self._needs_reload = True
            raise
        if meter:
            meter.count_commit(time.perf_counter() - began, is_conflict=saved is None)
            if saved and any(map(is_move, change.entries)):
                meter.count_move(change.room.game.id)
        self.snapshot = saved or self.snapshot
        return saved is not None

    async def _open_rematch(self, rematch: Change) -> None:
        """An earlier attempt, here or in another process, may have opened it already."""
        if not await self._repository.save(None, rematch, seats_to_charge=[]):
            existing = await self._repository.summary(rematch.room.code)
            if existing is None or existing.series != rematch.room.series:
                raise CodeTaken

    def _apply_received(self) -> bool:
        """Returns whether any could be applied. One that cannot leaves the room to be read."""
        if not self._received:
            return False
        before, messages, self._received = self.snapshot, self._received, []
        for message in messages:
            try:
                parent, revision = unpack_published(self._code, message)
                if self.snapshot and parent == self.snapshot.revision_id:
                    self.snapshot = apply_published(self.snapshot, revision)
                elif not (self.snapshot and revision.id == self.snapshot.revision_id):
                    self._needs_reload = True
            except Exception:
                # If the fault is in the room itself, reading it will raise it again.
                self._needs_reload = True
        return self.snapshot is not before
