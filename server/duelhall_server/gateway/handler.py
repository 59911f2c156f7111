"""Carries out one connection's requests, within the limits that apply to each."""

import itertools
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import TypeVar

from duelhall_protocol.codecs import pack
from duelhall_protocol.deal import ENTROPY_BYTES
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Pong, Rooms
from duelhall_protocol.requests import (
    DAY_SECONDS,
    MOST_DAYS,
    Abort,
    Act,
    AddPost,
    Claim,
    Create,
    Decline,
    GetHint,
    GetRecord,
    GetReplay,
    GetReview,
    Join,
    ListRooms,
    Offer,
    Peek,
    Ping,
    Ref,
    Request,
    Resign,
    Reveal,
    Say,
    SeatRequest,
    Start,
    Watch,
)
from duelhall_protocol.sealed.lines import is_choice
from duelhall_protocol.seats import Seat
from duelhall_server.games.registry import find_game
from duelhall_server.gateway.hello import can_seal
from duelhall_server.gateway.limits import Limit, LimitReached, Limits
from duelhall_server.gateway.pace import Pace
from duelhall_server.gateway.posts import NeedsProof, PostCommand
from duelhall_server.gateway.seat_timer import SeatTimer
from duelhall_server.gateway.storage_share import StorageShare
from duelhall_server.gateway.usual_act import UsualAct
from duelhall_server.live.analysis.starts import start_from
from duelhall_server.live.persistence.committer import no_such_room
from duelhall_server.live.registry import LiveRooms
from duelhall_server.live.room import LiveRoom
from duelhall_server.live.sending.peer import Peer
from duelhall_server.rooms import abort, moves, offers, rematch, seating
from duelhall_server.rooms.changes import Change, SeatCommand
from duelhall_server.rooms.frames import listing, peeked_frame
from duelhall_server.rooms.room import Room
from duelhall_server.rooms.seating import CodeTaken

_SeatRequestT = TypeVar("_SeatRequestT", bound=SeatRequest)


class _NeedsSpace(Exception):
    """A room command would make this room, or make it grow. A command cannot wait for Redis to allow that."""

    def __init__(self, room: Room) -> None:
        self.room = room


