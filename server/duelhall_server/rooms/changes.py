"""What each entry of the log does to a room.

A command checks that something is allowed, and makes the entry. `apply` checks nothing, and gives the same
room in every process. That is how a process follows another's commits, and how a room is loaded.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias, assert_never

from msgspec.structs import replace

from duelhall_protocol.sealed.lines import is_about_an_offer
from duelhall_protocol.sealed.transcript import Post
from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games import Announcement, Shuffle
from duelhall_server.games.position import Position
from duelhall_server.games.takebacks import Takebacks, has_takebacks
from duelhall_server.referee import Referee, Step
from duelhall_server.referee.referee import skip_proof
from duelhall_server.rooms.entries import (
    Announced,
    Dealt,
    Declined,
    Ended,
    Entry,
    Hinted,
    Moved,
    Offered,
    Opened,
    Posted,
    RematchOpened,
    Revealed,
    Sealed,
    SeatTaken,
    Started,
    TookBack,
)
from duelhall_server.rooms.room import DrawOffer, Practice, Proposal, Receipt, Room, Terms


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
SeatCommand: TypeAlias = Callable[[Room, Seat], Change | None]
"""A command of the player in a seat."""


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
            return after_move(room, seat, action, *room.position.play(seat, action, room.shuffle))
        case TookBack(seat=seat):
            return after_takeback(room, seat, room.shuffle)[0]
        case Posted(post=post):
            assert room.referee
            return after_post(room, post, room.referee.accept(post, prove=skip_proof))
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
        case Started(state=state):
            position = Position.unpack(room.game, state, room.rules_version)
            return replace(after_deal(room, position), practice=Practice(has_start=True))
        case Hinted():
            practice = replace(room.practice or Practice(), has_hint=True, moves_outside_hint=room.moves_made)
            return replace(room, version=version, practice=practice)
        case Offered():
            return replace(_after_offer(room, entry), version=version)
        case Declined():
            return replace(room, version=version, takebacks=room.takebacks.without_request())
        case Ended(outcome=outcome):
            takebacks = room.takebacks.without_request()
            return replace(room, version=version, outcome=outcome, draw_offer=None, takebacks=takebacks)
        case RematchOpened(code=code):
            return replace(room, rematch=code)
        case Opened() | Announced():
            return room
        case _:
            assert_never(entry)


def after_deal(room: Room, position: Position) -> Room:
    """The version stays, since the deal is stored with the seating or the reveal that allowed it."""
    return replace(room, position=position, outcome=position.outcome)


def after_move(
    room: Room, seat: Seat, action: str, position: Position, announcements: Sequence[Announcement]
) -> Room:
    assert room.position
    player, clock = room.players[seat], room.clock
    # The turn is asked for first, so that each position works it out while its state is at hand.
    if clock and (position.outcome or position.turn != room.position.turn or not position.actions[seat]):
        clock = clock.after_turn(seat)
    player = replace(player, prompt_id=player.prompt_id + 1, receipt=Receipt(player.prompt_id, action))
    offer = room.draw_offer
    offer_stands = offer and offer.seat == seat and offer.survives_own_move and not position.outcome
    return replace(
        room,
        version=room.version + 1,
        last_move_version=room.version + 1,
        moves_made=room.moves_made + 1,
        players=room.players_with(seat, player),
        position=position,
        outcome=position.outcome,
        clock=clock and clock.after_move(seat),
        draw_offer=offer if offer_stands else None,
        takebacks=_takebacks_after_move(room, seat, action, announcements),
    )


def _takebacks_after_move(
    room: Room, seat: Seat, action: str, announcements: Sequence[Announcement]
) -> Takebacks:
    assert room.position
    game, has_rival = room.game, room.has_rival
    if not has_takebacks(game, is_against_rival=has_rival):
        return room.takebacks
    if not has_rival and game.reveals and (reason := game.reveals(announcements)):
        return room.takebacks.after_final_move(seat, reason)
    return room.takebacks.after_move(room.position, seat, action)


def after_takeback(room: Room, seat: Seat, shuffle: Shuffle) -> tuple[Room, list[Announcement]]:
    """An open prompt's id is used up, so that an answer on its way cannot land in the earlier position."""
    takebacks, position, announcements = room.takebacks.take_back(
        seat, room.game, shuffle, begins_practice=room.has_rival and not room.is_practice
    )
    practice = room.practice
    if practice and (outside := practice.moves_outside_hint) is not None:
        outside += room.takebacks.trail.moves_to_undo(seat)
        # Clients count back through every event that stands, so one among the undone moves goes with them.
        if outside > room.moves_made:
            announcements, outside = _with_more_undone(announcements, 1), None
        practice = replace(practice, moves_outside_hint=outside)
    players = tuple(
        replace(player, prompt_id=player.prompt_id + (each in room.waiting_for))
        for each, player in enumerate(room.players)
    )
    after = replace(
        room,
        version=room.version + 1,
        last_move_version=room.version + 1,
        players=players,
        position=position,
        clock=room.clock and room.clock.after_move(*SEATS),
        draw_offer=None,
        takebacks=takebacks,
        practice=practice,
    )
    return after, announcements


def _with_more_undone(takeback: Sequence[Announcement], events: int) -> list[Announcement]:
    return [Announcement(told, {**event, "events": event["events"] + events}) for told, event in takeback]


def after_post(room: Room, post: Post, step: Step) -> Room:
    referee, ledger, clock = step.referee, step.referee.ledger, room.clock
    moves_made = sum(party.choices for party in ledger.parties)
    is_takeback = ledger.takebacks.count > room.takebacks.count
    if clock:
        for mover in step.turns_ended:
            clock = clock.after_turn(mover)
        # A duty renews a deadline as a move does, but an offer must not.
        if is_takeback:
            clock = clock.after_move(*SEATS)
        elif not is_about_an_offer(post.text):
            clock = clock.after_move(post.seat)
    draw_offer = None if ledger.draw_offer is None else DrawOffer(ledger.draw_offer, survives_own_move=False)
    has_moved = is_takeback or moves_made > room.moves_made
    return replace(
        room,
        version=room.version + 1,
        last_move_version=room.version + 1 if has_moved else room.last_move_version,
        moves_made=moves_made,
        players=tuple(replace(room.players[seat], prompt_id=referee.answered(seat) + 1) for seat in SEATS),
        referee=referee,
        position=referee.position,
        outcome=referee.outcome,
        clock=clock,
        draw_offer=draw_offer,
        takebacks=ledger.takebacks,
    )


def _after_offer(room: Room, offer: Offered) -> Room:
    match offer.what:
        case "draw":
            return replace(room, draw_offer=DrawOffer(offer.seat, offer.survives_own_move))
        case "takeback":
            return replace(room, takebacks=room.takebacks.after_request(offer.seat))
        case "rematch":
            first, second = (_proposal_after(room, seat, offer.seat, offer.terms) for seat in SEATS)
            return replace(room, proposals=(first, second))


def _proposal_after(room: Room, seat: Seat, offerer: Seat, terms: Terms | None) -> Proposal | None:
    """A rival always agrees."""
    earlier = room.proposals[seat]
    if seat == offerer or room.players[seat].rival:
        return Proposal(terms, earlier.number + 1 if earlier else 1)
    return earlier
