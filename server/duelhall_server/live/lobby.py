"""The list of public rooms.

In a cluster it cannot change atomically with the rooms, so each code in it is checked when it is read.
"""

import asyncio
from contextlib import suppress

from duelhall_server.live.repository import RoomRepository
from duelhall_server.rooms.summary import RoomSummary
from duelhall_server.store.lobby import LobbyStore
from duelhall_server.store.redis.router import StoreUnavailable, WrongType

PAGE_SIZE = 20
_MOST_READS_FOR_A_PAGE = 10
_SWEEP_SECONDS = 600


class Lobby:
    def __init__(self, store: LobbyStore, repository: RoomRepository) -> None:
        self._store = store
        self._repository = repository

    async def add(self, code: str) -> None:
        """Call this only once the room exists, since a reader removes a code that has no room."""
        await self._store.add(code)

    async def page(self, after: int | None) -> tuple[list[RoomSummary], int | None]:
        """Open and running rooms, the newest first, and where the next page starts if there may be one."""
        rooms: list[RoomSummary] = []
        for _ in range(_MOST_READS_FOR_A_PAGE):
            codes, after = await self._store.page(after, PAGE_SIZE - len(rooms))
            rooms += filter(None, await asyncio.gather(*map(self._check, codes)))
            if after is None or len(rooms) == PAGE_SIZE:
                break
        return rooms, after

    async def _check(self, code: str) -> RoomSummary | None:
        try:
            room = await self._repository.summary(code)
        except StoreUnavailable:
            raise
        except Exception:
            # A room that is damaged, or whose game fails, must not hide the others.
            return None
        if room and room.is_public and not room.outcome:
            return room
        await self._store.remove(code)
        return None

    async def keep_swept(self, shortest_lifetime: float) -> None:
        """Read it all now and then, so that expired rooms leave even a lobby that nobody looks at."""
        while True:
            await asyncio.sleep(min(_SWEEP_SECONDS, shortest_lifetime))
            with suppress(StoreUnavailable, WrongType):
                _, after = await self.page(None)
                while after is not None:
                    _, after = await self.page(after)
