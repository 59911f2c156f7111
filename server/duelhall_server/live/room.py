"""A room with connections in it: carries out their commands, and keeps them informed."""

import asyncio
from dataclasses import replace

from websockets.frames import CloseCode

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import RecordFrame
from duelhall_protocol.requests import Ref, SeatRequest
from duelhall_protocol.seats import Seat, Viewer
from duelhall_server.faults import log_fault
from duelhall_server.gateway.limits import Limit, LimitReached
from duelhall_server.live.audience import Audience, Member
from duelhall_server.live.clock_timer import ClockTimer
from duelhall_server.live.committer import Committer
from duelhall_server.live.peer import Peer, error_frame
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.rival_seat import RivalSeat
from duelhall_server.meter import Meter
from duelhall_server.rooms import chat
from duelhall_server.rooms.frames import record_frame
from duelhall_server.rooms.room import Change, Command, Room
from duelhall_server.rooms.seating import REPLACED_MESSAGE, CodeTaken, hash_token, sit
from duelhall_server.store.lobby import Lobby
from duelhall_server.store.redis.router import StoreUnavailable
from duelhall_server.store.rooms import LEASE_SECONDS, Attendance, RoomStore, Snapshot

_REREAD_SECONDS = LEASE_SECONDS / 3
_RETRY_SECONDS = 0.5
# Longer than a re-read takes to come round, because a lease also sets when all of a room's leases expire.
_MOVING_SECONDS = LEASE_SECONDS // 2


def _stamp(room: Room) -> Change | None:
    """A command is handed the room with its clock brought up to date, so this has only to store it."""
    return None if room.outcome else Change(room)


def _check_not_dismissed(peer: Peer) -> None:
    """A reload on the way to a command dismisses a connection whose seat has moved on."""
    if peer.is_dismissed:
        raise Refusal(ErrorCode.REPLACED, REPLACED_MESSAGE)


