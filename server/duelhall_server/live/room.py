"""A room with connections in it: carries out their commands, and keeps them informed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Hint, RecordFrame, ReplayPage, ReviewProgress
from duelhall_protocol.requests import GetReplay, Ref, SeatRequest
from duelhall_protocol.seats import Seat, Viewer
from duelhall_server.faults import FAULT_MESSAGE
from duelhall_server.live.analysis.hints import Hints, question_for_hint
from duelhall_server.live.analysis.replay_pages import ReplayPages
from duelhall_server.live.analysis.review_job import ReviewJob
from duelhall_server.live.clock_timer import ClockTimer
from duelhall_server.live.lobby import Lobby
from duelhall_server.live.persistence.committer import Committer, News, no_such_room
from duelhall_server.live.persistence.footprint import SizeCounter
from duelhall_server.live.persistence.repository import RoomRepository
from duelhall_server.live.persistence.snapshot import Snapshot
from duelhall_server.live.presence import PresenceLease
from duelhall_server.live.refresher import Refresher
from duelhall_server.live.rival_queue import RivalQueue
from duelhall_server.live.rival_seat import RivalSeat
from duelhall_server.live.sending.audience import Audience, Member
from duelhall_server.live.sending.peer import Dismissal, Peer, error_frame
from duelhall_server.live.visitor import Visitor
from duelhall_server.meter import Meter
from duelhall_server.rooms import chat, seating
from duelhall_server.rooms.changes import Change, Command, SeatCommand
from duelhall_server.rooms.frames import record_frame
from duelhall_server.rooms.practice import note_hint
from duelhall_server.rooms.room import Room
from duelhall_server.store.presence import PRESENCE_CHANGED, Attendance, PresenceStore
from duelhall_server.store.redis.router import StoreUnavailable


class RoomServices(NamedTuple):
    """What all the live rooms of a process share."""

    repository: RoomRepository
    presence: PresenceStore
    lobby: Lobby
    rivals: RivalQueue
    meter: Meter | None
    abort_seconds: int


def _stamp_clock(room: Room) -> Change | None:
    """Every commit brings the clock up to date, so a stamp is a commit that changes nothing else."""
    return Change(room) if room.clock and not room.outcome else None


def _check_not_replaced(peer: Peer, seat: Viewer, room: Room) -> None:
    if peer.is_dismissed or (seat is not None and not room.is_held_by(seat, peer.id)):
        raise Refusal(ErrorCode.REPLACED, seating.REPLACED_MESSAGE)


class LiveRoom:
    """Every change is committed to Redis first, and only then told to anyone."""

    def __init__(self, code: str, services: RoomServices) -> None:
        self.code = code
        self._lobby = services.lobby
        self._repository = services.repository
        self._committer = Committer(code, services.repository, services.meter)
        self._audience = Audience()
        self._size = SizeCounter()
        self._refresher = Refresher(self._audience, self._refresh, on_fault=self._dismiss_after_fault)
        self._presence = PresenceLease(
            code,
            services.presence,
            abort_seconds=services.abort_seconds,
            on_due=self._refresher.renew_presence,
        )
        self._rival = RivalSeat(services.rivals, self._execute_for_server)
        self._clock_timer = ClockTimer(lambda: self._execute_for_server(_stamp_clock))
        self._replay_pages = ReplayPages()
        self._review = ReviewJob(services.rivals)
        self._hints: Hints | None = None
        self._rivals = services.rivals
        self._lock = asyncio.Lock()

    @property
    def room(self) -> Room | None:
        """This process's copy, which may be stale."""
        snapshot = self._committer.snapshot
        return snapshot.room if snapshot else None

    @property
    def stored_bytes(self) -> int:
        snapshot = self._committer.snapshot
        return self._size.measure(snapshot) if snapshot else 0

    @property
    def viewers(self) -> int:
        return len(self._audience)

    async def sit(
        self, peer: Peer, visitor: Visitor, request: SeatRequest, ref: Ref, new_room: Change | None = None
    ) -> None:
        """Seat a connection. `new_room` opens the room if this code has none."""
        token_hash = seating.hash_token(request.token)

        def command(room: Room) -> Change:
            _check_not_replaced(peer, self.viewer(peer), room)
            if new_room and room.players and not seating.is_creator(room.players, token_hash):
                raise seating.CodeTaken
            # A process that was frozen reads requests whose senders gave up long ago. Like a retry, such a
            # request must not take the seat from a client that has sat down since.
            is_late = peer.socket.has_ended
            return seating.sit(
                room, request.model_copy(update={"reconnect": True}) if is_late else request, peer.id
            )

        async with self._locked_for_history(visitor):
            snapshot = await self._commit(command, new_room)
            self._rival.play_for(visitor.address)
            try:
                if snapshot.room.is_public and not snapshot.room.outcome:
                    await self._lobby.add(self.code, is_open=snapshot.room.is_open)
                member = Member(snapshot.room.seat_of(token_hash), request.client)
                self._audience.admit(peer, member, snapshot, ref)
                self._refresher.renew_presence()
            finally:
                # Even if the lobby failed, the seat is stored and the others should hear of it.
                self._tell(snapshot)

    async def watch(self, peer: Peer, visitor: Visitor, ref: Ref, *, max_spectators: int) -> bool:
        """Returns False if there is no place for another spectator."""
        async with self._locked_for_history(visitor):
            snapshot = await self._reload()
            has_place = (
                self._audience.is_watching(peer)
                or self._audience.occupancy.spectators < max_spectators
                or self._displace_a_spectator(visitor)
            )
            if has_place:
                if not self._audience.players:
                    self._rival.play_for(visitor.address)
                member = Member(None, address=visitor.address)
                self._audience.admit(peer, member, self._with_clock_as_last_read(snapshot), ref)
                member.clock_told = snapshot.room.clock
                self._refresher.renew_presence()
            self._tell(snapshot)
            return has_place

    def leave(self, peer: Peer, *, is_moving: bool = False) -> None:
        """`is_moving` means that this server is draining, and the player will return on another."""
        if is_moving and (seat := self.viewer(peer)) is not None:
            self._presence.keep_present(seat)
        if self._audience.remove(peer):
            self._refresher.renew_presence()
        if not self._audience.players:
            self._clock_timer.stop()
        if not self._audience:
            self._rival.stop()
            self._replay_pages.forget()
            self._review.forget()

    def viewer(self, peer: Peer) -> Viewer:
        member = self._audience.get(peer)
        return member.viewer if member else None

    async def execute(self, peer: Peer, seat: Seat, command: SeatCommand, ref: Ref) -> None:
        """Carry out a seated connection's command, and answer it with the state."""
        async with self._lock:
            self._tell(await self._commit(self._as_seated(peer, seat, command)), peer, ref)

    async def say(self, peer: Peer, seat: Seat, text: str, ref: Ref) -> None:
        async with self._lock:
            snapshot = await self._commit(self._as_seated(peer, seat, partial(chat.say, text=text, ref=ref)))
            if line := chat.line_of(snapshot.room, seat, ref):
                self._audience.acknowledge(peer, snapshot.room, line, ref)
            self._tell(snapshot)

    async def seconds_until_abort(self, seat: Seat) -> float | None:
        """How much longer this seat's opponent must stay away. None if they are here, or have moved."""
        return self._presence.seconds_until_abort(await self._take_attendance(), seat)

    async def read(self, visitor: Visitor) -> Snapshot:
        """The latest snapshot, for a visitor who is charged for going through all of its log."""
        async with self._locked_for_history(visitor):
            return await self._reload_and_tell()

    async def record(self, visitor: Visitor, newest_format: int) -> RecordFrame:
        snapshot = await self.read(visitor)
        return record_frame(snapshot.room, snapshot.entries(), newest_format)

    async def hint(self, peer: Peer, visitor: Visitor, seat: Seat, prompt_id: int) -> Hint:
        """The match is marked last, so a hint that fails or comes too late does not make it practice."""
        question = question_for_hint(await self.read(visitor), seat, prompt_id)
        self._hints = self._hints or Hints(self._rivals)
        judgement = await self._hints.answer(question, visitor.address)
        async with self._lock:
            self._tell(
                await self._commit(self._as_seated(peer, seat, partial(note_hint, prompt_id=prompt_id)))
            )
        return {"type": "hint", "prompt": prompt_id, "action": judgement.best, "chance": judgement.chance}

    async def replay(self, peer: Peer, visitor: Visitor, request: GetReplay) -> ReplayPage:
        async with self._lock:
            snapshot = await self._reload_and_tell()
        # The moves of a finished match never change, so chat and a rematch need not wait for this.
        return await self._replay_pages.page(snapshot, request, visitor, peer.codec)

    async def review(self, visitor: Visitor) -> ReviewProgress:
        async with self._lock:
            snapshot = await self._reload_and_tell()
        return self._review.progress(snapshot, visitor)

    def hear(self, message: bytes | None) -> None:
        """Take a message from the room's channel. None means that some may have been missed."""
        if message is None or message == PRESENCE_CHANGED:
            self._refresher.renew_presence()
        else:
            self._committer.receive(message)
            self._refresher.refresh_soon()

    async def settled(self) -> None:
        """Wait until the other processes have been told who left."""
        await self._refresher.settled()

    @asynccontextmanager
    async def _locked_for_history(self, visitor: Visitor) -> AsyncIterator[None]:
        """For a request that reads the whole log. Under the lock, each sees what the one before it cost."""
        async with self._lock:
            visitor.check_history(self.room.length if self.room else 0)
            try:
                yield
            finally:
                visitor.count_history(self.stored_bytes)

    def _displace_a_spectator(self, newcomer: Visitor) -> bool:
        if peer := self._audience.spectator_to_displace(newcomer.address):
            message = f"Room {self.code} is full, and your address had the most spectators. Try again later."
            peer.send(error_frame(ErrorCode.ROOM_FULL, message))
            self._dismiss(peer, Dismissal.DISPLACED)
        return peer is not None

    def _as_seated(self, peer: Peer, seat: Seat, command: SeatCommand) -> Command:
        def while_seated(room: Room) -> Change | None:
            _check_not_replaced(peer, seat, room)
            # The answer shows the clock, which without a stamp would jump back to the last one.
            change = command(room, seat) or _stamp_clock(room)
            if change and (position := change.room.position) and not room.referee:
                position.settle(self._audience.codecs)
            return change

        return while_seated

    async def _execute_for_server(self, command: Command) -> None:
        """For a rival's move or a clock's stamp, neither of which is made once everyone has left."""
        async with self._lock:
            self._tell(await self._commit(lambda room: command(room) if self._audience else None))

    async def _commit(self, command: Command, new_room: Change | None = None) -> Snapshot:
        """The caller tells the result. If the command fails, any other news is told here."""
        while (news := await self._committer.commit(command, new_room)).is_history_lost:
            self._dismiss_everyone(news)
        if news.error:
            if isinstance(news.error, StoreUnavailable):
                self._refresher.refresh_soon()
            if news.snapshot:
                self._tell(news.snapshot)
            raise news.error
        assert news.snapshot
        return news.snapshot

    async def _reload(self) -> Snapshot:
        if (news := await self._committer.reload()).is_history_lost:
            self._dismiss_everyone(news)
        if news.snapshot is None:
            raise no_such_room(self.code)
        return news.snapshot

    async def _reload_and_tell(self) -> Snapshot:
        snapshot = await self._reload()
        self._tell(snapshot)
        return snapshot

    def _with_clock_as_last_read(self, snapshot: Snapshot) -> Snapshot:
        """It is only shown. If spectators stamped the clock, one could keep it running in an empty room."""
        room = snapshot.room
        if room.clock is None:
            return snapshot
        clock = self._repository.clock_to_show(room.clock, self._committer.read_at, room.running)
        return replace(snapshot, room=replace(room, clock=clock))

    def _tell(self, snapshot: Snapshot, asker: Peer | None = None, ref: Ref = None) -> None:
        """Send each connection what it lacks, and start whatever the room now waits for."""
        room, has_player = snapshot.room, False
        for peer, member in self._audience.players:
            assert member.viewer is not None
            if room.is_held_by(member.viewer, peer.id):
                has_player = True
            else:
                self._dismiss_replaced(peer, member, room)
        for peer in self._audience.tell(snapshot, asker, ref):
            peer.send(error_frame(ErrorCode.INTERNAL, FAULT_MESSAGE))
            self._dismiss(peer, Dismissal.ROOM_FAILED)
        if room.has_rival and self._audience:
            self._rival.consider(snapshot)
        snapshot.drop_caches()
        if has_player:
            self._clock_timer.consider(room)
        else:
            self._clock_timer.stop()

    def _dismiss_replaced(self, peer: Peer, member: Member, room: Room) -> None:
        assert member.viewer is not None
        holder, error = room.holders[member.viewer], error_frame(ErrorCode.REPLACED, seating.REPLACED_MESSAGE)
        # A client's own earlier attempt to connect can arrive late, and that is no reason to give up.
        error["same_client"] = (
            holder is not None and member.client is not None and member.client == holder.client
        )
        peer.send(error)
        self._dismiss(peer, Dismissal.REPLACED)

    def _dismiss_everyone(self, news: News) -> None:
        """Events cannot be taken back, but a client that connects again is sent the history afresh."""
        for peer in self._audience:
            if news.snapshot is None:
                peer.send(error_frame(ErrorCode.NO_SUCH_ROOM, f"Room {self.code} no longer exists."))
            self._dismiss(peer, Dismissal.HISTORY_CHANGED if news.snapshot else Dismissal.ROOM_GONE)

    def _dismiss(self, peer: Peer, reason: Dismissal) -> None:
        self.leave(peer)
        peer.dismiss(reason)

    def _dismiss_after_fault(self) -> None:
        for peer in self._audience:
            self._dismiss(peer, Dismissal.ROOM_FAILED)

    async def _refresh(self, with_presence: bool) -> None:
        """Each renewal of the lease returns the stored revision, which is how a lost publish is noticed."""
        attendance = await self._take_attendance() if with_presence else None
        if not self._audience:
            return
        async with self._lock:
            news = await self._committer.catch_up(attendance.revision if attendance else None)
            if news.snapshot is None or news.is_history_lost:
                self._dismiss_everyone(news)
                return
            # Even with nothing new, so that a rival who found Redis down tries again.
            self._tell(news.snapshot)
        # After the state, so that nobody hears that a player is connected before hearing of them.
        if attendance and not self._refresher.is_presence_due:
            self._audience.tell_presence(self._presence.frame(news.snapshot.room, attendance))

    async def _take_attendance(self) -> Attendance:
        return await self._presence.renew(self._audience.occupancy, self.room)
