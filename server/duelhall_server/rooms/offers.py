"""A draw and a rematch: each takes effect when both players have offered it."""

from dataclasses import replace

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.room import Change, Player, Room, Series
from duelhall_server.rooms.seating import code_for


def offer_draw(room: Room, seat: Seat) -> Change | None:
    """A rival never agrees: it plays on."""
    if room.outcome or seat in room.draw_offers:
        return None
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "A draw needs an opponent, and nobody has joined yet.")
    if room.draw_offers:
        return end_early(room, "agreed", None)
    return Change(replace(room, version=room.version + 1, draw_offers=(seat,)))


def offer_rematch(room: Room, seat: Seat, *, entropy: str, attempt: int) -> Change | None:
    """`entropy` is for the new room, and `attempt` counts the codes found taken. A rival always agrees."""
    if not room.outcome:
        raise Refusal(ErrorCode.NOT_OVER, "A rematch can be offered once this match is over.")
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "This room was closed with no opponent in it.")
    if seat in room.rematch_offers:
        return None
    willing = tuple(
        each for each in SEATS if each == seat or each in room.rematch_offers or room.players[each].rival
    )
    room = replace(room, version=room.version + 1, rematch_offers=willing)
    if willing != SEATS:
        return Change(room)
    # Not from the entropy alone, which the record discloses: a stranger could then take the code.
    secret = "".join([room.entropy, *(player.token_hash.hex() for player in room.players)])
    rematch_room = Room(
        code=code_for(secret, attempt),
        game=room.game,
        options=room.options,
        entropy=entropy,
        players=tuple(map(_invited_back, room.players)),
        is_public=room.is_public,
        clock=room.clock and room.clock.reset(),
        series=series_after(room),
    )
    return Change(replace(room, rematch=rematch_room.code), rematch_room=rematch_room)


def _invited_back(player: Player) -> Player:
    return Player(
        name=player.name,
        token_hash=player.token_hash,
        connection="",
        rival=player.rival,
        is_expected=player.rival is None,
    )


def series_after(room: Room) -> Series:
    """The running score, with this finished match in it."""
    assert room.outcome
    winner = room.outcome["winner"]
    _, (first, second), draws = room.series or Series("", (0, 0), 0)
    return Series(room.code, (first + (winner == 0), second + (winner == 1)), draws + (winner is None))
