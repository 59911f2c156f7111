"""Taking a seat, returning to one, and the pledged deal."""

import hashlib
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.invites import CODE_ALPHABET, CODE_LENGTH, parse_code
from duelhall_protocol.names import is_blank, name_to_store
from duelhall_protocol.requests import Create, SeatRequest
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games import Game, Shuffle
from duelhall_server.games.position import Position
from duelhall_server.rooms.changes import Change, after_deal, append, open_room
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.entries import Dealt, Opened, Revealed, Sealed, SeatTaken, Started
from duelhall_server.rooms.room import Holder, Player, Room, find_seat
from duelhall_server.rooms.sealing import is_sealed, needs_a_post, sealing_asked_for

REPLACED_MESSAGE = "This seat has been resumed somewhere else."


class CodeTaken(Exception):
    """The code that a new room wanted belongs to another room."""


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def code_for(secret: str, attempt: int) -> str:
    """A room's code follows from a secret of its creator, so that creating it again finds the same room."""
    digest = hashlib.sha256(f"room code {attempt} {secret}".encode()).digest()
    return parse_code("".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in digest[:CODE_LENGTH]))


def new_room(
    request: Create, game: Game[Any], *, code: str, entropy: str, start: Started | None = None
) -> Change:
    """The room that a `create` asks for, with nobody in it yet."""
    opened = Opened(
        game=game,
        rules_version=game.rules_version,
        options=game.settle_options(request.options or {}),
        entropy=entropy,
        is_public=request.public,
        clock=Clock.of(request.clock) if request.clock else None,
    )
    change = open_room(code, opened)
    return change.then(append(change.room, start)) if start else change


def is_creator(players: Sequence[Player], token_hash: bytes) -> bool:
    """Against a rival, the creator may have either seat."""
    seat = find_seat(players, token_hash)
    return seat == 0 or (seat is not None and players[0].rival is not None)


def sit(room: Room, request: SeatRequest, connection: str) -> Change:
    """Give this connection the token's own seat, or else the free one."""
    token_hash, holder = hash_token(request.token), Holder(connection, request.client)
    seat = room.seat_of(token_hash)
    if seat is not None and room.seats[seat]:
        earlier = room.holders[seat]
        if request.reconnect and earlier and request.client != earlier.client:
            raise Refusal(ErrorCode.REPLACED, REPLACED_MESSAGE)
        return Change(_with_holder(room, seat, holder))
    if seat is None and len(room.players) == len(SEATS):
        raise Refusal(ErrorCode.ROOM_FULL, f"Room {room.code} already has two players.")
    if room.outcome:
        closer = "Your opponent" if room.series else "The host"
        raise Refusal(ErrorCode.NO_SUCH_ROOM, f"{closer} has closed room {room.code}. Ask for a new invite.")
    # A seat in a rematch is its player's already, whatever they are called.
    if seat is None and is_blank(request.name):
        raise Refusal(ErrorCode.BAD_MESSAGE, "A name needs a character that can be seen. Choose another.")
    if seat is None:
        start = request.start if isinstance(request, Create) else None
        seat = start.seat if start else len(room.players)
    return take_seat(_with_holder(room, seat, holder), request, seat)


def take_seat(room: Room, request: SeatRequest, seat: Seat) -> Change:
    """With the rival that a `create` asks for, and the deal if nothing else is awaited."""
    opponent = next((player.name for index, player in enumerate(room.players) if index != seat), None)
    name = name_to_store(request.name, seat, opponent)
    player = Player(
        name=name,
        token_hash=hash_token(request.token),
        pledge=request.pledge,
        sealed=sealing_asked_for(room, seat, request),
        knows_takebacks="takeback" in request.features,
    )
    entries = [SeatTaken(seat, player)]
    if isinstance(request, Create) and request.rival:
        rival = Player(name=f"{request.rival.title()} rival", token_hash=b"", rival=request.rival)
        entries.insert(other(seat), SeatTaken(other(seat), rival))
    return _deal_when_ready(append(room, *entries))


def _with_holder(room: Room, seat: Seat, holder: Holder) -> Room:
    first, second = room.holders
    return replace(room, holders=(holder, second) if seat == 0 else (first, holder))


def reveal(room: Room, seat: Seat, entropy: str) -> Change | None:
    if room.referee:
        raise needs_a_post()
    if not room.is_full:
        raise Refusal(ErrorCode.BAD_MESSAGE, "Reveal only once both seats are taken.")
    if pledge_of(entropy) != room.players[seat].pledge:
        raise Refusal(ErrorCode.BAD_MESSAGE, "That entropy does not match a pledge of this seat.")
    if seat not in room.unrevealed:
        return None
    return _deal_when_ready(append(room, Revealed(seat, entropy)))


def _deal_when_ready(change: Change) -> Change:
    room = change.room
    if room.position:
        return change
    if room.is_full and is_sealed(room):
        return change.then(append(room, Sealed()))
    return change.then(deal(room, room.shuffle)) if room.is_full and not room.unrevealed else change


def deal(room: Room, shuffle: Shuffle) -> Change:
    position, announcements = Position.deal(room.game, room.options, shuffle)
    return Change(after_deal(room, position), (Dealt(announcements),))
