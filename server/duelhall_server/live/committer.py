"""This process's copy of one room, which changes only once Redis has the change."""

import time
from collections.abc import Callable

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_server.meter import Meter
from duelhall_server.rooms.moves import pass_time
from duelhall_server.rooms.room import Change, Command, Room
from duelhall_server.rooms.seating import CodeTaken
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import RoomStore, Snapshot

_MAX_CONFLICTS = 50


class Committer:
    """Its user takes turns: one call at a time.

    `on_news` is given the snapshot before and after, whenever the room may have changed by another hand.
    `on_doubt` is called when a write may have been stored without an answer.
    """

    def __init__(
        self,
        code: str,
        store: RoomStore,
        meter: Meter | None,
        *,
        on_news: Callable[[Snapshot | None, Snapshot | None], None],
        on_doubt: Callable[[], None],
    ) -> None:
        self.snapshot: Snapshot | None = None
        self._code = code
        self._store = store
        self._meter = meter
        self._on_news = on_news
        self._on_doubt = on_doubt

    def existing(self) -> Snapshot:
        if self.snapshot is None:
            raise Refusal(
                ErrorCode.NO_SUCH_ROOM,
                f"There is no room {self._code} on this server. Check the code, or ask for a new invite.",
            )
        return self.snapshot

    async def reload(self) -> None:
        known = self.snapshot
        self.snapshot = await self._store.read(self._code, known)
        self._on_news(known, self.snapshot)

    async def commit(self, command: Command, *, new_room: Room | None = None) -> Snapshot:
        """Apply a command and store the result. `new_room` is the room to start from if there is none."""
        is_fresh = False
        for _ in range(_MAX_CONFLICTS):
            known = self.snapshot
            try:
                room = new_room if new_room and not known else self.existing().room
                if room.clock and not room.outcome:
                    timed = pass_time(room, await self._store.now(self._code))
                    if timed.room.outcome:
                        # The time ran out before the command came, so it meets a match that is over.
                        await self._write(known, timed)
                        await self.reload()
                        continue
                    room = timed.room
                change = command(room)
            except Refusal:
                if is_fresh:
                    raise
                change = None
            # Only a write meets the compare-and-set, so "no" and "nothing to do" need a fresh read.
            if change is None and is_fresh:
                return self.existing()
            if change and (stored := await self._write(known, change)):
                self.snapshot = stored
                return stored
            await self.reload()
            is_fresh = True
        raise StoreUnavailable

    async def _write(self, known: Snapshot | None, change: Change) -> Snapshot | None:
        if change.rematch_room:
            await self._create_rematch_room(change.rematch_room)
        meter = self._meter
        began = time.perf_counter() if meter else 0
        try:
            stored = await self._store.commit(known, change)
        except StoreUnavailable:
            self._on_doubt()
            raise
        if meter:
            meter.count_commit(time.perf_counter() - began, is_conflict=stored is None)
            if stored and change.entry and change.entry.move:
                meter.count_move(change.room.game.id)
        return stored

    async def _create_rematch_room(self, rematch_room: Room) -> None:
        """An earlier attempt, here or in another process, may have made it already."""
        if not await self._store.commit(None, Change(rematch_room)):
            there = await self._store.peek(rematch_room.code)
            if there is None or there.series != rematch_room.series:
                raise CodeTaken
