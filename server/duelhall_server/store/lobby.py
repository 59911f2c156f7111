"""The list of public rooms.

It spans rooms, so it cannot change atomically with them. It is only a hint: each entry is checked on reading.
"""

import asyncio
from contextlib import suppress

from duelhall_server.rooms.frames import listing
from duelhall_server.rooms.room import Room
from duelhall_server.store.format import UnreadableRoom
from duelhall_server.store.redis.router import Router, Script, StoreUnavailable, WrongType
from duelhall_server.store.rooms import RoomStore

PAGE_SIZE = 20
_MOST_CHECKED_FOR_A_PAGE = 10 * PAGE_SIZE
_SWEEP_SECONDS = 600

_ENLIST = Script.load(__package__, "enlist")


class Lobby:
    def __init__(self, router: Router, store: RoomStore, *, prefix: str) -> None:
        self._router = router
        self._store = store
        self._key = f"{prefix}:lobby"

    async def add(self, code: str) -> None:
        """Call this once the room exists, or a reader would strike it out."""
        # A damaged lobby must not keep players from their seats.
        with suppress(WrongType):
            await self._router.run(_ENLIST, [self._key], code)

    async def page(self, after: int | None) -> tuple[list[Room], int | None]:
        """Open and running rooms, the newest first, and where the next page starts if there may be one."""
        rooms: list[Room] = []
        for _ in range(_MOST_CHECKED_FOR_A_PAGE // PAGE_SIZE):
            wanted = PAGE_SIZE - len(rooms)
            start = "+inf" if after is None else f"({after}"
            reply = await self._router.command(
                "ZREVRANGEBYSCORE", self._key, start, "-inf", "WITHSCORES", "LIMIT", 0, wanted + 1
            )
            codes, places = reply[::2][:wanted], reply[1::2]
            found = await asyncio.gather(*(self._check(code.decode(errors="replace")) for code in codes))
            rooms += filter(None, found)
            after = int(float(places[wanted - 1])) if len(places) > wanted else None
            if after is None or len(rooms) == PAGE_SIZE:
                break
        return rooms, after

    async def _check(self, code: str) -> Room | None:
        try:
            room = await self._store.peek(code)
        except UnreadableRoom:
            return None
        if room and room.is_public and not room.outcome:
            return room if _can_be_listed(room) else None
        await self._router.command("ZREM", self._key, code)
        return None

    async def keep_swept(self, shortest_lifetime: float) -> None:
        """Read it all now and then, so that expired rooms leave a lobby that nobody looks at."""
        while True:
            await asyncio.sleep(min(_SWEEP_SECONDS, shortest_lifetime))
            with suppress(StoreUnavailable, WrongType):
                _, after = await self.page(None)
                while after is not None:
                    _, after = await self.page(after)


def _can_be_listed(room: Room) -> bool:
    """A listing runs the game's code, and one room's failure must not hide the others."""
    try:
        listing(room)
    except Exception:
        return False
    return True
