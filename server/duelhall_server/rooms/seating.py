"""Taking a seat, returning to one, and the pledged deal."""

import hashlib
from dataclasses import replace
from typing import Any

from duelhall_protocol.deal import pledge_of
from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.invites import CODE_ALPHABET, CODE_LENGTH, parse_code
from duelhall_protocol.requests import Create, SeatRequest
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games import Game, Shuffle
from duelhall_server.games.position import Position
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.room import Change, Entry, Player, Room

REPLACED_MESSAGE = "This seat has been resumed somewhere else."


class CodeTaken(Exception):
    """The code that a new room wanted belongs to another room."""


def hash_token(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def code_for(secret: str, attempt: int) -> str:
    """A room's code follows from a secret of its creator, so that creating it again finds the same room."""
    digest = hashlib.sha256(f"room code {attempt} {secret}".encode()).digest()
    return parse_code("".join(CODE_ALPHABET[byte % len(CODE_ALPHABET)] for byte in digest[:CODE_LENGTH]))


def new_room(request: Create, game: Game[Any], *, code: str, entropy: str) -> Room:
    """The room that a `create` asks for, still empty."""
    return Room(
        code=code,
        game=game,
        options=game.settle_options(request.options or {}),
        entropy=entropy,
        is_public=request.public,
        clock=Clock.set_to(request.clock.seconds, request.clock.increment) if request.clock else None,
    )


def sit(room: Room, request: SeatRequest, connection: str) -> Change:
    """Give this connection the token's own seat, or else the free one."""
    token_hash = hash_token(request.token)
    seat = room.seat_of(token_hash)
    if seat is not None and (player := room.seats[seat]):
        if request.reconnect and request.client != player.client:
            raise Refusal(ErrorCode.REPLACED, REPLACED_MESSAGE)
        return Change(room.with_player(seat, replace(player, connection=connection, client=request.client)))
    if seat is None and len(room.players) == len(SEATS):
        raise Refusal(ErrorCode.ROOM_FULL, f"Room {room.code} already has two players.")
    if room.outcome:
        closer = "Your opponent" if room.series else "The host"
        raise Refusal(ErrorCode.NO_SUCH_ROOM, f"{closer} has closed room {room.code}. Ask for a new invite.")
    player = Player(
        name=request.name,
        token_hash=token_hash,
        connection=connection,
        client=request.client,
        pledge=request.pledge,
    )
    room = room.with_player(len(room.players) if seat is None else seat, player)
    if isinstance(request, Create) and request.rival:
        rival = Player(
            name=f"{request.rival.title()} rival", token_hash=b"", connection="", rival=request.rival
        )
        # Two seatings are two versions, as in any other room.
        room = replace(room.with_player(1, rival), version=room.version + 1)
    return _deal_when_ready(room)


def reveal(room: Room, seat: Seat, entropy: str) -> Change | None:
    player = room.players[seat]
    if not room.is_full:
        raise Refusal(ErrorCode.BAD_MESSAGE, "Reveal only once both seats are taken.")
    if pledge_of(entropy) != player.pledge:
        raise Refusal(ErrorCode.BAD_MESSAGE, "That entropy does not match a pledge of this seat.")
    if seat not in room.unrevealed:
        return None
    return _deal_when_ready(room.with_player(seat, replace(player, entropy=entropy)))


def _deal_when_ready(room: Room) -> Change:
    if room.is_full and not room.unrevealed:
        return deal(room, room.shuffle)
    return Change(replace(room, version=room.version + 1))


def deal(room: Room, shuffle: Shuffle) -> Change:
    position, announcements = Position.deal(room.game, room.options, shuffle)
    dealt = replace(room, version=room.version + 1, position=position, outcome=position.outcome)
    return Change(dealt, Entry(None, announcements))
