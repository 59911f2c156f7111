"""A draw and a rematch: each takes effect when both players have offered it."""

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import ABORTED
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.rooms.changes import Change, append, open_room
from duelhall_server.rooms.entries import Offered, Opened, RematchOpened
from duelhall_server.rooms.moves import end_early
from duelhall_server.rooms.room import Player, Room, Series
from duelhall_server.rooms.sealing import needs_a_post
from duelhall_server.rooms.seating import code_for


def offer_draw(room: Room, seat: Seat, *, version: int | None = None) -> Change | None:
    """A rival never agrees: it plays on."""
    if room.referee:
        raise needs_a_post()
    standing = room.draw_offer
    if room.outcome or (standing and standing.seat == seat) or _is_out_of_date(room, version):
        return None
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "A draw needs an opponent, and nobody has joined yet.")
    if standing:
        return end_early(room, "agreed", None)
    return append(room, Offered(seat, "draw", survives_own_move=version is not None))


def _is_out_of_date(room: Room, version: int | None) -> bool:
    """A client resends an offer whose answer was lost, and by then a move may have declined it."""
    if version is not None and version > room.version:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"The room has not reached version {version}.")
    return version is not None and version < room.last_move_version


def offer_rematch(
    room: Room, seat: Seat, *, version: int | None = None, entropy: str, attempt: int
) -> Change | None:
    """`entropy` is for the new room, and `attempt` counts the codes that were found to be taken."""
    if not room.outcome:
        raise Refusal(ErrorCode.NOT_OVER, "A rematch can be offered once this match is over.")
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "This room was closed with no opponent in it.")
    if seat in room.rematch_offers or _is_out_of_date(room, version):
        return None
    offered = append(room, Offered(seat, "rematch"))
    if offered.room.rematch_offers != SEATS:
        return offered
    rematch = rematch_room(room, entropy=entropy, attempt=attempt)
    return offered.then(append(offered.room, RematchOpened(rematch.room.code)))._replace(rematch=rematch)


def rematch_room(room: Room, *, entropy: str, attempt: int) -> Change:
    # The record discloses the entropy, so from that alone a stranger could work out the code and take it.
    secret = "".join([room.entropy, *(player.token_hash.hex() for player in room.players)])
    opened = Opened(
        game=room.game,
        rules_version=room.game.rules_version,
        options=room.options,
        entropy=entropy,
        is_public=room.is_public,
        clock=room.clock and room.clock.reset(),
        series=series_after(room),
        players=tuple(_invited_back(player, was_sealed=room.referee is not None) for player in room.players),
    )
    return open_room(code_for(secret, attempt), opened)


def _invited_back(player: Player, *, was_sealed: bool) -> Player:
    return Player(
        name=player.name,
        token_hash=player.token_hash,
        rival=player.rival,
        is_expected=player.rival is None,
        sealed="require" if was_sealed else None,
    )


def series_after(room: Room) -> Series:
    """The running score, with this finished match in it."""
    assert room.outcome
    winner = room.outcome["winner"]
    _, (first, second), draws = room.series or Series("", (0, 0), 0)
    is_draw = winner is None and room.outcome["reason"] != ABORTED
    return Series(room.code, (first + (winner == 0), second + (winner == 1)), draws + is_draw)