class LiveRoom:
    """Every change is committed to Redis first, and only then told to anyone."""

    def __init__(
        self, code: str, store: RoomStore, lobby: Lobby, rivals: RivalQueue, meter: Meter | None
    ) -> None:
        self.code = code
        self._store = store
        self._lobby = lobby
        self._committer = Committer(code, store, meter, on_news=self._take_news, on_doubt=self.wake)
        self._audience = Audience()
        self._rival = RivalSeat(rivals, self._play_unseated)
        self._clock_timer = ClockTimer(lambda: self._play_unseated(_stamp))
        self._turn = asyncio.Lock()
        self._refresher: asyncio.Task[None] | None = None
        self._reread_timer: asyncio.TimerHandle | None = None
        self._is_stale = False
        self._owes_attendance = False
        self._moving_seats: tuple[Seat, ...] = ()

    async def sit(self, peer: Peer, request: SeatRequest, ref: Ref, *, new_room: Room | None = None) -> None:
        """Seat a connection. `new_room` is the room to create if this code has none."""
        token_hash = hash_token(request.token)

        def command(room: Room) -> Change:
            _check_not_dismissed(peer)
            if new_room and room.players and room.seat_of(token_hash) != 0:
                raise CodeTaken
            return sit(room, request, peer.id)

        async with self._turn:
            snapshot = await self._committer.commit(command, new_room=new_room)
            if snapshot.room.is_public and not snapshot.room.outcome:
                await self._enlist()
            member = Member(snapshot.room.seat_of(token_hash), request.client)
            self._audience.admit(peer, member, snapshot, ref)
            self._welcome(snapshot)

    async def _enlist(self) -> None:
        try:
            await self._lobby.add(self.code)
        except StoreUnavailable:
            # The seat is stored, so the others should hear of it. Its player tries again.
            self.wake()
            raise

    async def watch(self, peer: Peer, ref: Ref, *, max_spectators: int) -> None:
        async with self._turn:
            await self._committer.reload()
            stored, member = self._committer.existing(), Member(None)
            present = self._audience.get(peer)
            is_watching = present is not None and present.viewer is None
            if not is_watching and self._audience.attendance.spectators >= max_spectators:
                message = f"Room {self.code} has no place for another spectator."
                raise LimitReached(Limit.SPECTATORS, message, ErrorCode.ROOM_FULL)
            self._audience.admit(peer, member, await self._with_the_time_now(stored), ref)
            member.clock_told = stored.room.clock
            self._welcome(stored)

    async def _with_the_time_now(self, snapshot: Snapshot) -> Snapshot:
        """Only to show: a spectator stamps no clock, or one could keep it running in an empty room."""
        room = snapshot.room
        if room.clock is None or room.outcome:
            return snapshot
        clock = room.clock.at(await self._store.now(self.code), running=room.waiting_for)
        return replace(snapshot, room=replace(room, clock=clock))

    def leave(self, peer: Peer, *, is_moving: bool = False) -> None:
        """A player who `is_moving` to another server stays present for as long as that may take."""
        if is_moving and (seat := self.viewer(peer)) is not None:
            self._moving_seats += (seat,)
        if self._audience.remove(peer):
            self.wake(has_company_changed=True)
        if not self._audience.players:
            self._clock_timer.stop()
        if not self._audience:
            self._rival.stop()

    def viewer(self, peer: Peer) -> Viewer:
        member = self._audience.get(peer)
        return member.viewer if member else None

    async def execute(self, peer: Peer, command: Command, ref: Ref) -> None:
        """Carry out a seated connection's command, and answer it with the state."""
        async with self._turn:
            snapshot = await self._commit_for(peer, command)
            self._tell(snapshot, peer, ref)

    async def say(self, peer: Peer, seat: Seat, text: str, ref: Ref) -> None:
        async with self._turn:
            snapshot = await self._commit_for(peer, lambda room: chat.say(room, seat, text, ref))
            if line := chat.line_of(snapshot.room, seat, ref):
                self._audience.acknowledge(peer, snapshot.room, line, ref)
            self._tell(snapshot)

    async def record(self) -> RecordFrame:
        async with self._turn:
            await self._committer.reload()
            snapshot = self._committer.existing()
            return record_frame(snapshot.room, snapshot.entries())

    def wake(self, has_company_changed: bool = False) -> None:
        """Read the room again, soon, and with `has_company_changed` also who is in it."""
        self._is_stale = True
        self._owes_attendance |= has_company_changed
        if self._refresher is None or self._refresher.done():
            self._refresher = asyncio.create_task(self._refresh())

    async def settled(self) -> None:
        """Wait until the other processes have heard who left."""
        if self._refresher:
            await self._refresher

    async def _commit_for(self, peer: Peer, command: Command) -> Snapshot:
        def while_seated(room: Room) -> Change | None:
            _check_not_dismissed(peer)
            # Its answer shows the clock, which would otherwise jump back to the last stamp.
            return command(room) or (_stamp(room) if room.clock else None)

        return await self._committer.commit(while_seated)

    async def _play_unseated(self, command: Command) -> None:
        async with self._turn:
            self._tell(await self._committer.commit(command))

    def _take_news(self, known: Snapshot | None, latest: Snapshot | None) -> None:
        if latest is None:
            for peer in self._audience:
                peer.send(error_frame(ErrorCode.NO_SUCH_ROOM, f"Room {self.code} no longer exists."))
                self._dismiss(peer, CloseCode.NORMAL_CLOSURE, "room gone")
        elif known and not latest.follows(known):
            # Events cannot be taken back, but a new connection is sent the history afresh.
            for peer in self._audience:
                self._dismiss(peer, CloseCode.SERVICE_RESTART, "history changed")
        else:
            self._tell(latest)

    def _welcome(self, snapshot: Snapshot) -> None:
        self._tell(snapshot)
        self.wake(has_company_changed=True)

    def _dismiss(self, peer: Peer, code: CloseCode, reason: str) -> None:
        peer.is_dismissed = True
        self.leave(peer)
        peer.socket.close(code, reason)

    def _tell(self, snapshot: Snapshot, asker: Peer | None = None, ref: Ref = None) -> None:
        has_player = False
        for peer, member in self._audience.players:
            assert member.viewer is not None
            holder = snapshot.room.players[member.viewer]
            if holder.connection == peer.id:
                has_player = True
                continue
            farewell = error_frame(ErrorCode.REPLACED, REPLACED_MESSAGE)
            # A client's own earlier attempt can arrive late, and that is no reason to give up.
            farewell["same_client"] = member.client is not None and member.client == holder.client
            peer.send(farewell)
            self._dismiss(peer, CloseCode.NORMAL_CLOSURE, "replaced")
        self._audience.tell(snapshot, asker, ref)
        snapshot.drop_caches()
        if has_player:
            self._clock_timer.consider(snapshot.room)
        else:
            self._clock_timer.stop()
        if snapshot.room.players[-1].rival and self._audience:
            self._rival.consider(snapshot)

    async def _refresh(self) -> None:
        while self._is_stale and (self._audience or self._owes_attendance):
            attends = self._owes_attendance
            self._is_stale = self._owes_attendance = False
            try:
                everyone, revision = await self._attend() if attends else (None, None)
                if self._audience:
                    await self._catch_up(revision)
                # After the state, so that nobody hears that a player is connected before hearing of them.
                if everyone and not self._owes_attendance:
                    self._tell_presence(everyone)
            except StoreUnavailable:
                if self._audience:
                    self._is_stale = self._owes_attendance = True
                    await asyncio.sleep(_RETRY_SECONDS)
            except Exception as error:
                log_fault(error)
                for peer in self._audience:
                    self._dismiss(peer, CloseCode.INTERNAL_ERROR, "room failed")

    async def _attend(self) -> tuple[Attendance, bytes | None]:
        if self._reread_timer:
            self._reread_timer.cancel()
        if self._audience:
            self._reread_timer = asyncio.get_running_loop().call_later(_REREAD_SECONDS, self.wake, True)
        here, lease_seconds = self._audience.attendance, LEASE_SECONDS
        if moving := self._moving_seats:
            here = Attendance(
                here.first_seat + (0 in moving), here.second_seat + (1 in moving), here.spectators
            )
            lease_seconds = _MOVING_SECONDS
        return await self._store.attend(self.code, here, lease_seconds=lease_seconds)

    async def _catch_up(self, revision: bytes | None) -> None:
        """`revision` is the room's in Redis, if that is known."""
        async with self._turn:
            if (snapshot := self._committer.snapshot) and snapshot.revision == revision:
                # A rival whose turn found the queue full, or Redis down, tries again.
                self._tell(snapshot)
            else:
                await self._committer.reload()

    def _tell_presence(self, everyone: Attendance) -> None:
        if snapshot := self._committer.snapshot:
            has_rival = snapshot.room.players[-1].rival is not None
            connected = [everyone.first_seat > 0, everyone.second_seat > 0 or has_rival]
            self._audience.tell_presence(
                {"type": "presence", "connected": connected, "spectators": everyone.spectators}
            )
