"""Playing again, at the same game or another. It takes two offers with the same terms."""

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import ABORTED
from duelhall_protocol.requests import Offer
from duelhall_protocol.seats import Seat, other
from duelhall_server.games.registry import find_game
from duelhall_server.rooms.changes import Change, append, open_room
from duelhall_server.rooms.clock import Clock
from duelhall_server.rooms.entries import Offered, Opened, RematchOpened
from duelhall_server.rooms.offers import is_out_of_date
from duelhall_server.rooms.room import Player, Room, Series, Terms
from duelhall_server.rooms.seating import code_for

MOST_PROPOSALS = 10
"""Each is stored, and shown to the opponent. After so many a seat can still accept."""


def offer_rematch(room: Room, seat: Seat, request: Offer, *, entropy: str, attempt: int) -> Change | None:
    """`entropy` is for the new room, and `attempt` counts the codes that were found to be taken."""
    if not room.outcome:
        raise Refusal(ErrorCode.NOT_OVER, "A rematch can be offered once this match is over.")
    if not room.is_full:
        raise Refusal(ErrorCode.ILLEGAL_ACTION, "This room was closed with no opponent in it.")
    if room.rematch or is_out_of_date(room, request.version):
        return None
    terms = _terms_of(room, request)
    changed = None if terms == room.terms else terms
    own, theirs = room.proposals[seat], room.proposals[other(seat)]
    if own and own.terms == changed:
        return None
    offered = append(room, Offered(seat, "rematch", terms=changed))
    if room.has_rival or (theirs and theirs.terms == changed):
        rematch = _rematch_room(room, terms, entropy=entropy, attempt=attempt)
        return offered.then(append(offered.room, RematchOpened(rematch.room.code)))._replace(rematch=rematch)
    if own and own.number >= MOST_PROPOSALS:
        message = f"You have made {MOST_PROPOSALS} offers of a rematch, so you can now only accept one."
        raise Refusal(ErrorCode.ILLEGAL_ACTION, message)
    return offered


def _terms_of(room: Room, request: Offer) -> Terms:
    """What the offer leaves out stays as it was, but another game has its own default options."""
    played, game = room.terms, find_game(request.game) if request.game else room.game
    keeps_options = request.options is None and game.id == played.game
    clock = Clock.of(request.clock) if request.clock else None
    terms = Terms(
        game.id,
        played.options if keeps_options else game.settle_options(request.options or {}),
        clock if "clock" in request.model_fields_set else played.clock,
        played.is_sealed if request.sealed is None else request.sealed,
    )
    if terms.is_sealed and (room.has_rival or not game.sealable):
        what = "A match against a rival" if room.has_rival else game.title
        raise Refusal(ErrorCode.ILLEGAL_ACTION, f"{what} cannot be sealed. Offer it unsealed.")
    return terms


def _rematch_room(room: Room, terms: Terms, *, entropy: str, attempt: int) -> Change:
    # The record discloses the entropy, so from that alone a stranger could work out the code and take it.
    secret = "".join([room.entropy, *(player.token_hash.hex() for player in room.players)])
    # An attempt that failed may have left a room behind, which must not be taken for one of other terms.
    secret += "" if terms == room.terms else repr(terms)
    game = room.game if terms.game == room.game.id else find_game(terms.game)
    opened = Opened(
        game=game,
        rules_version=game.rules_version,
        options=terms.options,
        entropy=entropy,
        is_public=room.is_public,
        clock=terms.clock,
        series=series_after(room),
        players=tuple(_invited_back(player, is_sealed=terms.is_sealed) for player in room.players),
    )
    return open_room(code_for(secret, attempt), opened)


def _invited_back(player: Player, *, is_sealed: bool) -> Player:
    return Player(
        name=player.name,
        token_hash=player.token_hash,
        rival=player.rival,
        is_expected=player.rival is None,
        sealed="require" if is_sealed else None,
    )


def series_after(room: Room) -> Series:
    """The running score, with this finished match in it."""
    assert room.outcome
    winner = room.outcome["winner"]
    _, (first, second), draws = room.series or Series("", (0, 0), 0)
    if room.is_practice:
        return Series(room.code, (first, second), draws)
    is_draw = winner is None and room.outcome["reason"] != ABORTED
    return Series(room.code, (first + (winner == 0), second + (winner == 1)), draws + is_draw)
