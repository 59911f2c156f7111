"""The rooms that this process has connections to."""

from collections import Counter

from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.room import LiveRoom
from duelhall_server.meter import Meter
from duelhall_server.rooms.seating import hash_token
from duelhall_server.store.lobby import Lobby
from duelhall_server.store.redis.pubsub import PubSub
from duelhall_server.store.rooms import RoomStore


class LiveRooms:
    """Keeps a room's copy for as long as a connection holds it. Redis keeps the room itself."""

    def __init__(
        self, store: RoomStore, pubsub: PubSub, lobby: Lobby, rivals: RivalQueue, meter: Meter | None
    ) -> None:
        self.lobby = lobby
        self.rivals = rivals
        self._meter = meter
        self._store = store
        self._pubsub = pubsub
        self._rooms: dict[str, LiveRoom] = {}
        self._holds: Counter[str] = Counter()

    def hold(self, code: str) -> LiveRoom:
        if code not in self._rooms:
            self._rooms[code] = room = LiveRoom(code, self._store, self.lobby, self.rivals, self._meter)
            self._pubsub.listen(self._store.channel(code), room.wake)
            self._report_rooms()
        self._holds[code] += 1
        return self._rooms[code]

    async def release(self, room: LiveRoom) -> None:
        try:
            if self._holds[room.code] == 1:
                await room.settled()
        finally:
            self._holds[room.code] -= 1
            if not self._holds[room.code]:
                del self._holds[room.code], self._rooms[room.code]
                self._pubsub.forget(self._store.channel(room.code))
                self._report_rooms()

    async def has_seat(self, code: str, token: str) -> bool:
        room = await self._store.peek(code)
        return room is not None and room.seat_of(hash_token(token)) is not None

    def _report_rooms(self) -> None:
        if self._meter:
            self._meter.set_rooms(len(self._rooms))
