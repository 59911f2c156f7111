"""Carries out one connection's requests, within the limits that apply to each.

Those that find or enter a room are passed to `admission.py`.
"""

from functools import partial

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import Pong
from duelhall_protocol.requests import (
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
    Watch,
)
from duelhall_protocol.sealed.lines import is_choice
from duelhall_protocol.seats import Seat
from duelhall_server.gateway.admission import Admission
from duelhall_server.gateway.limits import Limits
from duelhall_server.gateway.posts import NeedsProof, PostCommand
from duelhall_server.gateway.storage_share import StorageShare
from duelhall_server.gateway.throttle import Throttle
from duelhall_server.gateway.usual_act import UsualAct
from duelhall_server.live.new_rooms import fresh_entropy, with_a_free_code
from duelhall_server.live.registry import LiveRooms
from duelhall_server.live.room import LiveRoom
from duelhall_server.live.sending.peer import Peer
from duelhall_server.rooms import abort, moves, offers, rematch, seating
from duelhall_server.rooms.changes import Change, SeatCommand
from duelhall_server.rooms.room import Room


class _NeedsSpace(Exception):
    """A room command would make this room, or make it grow. A command cannot wait for Redis to allow that."""

    def __init__(self, room: Room) -> None:
        self.room = room


class RequestHandler:
    __slots__ = ("_admission", "_limits", "_peer", "_storage", "throttle")

    def __init__(self, peer: Peer, address: str, rooms: LiveRooms, limits: Limits) -> None:
        self.throttle = Throttle(address, limits)
        self._peer = peer
        self._limits = limits
        self._storage = StorageShare(address, rooms.usage, limits)
        self._admission = Admission(peer, address, rooms, limits, self.throttle, self._storage)

    async def close(self, *, is_moving: bool) -> None:
        """`is_moving` means that the server is draining, and the client will return on another."""
        await self._admission.close(is_moving=is_moving)

    async def pause(self) -> None:
        room = self._admission.room
        await self.throttle.pause(viewers=room.viewers if room else 0)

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
                await with_a_free_code(partial(self._offer_rematch, request, ref))
            case Say(text=text):
                live_room, seat = self._seat()
                self._limits.spend_chat(live_room.code, seat, text)
                await self._storage.reserve_for_chat(live_room)
                await live_room.say(self._peer, seat, text, ref)
            case ListRooms(after=after):
                await self._admission.list_rooms(after, ref)
            case Create():
                await self._admission.create(request, ref)
            case Join():
                await self._admission.join(request, ref)
            case Watch():
                await self._admission.watch(request.room, ref)
            case GetRecord():
                self._peer.send(await self._room_for("record").record(self.throttle, request.format), ref)
            case GetReplay():
                self._peer.send(
                    await self._room_for("replay").replay(self._peer, self.throttle, request), ref
                )
            case GetReview():
                self._peer.send(await self._room_for("review").review(self.throttle), ref)
            case GetHint():
                live_room, seat = self._seat()
                self._peer.send(await live_room.hint(self._peer, self.throttle, seat, request.prompt), ref)
            case Peek():
                await self._admission.peek(request, ref)
            case Ping():
                self._peer.send(Pong(type="pong"), ref)

    def _room_for(self, wanted: str) -> LiveRoom:
        if (room := self._admission.room) is None:
            raise Refusal(ErrorCode.NOT_SEATED, f"Join or watch a room before asking for its {wanted}.")
        return room

    def _seat(self) -> tuple[LiveRoom, Seat]:
        if (room := self._admission.room) is None:
            raise Refusal(ErrorCode.NOT_SEATED, "That needs a seat. Create or join a room first.")
        if (seat := room.viewer(self._peer)) is None:
            raise Refusal(ErrorCode.NOT_SEATED, "That needs a seat, and you are only watching.")
        return room, seat

    async def _as_seat(self, command: SeatCommand, ref: Ref) -> None:
        live_room, seat = self._seat()
        await live_room.execute(self._peer, seat, command, ref)

    async def _add_to_match(self, command: SeatCommand, ref: Ref) -> None:
        """Carry out a command by which a match can grow without end."""
        live_room, own_seat = self._seat()
        has_space = False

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
            await self._storage.reserve_for_long_match(live_room)
            has_space = True
            await live_room.execute(self._peer, own_seat, within_limits, ref)

    async def _post(self, request: AddPost, ref: Ref) -> None:
        live_room, seat = self._seat()
        self.throttle.count_post(len(request.text))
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

    async def _offer_rematch(self, request: Offer, ref: Ref, attempt: int) -> None:
        entropy, is_paid = fresh_entropy(), False

        def offer(room: Room, seat: Seat) -> Change | None:
            change = rematch.offer_rematch(room, seat, request, entropy=entropy, attempt=attempt)
            if change and change.rematch and not is_paid:
                raise _NeedsSpace(change.rematch.room)
            return change

        try:
            await self._as_seat(offer, ref)
        except _NeedsSpace as new:
            await self._admission.spend_room(new.room.code, has_rival=new.room.has_rival)
            is_paid = True
            await self._as_seat(offer, ref)
