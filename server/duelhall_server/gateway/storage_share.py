"""Refuses what would make Redis grow, once the address has its share or Redis is nearly full.

Space is reserved ahead, a step at a time, so the moves of an ordinary match never come here.
"""

from contextlib import suppress

from duelhall_server.gateway.limits import Limit, LimitReached, Limits
from duelhall_server.live.persistence.footprint import lifetime_of
from duelhall_server.live.room import LiveRoom
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import Lifetimes
from duelhall_server.store.usage import UsageStore

STEP_BYTES = 1 << 16
"""A room counts as at least this much until its match is over. That holds an ordinary match."""


class StorageShare:
    """What one connection has reserved for its room. `check_*` and `reserve_*` raise `LimitReached`."""

    __slots__ = ("_address", "_has_sat", "_limits", "_reserved", "_usage")

    def __init__(self, address: str, usage: UsageStore, limits: Limits) -> None:
        self._address = address
        self._usage = usage
        self._limits = limits
        self._reserved = 0
        self._has_sat = False

    async def reserve_for_room(self, code: str, size: int = 0) -> None:
        """`size` is what the room holds before its first move, if that may be much."""
        consequence = "it opens no new room"
        await self._check_redis(code, consequence)
        await self._reserve(code, size + STEP_BYTES, self._limits.settings.keep_unjoined, consequence)

    async def check_space_for_guest(self) -> None:
        """Nothing is reserved, since the code may be wrong. The room is counted when the guest leaves."""
        limit = self._limits.settings.stored_bytes_per_address
        # In a cluster the count may be on another primary, whose failure must not keep a player from a seat.
        with suppress(StoreUnavailable):
            if self._limits.has_rates and not await self._usage.would_fit(
                self._address, STEP_BYTES, limit=limit
            ):
                raise _over_share("it gives you no new seat")

    async def reserve_for_chat(self, room: LiveRoom) -> None:
        await self._grow(room, "it takes no chat")

    async def reserve_for_long_match(self, room: LiveRoom) -> None:
        await self._grow(room, "a match as long as this one can only be resigned or drawn")

    def has_space(self, room: LiveRoom) -> bool:
        return room.stored_bytes < self._reserved

    def enter(self, *, is_seated: bool) -> None:
        self._has_sat |= is_seated

    async def leave(self, live_room: LiveRoom) -> None:
        """Count the room as it now is, until it will expire. Watching counts for nothing."""
        has_sat, self._has_sat, self._reserved = self._has_sat, False, 0
        if has_sat and self._limits.has_rates and (room := live_room.room):
            size = live_room.stored_bytes if room.outcome else max(live_room.stored_bytes, STEP_BYTES)
            settings = self._limits.settings
            lifetimes = Lifetimes(settings.keep_unjoined, settings.keep_idle, settings.keep_finished)
            seconds = lifetime_of(room, lifetimes)
            with suppress(StoreUnavailable):
                await self._usage.settle(self._address, room.code, size, seconds=seconds)

    async def _grow(self, room: LiveRoom, consequence: str) -> None:
        await self._check_redis(room.code, consequence)
        if not self.has_space(room):
            wanted = (room.stored_bytes // STEP_BYTES + 1) * STEP_BYTES
            await self._reserve(room.code, wanted, self._limits.settings.keep_idle, consequence)
            self._reserved = wanted

    async def _check_redis(self, code: str, consequence: str) -> None:
        if await self._usage.is_nearly_full(code, percent=self._limits.settings.max_redis_percent):
            message = f"The server's storage is nearly full, so for now {consequence}. Try again later."
            raise LimitReached(Limit.REDIS_PERCENT, message)

    async def _reserve(self, code: str, size: int, seconds: int, consequence: str) -> None:
        limit = self._limits.settings.stored_bytes_per_address
        if self._limits.has_rates and not await self._usage.reserve(
            self._address, code, size, seconds=seconds, limit=limit
        ):
            raise _over_share(consequence)


def _over_share(consequence: str) -> LimitReached:
    return LimitReached(
        Limit.STORED_BYTES,
        f"The server keeps too many matches from your address, so for now {consequence}. "
        "Resign those that you have left unfinished, or wait for some to expire.",
    )
