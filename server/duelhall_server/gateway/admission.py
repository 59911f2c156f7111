"""Takes a connection into a room and out of it, within the limits on opening and finding rooms."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TypeVar

from duelhall_protocol.codecs import pack
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Rooms
from duelhall_protocol.requests import DAY_SECONDS, MOST_DAYS, Create, Join, Peek, Ref, SeatRequest, Start
from duelhall_server.games.registry import find_game
from duelhall_server.gateway.hello import can_seal
from duelhall_server.gateway.limits import Limit, LimitReached, Limits
from duelhall_server.gateway.seat_timer import SeatTimer
from duelhall_server.gateway.storage_share import StorageShare
from duelhall_server.gateway.throttle import Throttle
from duelhall_server.live.analysis.starts import start_from
from duelhall_server.live.new_rooms import fresh_entropy, with_a_free_code
from duelhall_server.live.persistence.committer import no_such_room
from duelhall_server.live.registry import LiveRooms
from duelhall_server.live.room import LiveRoom
from duelhall_server.live.sending.peer import Peer
from duelhall_server.rooms import seating
from duelhall_server.rooms.changes import Change
from duelhall_server.rooms.frames import listing, peeked_frame
from duelhall_server.rooms.seating import CodeTaken

_SeatRequestT = TypeVar("_SeatRequestT", bound=SeatRequest)


class Admission:
    """A connection is in one room at a time."""

    __slots__ = (
        "_address",
        "_is_over_share",
        "_limits",
        "_peer",
        "_rooms",
        "_seat_timer",
        "_storage",
        "_throttle",
        "room",
    )

    def __init__(
        self,
        peer: Peer,
        address: str,
        rooms: LiveRooms,
        limits: Limits,
        throttle: Throttle,
        storage: StorageShare,
    ) -> None:
        self.room: LiveRoom | None = None
        self._peer = peer
        self._address = address
        self._rooms = rooms
        self._limits = limits
        self._throttle = throttle
        self._storage = storage
        self._is_over_share = limits.is_crowded(address)
        """Its address already had its share of connections, so this one may only return to a seat."""
        self._seat_timer = SeatTimer(peer, address, limits)
        self._seat_timer.start(is_over_share=self._is_over_share)

    async def close(self, *, is_moving: bool) -> None:
        self._seat_timer.stop()
        await self._leave(is_moving=is_moving)

    async def list_rooms(self, after: int | None, ref: Ref) -> None:
        self._check_share()
        self._limits.spend_list(self._address)
        self._note_browsing()
        rooms, following = await self._rooms.lobby.page(after)
        self._throttle.count_summaries(len(rooms))
        self._peer.send(Rooms(type="rooms", rooms=list(map(listing, rooms)), next=following), ref)

    async def create(self, request: Create, ref: Ref) -> None:
        create = partial(self._create_from, request.start) if request.start else self._create
        await with_a_free_code(partial(create, self._as_offered(request), ref))

    async def join(self, request: Join, ref: Ref) -> None:
        request = self._as_offered(request)
        async with self._waived_for_own_seat(request.room, request.token):
            self._check_share()
            self._limits.check_name(request.name)
            self._limits.check_guess(self._address)
            await self._storage.check_space_for_guest()
        await self._enter(request.room, lambda room: room.sit(self._peer, self._throttle, request, ref))

    async def watch(self, code: str, ref: Ref) -> None:
        self._check_share()
        self._limits.check_guess(self._address)

        async def admit(room: LiveRoom) -> None:
            most = self._limits.settings.max_spectators
            if not await room.watch(self._peer, self._throttle, ref, max_spectators=most):
                message = f"Room {code} has no place for another spectator."
                raise LimitReached(Limit.SPECTATORS, message, ErrorCode.ROOM_FULL)

        await self._enter(code, admit)

    async def peek(self, request: Peek, ref: Ref) -> None:
        async with self._waived_for_own_seat(request.room, request.token):
            self._check_share()
            self._limits.check_guess(self._address)
        if (summary := await self._rooms.summary(request.room)) is None:
            self._limits.count_wrong_code(self._address)
            raise no_such_room(request.room)
        self._throttle.count_summaries(1)
        self._note_browsing()
        self._peer.send(peeked_frame(summary, request.token), ref)

    async def spend_room(self, code: str, *, has_rival: bool, size: int = 0) -> None:
        """Count a new room against the address, or raise `LimitReached`."""
        if has_rival:
            self._check_rivals()
        self._limits.spend_room(self._address)
        await self._storage.reserve_for_room(code, size)

    async def _create(self, request: Create, ref: Ref, attempt: int) -> None:
        code = seating.code_for(request.token, attempt)
        new_room = seating.new_room(request, find_game(request.game), code=code, entropy=fresh_entropy())
        async with self._waived_for_own_seat(code, request.token):
            self._check_share()
            self._limits.check_name(request.name)
            await self.spend_room(code, has_rival=request.rival is not None)
        await self._enter(code, lambda room: room.sit(self._peer, self._throttle, request, ref, new_room))
        if request.public and not request.rival and self._limits.has_rates:
            settings = self._limits.settings
            # A clock of days keeps an invite open for that much longer.
            seconds = settings.keep_unjoined + MOST_DAYS * DAY_SECONDS * bool(new_room.room.days_clock)
            await self._rooms.lobby.keep_to_share(
                self._address, code, most=settings.lobby_rooms_per_address, seconds=seconds
            )

    async def _create_from(self, start: Start, request: Create, ref: Ref, attempt: int) -> None:
        if not request.rival:
            raise Refusal(
                ErrorCode.BAD_MESSAGE, "A match from a position is practice, so it needs a `rival`."
            )
        code, new_room = seating.code_for(request.token, attempt), None
        # A request that is sent again must not need the finished room, which may have expired since.
        if (summary := await self._rooms.summary(code)) is None:
            new_room = await self._room_from(start, request, code)
        elif not seating.is_creator(summary.players, seating.hash_token(request.token)):
            raise CodeTaken
        await self._enter(code, lambda room: room.sit(self._peer, self._throttle, request, ref, new_room))

    async def _room_from(self, start: Start, request: Create, code: str) -> Change:
        game = find_game(request.game)
        self._check_share()
        self._limits.check_name(request.name)
        self._limits.check_guess(self._address)
        self._check_rivals()
        with self._counting_wrong_codes():
            source = await self._rooms.read(start.room, self._throttle)
        if source.room.game.id != game.id:
            message = f"Room {start.room} played {source.room.game.title}, not {game.title}."
            raise Refusal(ErrorCode.BAD_MESSAGE, message)
        started = await start_from(source, start, self._throttle, self._rooms.rivals)
        await self.spend_room(code, has_rival=True, size=len(pack(started)))
        request = request.model_copy(update={"options": source.room.options})
        return seating.new_room(request, game, code=code, entropy=fresh_entropy(), start=started)

    def _note_browsing(self) -> None:
        """Someone who is reading the lobby or an invite has not gone idle, so their time starts again."""
        if self.room is None and not self._is_still_over_share:
            self._seat_timer.start(is_over_share=self._is_over_share)

    def _as_offered(self, request: _SeatRequestT) -> _SeatRequestT:
        """A server that does not list `sealed` ignores the field, as an older one does."""
        return request if can_seal(self._limits.settings) else request.model_copy(update={"sealed": None})

    @asynccontextmanager
    async def _waived_for_own_seat(self, code: str, token: str | None) -> AsyncIterator[None]:
        """Ignore a limit if the token has a seat, so that others at its address cannot lock a player out."""
        try:
            yield
        except LimitReached:
            if token is None or not await self._has_seat(code, token):
                raise

    async def _has_seat(self, code: str, token: str) -> bool:
        summary = await self._rooms.summary(code)
        return summary is not None and summary.seat_of(token) is not None

    @property
    def _is_still_over_share(self) -> bool:
        return self._is_over_share and self._limits.is_crowded(self._address)

    def _check_share(self) -> None:
        if self._is_still_over_share:
            raise LimitReached(Limit.CONNECTIONS_PER_ADDRESS, "Too many connections from your address.")

    def _check_rivals(self) -> None:
        if self._rooms.rivals.is_full_for(self._throttle.address):
            message = "The computer players are all busy. Try again in a minute, or play a person."
            raise LimitReached(Limit.RIVAL_QUEUE, message)

    @contextmanager
    def _counting_wrong_codes(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code == ErrorCode.NO_SUCH_ROOM:
                self._limits.count_wrong_code(self._address)
            raise

    async def _enter(self, code: str, admit: Callable[[LiveRoom], Awaitable[None]]) -> None:
        """Move to a room. If that is refused, the connection stays where it was."""
        if self.room and self.room.code == code:
            await admit(self.room)
            self._storage.enter(is_seated=self.room.viewer(self._peer) is not None)
            return
        room = self._rooms.hold(code)
        try:
            with self._counting_wrong_codes():
                await admit(room)
        except BaseException:
            room.leave(self._peer)
            await self._rooms.release(room)
            raise
        self._seat_timer.stop()
        self._is_over_share = False
        is_seated = room.viewer(self._peer) is not None
        await self._leave()
        self.room = room
        self._storage.enter(is_seated=is_seated)

    async def _leave(self, *, is_moving: bool = False) -> None:
        if room := self.room:
            self.room = None
            room.leave(self._peer, is_moving=is_moving)
            await self._rooms.release(room)
            if not is_moving:
                await self._storage.leave(room)
