"""The list of public rooms.

In a cluster it cannot change atomically with the rooms, so each code in it is checked when it is read.
"""

import asyncio
from contextlib import suppress

from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.rooms.summary import RoomSummary
from duelhall_server.store.lobby import LobbyStore, Section
from duelhall_server.store.redis.router import StoreUnavailable, WrongType

PAGE_SIZE = 20
_MOST_READS_FOR_A_PAGE = 10
_SWEEP_SECONDS = 600


class Lobby:
    def __init__(self, store: LobbyStore, repository: RoomRepository) -> None:
        self._store = store
        self._repository = repository

    async def add(self, code: str, *, is_open: bool) -> None:
        """Call this only once the room exists, since a reader removes a code that has no room."""
        await self._store.add(code, Section.OPEN if is_open else Section.TAKEN)

    async def keep_to_share(self, address: str, code: str, *, most: int, seconds: int) -> None:
        """Note an address's new open room, and list all but its newest few after everyone else's."""
        with suppress(StoreUnavailable, WrongType):
            for older in await self._store.note_opener(address, code, most=most, seconds=seconds):
                await self._store.move_down(older, Section.OPEN_BEYOND_SHARE)

    async def page(self, after: int | None) -> tuple[list[RoomSummary], int | None]:
        """Open rooms and then running ones, and where the next page starts if there may be one."""
        rooms: list[RoomSummary] = []
        for _ in range(_MOST_READS_FOR_A_PAGE):
            found, after = await self._read(after, PAGE_SIZE - len(rooms))
            rooms += found
            if after is None or len(rooms) == PAGE_SIZE:
                break
        return rooms, after

    async def _read(self, after: int | None, size: int) -> tuple[list[RoomSummary], int | None]:
        """An older server lists every room at the top, so each one's section is checked too."""
        places, has_more = await self._store.page(after, size)
        summaries = await asyncio.gather(*(self._check(place.code) for place in places))
        rooms, has_moved_down = [], False
        for place, room in zip(places, summaries, strict=True):
            is_among_taken = place.section is Section.TAKEN
            # What has been moved down now comes before this place, so the next read must start there.
            if has_moved_down and is_among_taken:
                break
            after = place.number
            if room is None:
                continue
            if room.is_open and is_among_taken:
                await self._store.move_up(place.code, Section.OPEN_BEYOND_SHARE)
            if room.is_open or is_among_taken:
                rooms.append(room)
            else:
                await self._store.move_down(place.code, Section.TAKEN)
                has_moved_down = True
        return rooms, after if has_more or has_moved_down else None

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
