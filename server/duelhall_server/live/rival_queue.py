"""The rivals' turns that are being thought about, or are waiting to be."""

from duelhall_protocol.frames import State
from duelhall_protocol.seats import Seat
from duelhall_server.rivals.pool import RivalPool
from duelhall_server.rooms.room import Room


class RivalQueue:
    def __init__(self, pool: RivalPool, *, places: int) -> None:
        self._pool = pool
        self._free_places = places

    @property
    def is_full(self) -> bool:
        return self._free_places <= 0

    async def choose(self, room: Room, seat: Seat, level: str, state: State) -> str:
        self._free_places -= 1
        try:
            action = await self._pool.choose(room.game.id, level, room.options, seat, state)
        finally:
            self._free_places += 1
        await self._pool.may_move.wait()
        return action
