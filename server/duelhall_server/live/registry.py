"""The rooms that this process has connections to."""

from collections import Counter

from duelhall_server.live.lobby import Lobby
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.room import LiveRoom, RoomServices
from duelhall_server.live.visitor import Visitor
from duelhall_server.meter import Meter
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.seating import CodeTaken
from duelhall_server.rooms.summary import RoomSummary
from duelhall_server.store.backend import Backend


class LiveRooms:
    """Keeps a copy of each room for as long as a connection holds it. Redis keeps the room itself."""

    def __init__(
        self, backend: Backend, rivals: RivalQueue, meter: Meter | None, *, abort_seconds: int
    ) -> None:
        self._repository = RoomRepository(backend.rooms)
        self.lobby = Lobby(backend.lobby, self._repository)
        self.rivals = rivals
        self.usage = backend.usage
        self._services = RoomServices(
            self._repository, backend.presence, self.lobby, rivals, meter, abort_seconds
        )
        self._backend = backend
        self._rooms: dict[str, LiveRoom] = {}
        self._holds: Counter[str] = Counter()

    def hold(self, code: str) -> LiveRoom:
        if code not in self._rooms:
            self._rooms[code] = room = LiveRoom(code, self._services)
            self._backend.pubsub.listen(self._backend.keys.channel(code), room.hear)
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
                self._backend.pubsub.forget(self._backend.keys.channel(room.code))
                self._report_rooms()

    async def summary(self, code: str) -> RoomSummary | None:
        """Read from Redis without entering the room or changing anything."""
        return await self._repository.summary(code)

    async def read(self, code: str, visitor: Visitor) -> Snapshot:
        """All of a room, without entering it. Raises `Refusal` if there is none."""
        room = self.hold(code)
        try:
            return await room.read(visitor)
        finally:
            await self.release(room)

    async def add(self, new_room: Change) -> None:
        """Store a room that no connection is in, or raise `CodeTaken`."""
        if not await self._repository.save(None, new_room, seats_to_charge=[]):
            raise CodeTaken

    def _report_rooms(self) -> None:
        if meter := self._services.meter:
            meter.set_rooms(len(self._rooms))