class RequestHandler:
    """It also keeps which room the connection is in."""

    __slots__ = (
        "_address",
        "_is_over_share",
        "_limits",
        "_peer",
        "_room",
        "_rooms",
        "_seat_timer",
        "_storage",
        "pace",
    )

    def __init__(self, peer: Peer, address: str, rooms: LiveRooms, limits: Limits) -> None:
        self._peer = peer
        self._address = address
        self._rooms = rooms
        self._limits = limits
        self.pace = Pace(address, limits)
        self._storage = StorageShare(address, rooms.usage, limits)
        self._room: LiveRoom | None = None
        self._is_over_share = limits.is_crowded(address)
        """Its address already had its share of connections, so this one may only return to a seat."""
        self._seat_timer = SeatTimer(peer, address, limits)
        self._seat_timer.start(is_over_share=self._is_over_share)

    async def close(self, *, is_moving: bool) -> None:
        """`is_moving` means that the server is draining, and the client will return on another."""
        self._seat_timer.stop()
        await self._leave(is_moving=is_moving)

    async def rest(self) -> None:
        await self.pace.rest(viewers=self._room.viewers if self._room else 0)

    async def handle(self, request: Request | UsualAct, ref: Ref) -> None:
        match request:
            case UsualAct() | Act():
                await self._add_to_match(
                    lambda room, seat: moves.act(room, seat, request.prompt, request.action), ref
                )
            case AddPost():
                await self._post(request, ref)
            case Reveal():
                await self._as_seat(partial(seating.reveal, entropy=request.entropy), ref)
            case Resign():
                await self._as_seat(moves.resign, ref)
            case Claim():
                await self._as_seat(moves.claim, ref)
            case Abort():
                live_room, seat = self._seat()
                wait = await live_room.seconds_until_abort(seat)
                await self._as_seat(partial(abort.abort, seconds_to_wait=wait), ref)
            case Offer(what="draw", version=version):
                await self._as_seat(partial(offers.offer_draw, version=version), ref)
            case Offer(what="takeback", version=version):
                await self._add_to_match(partial(offers.offer_takeback, version=version), ref)
            case Decline(version=version):
                await self._as_seat(partial(offers.decline_takeback, version=version), ref)
            case Offer():
                await _with_a_free_code(partial(self._offer_rematch, request, ref))
            case Say(text=text):
                live_room, seat = self._seat()
                self._limits.spend_chat(live_room.code, seat, text)
                await self._storage.make_way_for_chat(live_room)
                await live_room.say(self._peer, seat, text, ref)
            case ListRooms(after=after):
                await self._list(after, ref)
            case Create(start=Start() as start):
                await _with_a_free_code(partial(self._create_from, start, self._as_offered(request), ref))
            case Create():
                await _with_a_free_code(partial(self._create, self._as_offered(request), ref))
            case Join():
                await self._join(self._as_offered(request), ref)
            case Watch():
                await self._watch(request.room, ref)
            case GetRecord():
                self._peer.send(await self._room_for("record").record(self.pace, request.format), ref)
            case GetReplay():
                self._peer.send(await self._room_for("replay").replay(self._peer, self.pace, request), ref)
            case GetReview():
                self._peer.send(await self._room_for("review").review(self.pace), ref)
            case GetHint():
                live_room, seat = self._seat()
                self._peer.send(await live_room.hint(self._peer, self.pace, seat, request.prompt), ref)
            case Peek():
                await self._peek(request, ref)
            case Ping():
                self._peer.send(Pong(type="pong"), ref)

    def _as_offered(self, request: _SeatRequestT) -> _SeatRequestT:
        """A server that does not list `sealed` ignores the field, as an older one does."""
        return request if can_seal(self._limits.settings) else request.model_copy(update={"sealed": None})

    def _room_for(self, wanted: str) -> LiveRoom:
        if self._room is None:
            raise Refusal(ErrorCode.NOT_SEATED, f"Join or watch a room before asking for its {wanted}.")
        return self._room

    def _seat(self) -> tuple[LiveRoom, Seat]:
        if self._room is None:
            raise Refusal(ErrorCode.NOT_SEATED, "That needs a seat. Create or join a room first.")
        if (seat := self._room.viewer(self._peer)) is None:
            raise Refusal(ErrorCode.NOT_SEATED, "That needs a seat, and you are only watching.")
        return self._room, seat

    async def _as_seat(self, command: SeatCommand, ref: Ref) -> None:
        live_room, seat = self._seat()
        await live_room.execute(self._peer, seat, command, ref)

    async def _add_to_match(self, command: SeatCommand, ref: Ref) -> None:
        """Carry out a command by which a match can grow without end."""
        (live_room, own_seat), has_space = self._seat(), False

        def within_limits(room: Room, seat: Seat) -> Change | None:
            change = command(room, seat)
            if (length := room.length) >= self._limits.long_match_moves and change:
                self._limits.check_moves(length)
                if not (has_space or self._storage.has_space(live_room)):
                    raise _NeedsSpace(room)
            return change

        try:
            await live_room.execute(self._peer, own_seat, within_limits, ref)
        except _NeedsSpace:
            await self._storage.make_way_for_long_match(live_room)
            has_space = True
            await live_room.execute(self._peer, own_seat, within_limits, ref)

    async def _post(self, request: AddPost, ref: Ref) -> None:
        live_room, seat = self._seat()
        self.pace.count_post(len(request.text))
        wait = await live_room.seconds_until_abort(seat) if request.text == "abort" else None
        command = PostCommand(request, seconds_until_abort=wait)
        while True:
            try:
                # A match that is too long refuses only choices. Few other posts can come between two.
                if is_choice(request.text):
                    return await self._add_to_match(command, ref)
                return await self._as_seat(command, ref)
            except NeedsProof as needed:
                await command.prove(needed)

    async def _list(self, after: int | None, ref: Ref) -> None:
        self._check_share()
        self._limits.spend_list(self._address)
        self._note_browsing()
        rooms, following = await self._rooms.lobby.page(after)
        self.pace.count_summaries(len(rooms))
        self._peer.send(Rooms(type="rooms", rooms=list(map(listing, rooms)), next=following), ref)

    async def _create(self, request: Create, ref: Ref, attempt: int) -> None:
        code = seating.code_for(request.token, attempt)
        new_room = seating.new_room(request, find_game(request.game), code=code, entropy=_fresh_entropy())
        async with self._waived_for_own_seat(code, request.token):
            self._check_share()
            self._limits.check_name(request.name)
            await self._spend_room(code, has_rival=request.rival is not None)
        await self._enter(code, lambda room: room.sit(self._peer, self.pace, request, ref, new_room))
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
        await self._enter(code, lambda room: room.sit(self._peer, self.pace, request, ref, new_room))

    async def _room_from(self, start: Start, request: Create, code: str) -> Change:
        game = find_game(request.game)
        self._check_share()
        self._limits.check_name(request.name)
        self._limits.check_guess(self._address)
        self._check_rivals()
        with self._counting_wrong_codes():
            source = await self._rooms.read(start.room, self.pace)
        if source.room.game.id != game.id:
            message = f"Room {start.room} played {source.room.game.title}, not {game.title}."
            raise Refusal(ErrorCode.BAD_MESSAGE, message)
        started = await start_from(source, start, self.pace, self._rooms.rivals)
        await self._spend_room(code, has_rival=True, size=len(pack(started)))
        request = request.model_copy(update={"options": source.room.options})
        return seating.new_room(request, game, code=code, entropy=_fresh_entropy(), start=started)

    async def _join(self, request: Join, ref: Ref) -> None:
        async with self._waived_for_own_seat(request.room, request.token):
            self._check_share()
            self._limits.check_name(request.name)
            self._limits.check_guess(self._address)
            await self._storage.make_way_for_guest()
        await self._enter(request.room, lambda room: room.sit(self._peer, self.pace, request, ref))

    async def _watch(self, code: str, ref: Ref) -> None:
        self._check_share()
        self._limits.check_guess(self._address)

        async def admit(room: LiveRoom) -> None:
            most = self._limits.settings.max_spectators
            if not await room.watch(self._peer, self.pace, ref, max_spectators=most):
                message = f"Room {code} has no place for another spectator."
                raise LimitReached(Limit.SPECTATORS, message, ErrorCode.ROOM_FULL)

        await self._enter(code, admit)

    async def _peek(self, request: Peek, ref: Ref) -> None:
        async with self._waived_for_own_seat(request.room, request.token):
            self._check_share()
            self._limits.check_guess(self._address)
        if (summary := await self._rooms.summary(request.room)) is None:
            self._limits.count_wrong_code(self._address)
            raise no_such_room(request.room)
        self.pace.count_summaries(1)
        self._note_browsing()
        self._peer.send(peeked_frame(summary, request.token), ref)

    def _note_browsing(self) -> None:
        """Someone who is reading the lobby or an invite has not gone idle, so their time starts again."""
        if self._room is None and not self._is_still_over_share:
            self._seat_timer.start(is_over_share=self._is_over_share)

    async def _offer_rematch(self, request: Offer, ref: Ref, attempt: int) -> None:
        entropy, is_paid = _fresh_entropy(), False

        def offer(room: Room, seat: Seat) -> Change | None:
            change = rematch.offer_rematch(room, seat, request, entropy=entropy, attempt=attempt)
            if change and change.rematch and not is_paid:
                raise _NeedsSpace(change.rematch.room)
            return change

        try:
            await self._as_seat(offer, ref)
        except _NeedsSpace as new:
            await self._spend_room(new.room.code, has_rival=new.room.has_rival)
            is_paid = True
            await self._as_seat(offer, ref)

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
        if self._rooms.rivals.is_full_for(self.pace.address):
            message = "The computer players are all busy. Try again in a minute, or play a person."
            raise LimitReached(Limit.RIVAL_QUEUE, message)

    async def _spend_room(self, code: str, *, has_rival: bool, size: int = 0) -> None:
        if has_rival:
            self._check_rivals()
        self._limits.spend_room(self._address)
        await self._storage.make_way_for_room(code, size)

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
        if self._room and self._room.code == code:
            await admit(self._room)
            self._storage.enter(is_seated=self._room.viewer(self._peer) is not None)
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
        self._room = room
        self._storage.enter(is_seated=is_seated)

    async def _leave(self, *, is_moving: bool = False) -> None:
        if room := self._room:
            self._room = None
            room.leave(self._peer, is_moving=is_moving)
            await self._rooms.release(room)
            if not is_moving:
                await self._storage.leave(room)


def _fresh_entropy() -> str:
    return secrets.token_hex(ENTROPY_BYTES)


async def _with_a_free_code(open_room: Callable[[int], Awaitable[None]]) -> None:
    for attempt in itertools.count():
        with suppress(CodeTaken):
            await open_room(attempt)
            break
