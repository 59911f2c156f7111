"""For how long any server has been running on this Redis. A clock of days runs on that time."""

import asyncio
import time
from contextlib import suppress

from duelhall_server.store.keys import Keys
from duelhall_server.store.redis.router import Router, Script, StoreUnavailable, WrongType

_COUNT_SECONDS = 10
_LONGEST_GAP_SECONDS = 3 * _COUNT_SECONDS
_COUNT = Script.load(__package__, "uptime")


class Uptime:
    """In milliseconds. Whatever goes wrong, it counts too little, which is in a player's favour."""

    def __init__(self, router: Router, keys: Keys, lifetime: int | None) -> None:
        self._router = router
        self._key = keys.uptime
        self._lifetime = lifetime
        self._total = 0
        self._counted_at: float | None = None

    @property
    def estimate(self) -> int:
        """It costs no round trip, so it is for what is only shown."""
        gap = 0 if self._counted_at is None else min(time.monotonic() - self._counted_at, _COUNT_SECONDS)
        return self._total + round(gap * 1000)

    async def read(self) -> int:
        return await self._count(is_needed=True)

    async def keep_counting(self) -> None:
        while True:
            with suppress(StoreUnavailable):
                await self._count(is_needed=False)
            await asyncio.sleep(_COUNT_SECONDS)

    async def _count(self, *, is_needed: bool) -> int:
        # A process that has just started cannot tell whether another was running before it.
        longest_gap = 0 if self._counted_at is None else _LONGEST_GAP_SECONDS * 1000
        try:
            self._total = await self._router.run(
                _COUNT, [self._key], longest_gap, int(is_needed), self._lifetime or ""
            )
        except WrongType:
            self._total = 0
        self._counted_at = time.monotonic()
        return self._total
