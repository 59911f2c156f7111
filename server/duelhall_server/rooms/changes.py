"""What each entry of the log does to a room.

A command checks that something is allowed, and makes the entry. `apply` checks nothing, and gives the same
room in every process. That is how a process follows another's commits, and how a room is loaded.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple, TypeAlias, assert_never

from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games.position import Position
from duelhall_server.referee import Referee, Step
from duelhall_server.referee.referee import skip_proof
from duelhall_server.rooms.entries import (
    Announced,
    Dealt,
    Ended,
    Entry,
    Moved,
    Offered,
    Opened,
    Posted,
    RematchOpened,
    Revealed,
    Sealed,
    SeatTaken,
)
from duelhall_server.rooms.room import DrawOffer, Receipt, Room


class Change(NamedTuple):
    """What a command asks to have stored: the entries to append, and the room as it is after them."""

    room: Room
    entries: tuple[Entry, ...] = ()
    rematch: "Change | None" = None
    """Opens a rematch's room, which must be stored before `room` tells of it."""

    def then(self, later: "Change") -> "Change":
        """Both as one. `later` must start from this change's room."""
        return Change(later.room, self.entries + later.entries, later.rematch)


Command: TypeAlias = Callable[[Room], Change | None]
"""Gives None when there is nothing to do, and raises `Refusal` to say no."""


def open_room(code: str, entry: Opened) -> Change:
    room = Room(
        code=code,
        game=entry.game,
        rules_version=entry.rules_version,
        options=entry.options,
        entropy=entry.entropy,
        is_public=entry.is_public,
        clock=entry.clock,
        series=entry.series,
        players=entry.players,
    )
    return Change(room, (entry,))


def append(room: Room, *entries: Entry) -> Change:
    return Change(reduce(apply, entries, room), entries)


def apply(room: Room, entry: Entry) -> Room:
    version = room.version + 1
    match entry:
        case Moved(seat=seat, action=action):
            assert room.position
            position, _ = room.position.play(seat, action, room.shuffle)
            return after_move(room, seat, action, position)
        case Posted(post=post):
            assert room.referee
            return after_post(room, post.seat, room.referee.accept(post, prove=skip_proof))
        case Sealed():
            return replace(room, referee=Referee.start(room.game, room.rules_version, room.options))
        case SeatTaken(seat=seat, player=player):
            return replace(room, version=version, players=room.players_with(seat, player))
        case Revealed(seat=seat, entropy=entropy):
            player = replace(room.players[seat], entropy=entropy)
            return replace(room, version=version, players=room.players_with(seat, player))
        case Dealt():
            position, _ = Position.deal(room.game, room.options, room.shuffle)
            return after_deal(room, position)
        case Offered(seat=seat, what=what):
            if what == "draw":
                return replace(room, version=version, draw_offer=DrawOffer(seat, entry.survives_own_move))
            return replace(room, version=version, rematch_offers=_willing_to_play_again(room, seat))
        case Ended(outcome=outcome):
            return replace(room, version=version, outcome=outcome, draw_offer=None)
        case RematchOpened(code=code):
            return replace(room, rematch=code)
        case Opened() | Announced():
            return room
        case _:
            assert_never(entry)


def after_deal(room: Room, position: Position) -> Room:
    """The version stays, since the deal is stored with the seating or the reveal that allowed it."""
    return replace(room, position=position, outcome=position.outcome)


def after_move(room: Room, seat: Seat, action: str, position: Position) -> Room:
    assert room.position
    game, player, clock = room.game, room.players[seat], room.clock
    if clock and (not position.actions[seat] or game.turn(position.state) != game.turn(room.position.state)):
        clock = clock.after_turn(seat)
    player = player.changed(prompt_id=player.prompt_id + 1, receipt=Receipt(player.prompt_id, action))
    offer = room.draw_offer
    offer_stands = offer and offer.seat == seat and offer.survives_own_move and not position.outcome
    return room.changed(
        version=room.version + 1,
        last_move_version=room.version + 1,
        moves_made=room.moves_made + 1,
        players=room.players_with(seat, player),
        position=position,
        outcome=position.outcome,
        clock=clock,
        draw_offer=offer if offer_stands else None,
    )


def after_post(room: Room, seat: Seat, step: Step) -> Room:
    referee, player, clock = step.referee, room.players[seat], room.clock
    for mover in step.turns_ended:
        clock = clock and clock.after_turn(mover)
    prompt_id, offerer = referee.ledger.parties[seat].choices + 1, referee.ledger.draw_offer
    is_choice = prompt_id != player.prompt_id
    return room.changed(
        version=room.version + 1,
        last_move_version=room.version + 1 if is_choice else room.last_move_version,
        moves_made=room.moves_made + is_choice,
        players=room.players_with(seat, player.changed(prompt_id=prompt_id)),
        referee=referee,
        position=referee.position,
        outcome=referee.outcome,
        clock=clock,
        draw_offer=None if offerer is None else DrawOffer(offerer, survives_own_move=False),
    )


def _willing_to_play_again(room: Room, seat: Seat) -> tuple[Seat, ...]:
    """A rival always agrees."""
    return tuple(
        each for each in SEATS if each == seat or each in room.rematch_offers or room.players[each].rival
    )
