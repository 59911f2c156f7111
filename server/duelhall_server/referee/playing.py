"""Runs the game's own rules for the setup, or for the moves that are pending."""

from typing import Any, NamedTuple

from duelhall_protocol.sealed.handles import with_faces
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.position import Position
from duelhall_server.referee.choices import find_choices
from duelhall_server.referee.ledger import Ledger
from duelhall_server.referee.shuffle import SealedShuffle, Wait


class Played(NamedTuple):
    position: Position
    announcements: list[Announcement]
    moves: list[tuple[Seat, str]]
    turns_ended: list[Seat]
    """Each entry earns that seat a clock's increment."""


def play_pending(
    game: Game[Any], options: Options, ledger: Ledger, position: Position | None
) -> Played | None:
    """Returns None if a link or a share is lacking. The ledger then says which."""
    if ledger.needs_links:
        return None
    shuffle = SealedShuffle(ledger)
    try:
        if position is None:
            after, announcements = Position.deal(game, options, shuffle)
        else:
            after, announcements = _play_moves(ledger, position, shuffle)
        shuffle.finish()
    except Wait:
        return None
    after = Position(game, with_faces(after.state, final_faces(ledger)))
    played = Played(after, announcements, ledger.pending, _turns_ended(ledger, position, after))
    ledger.pending, ledger.seed = [], None
    for party in ledger.parties:
        party.locks, party.opened = [], []
    return played


def _play_moves(
    ledger: Ledger, position: Position, shuffle: SealedShuffle
) -> tuple[Position, list[Announcement]]:
    announcements: list[Announcement] = []
    for seat, action in ledger.pending:
        told_already = _told_at_the_lock(position, seat, action) if ledger.parties[seat].locks else []
        position, told = position.play(seat, action, shuffle)
        announcements += [each for each in told if each not in told_already]
    return position, announcements


def _told_at_the_lock(position: Position, seat: Seat, action: str) -> list[Announcement]:
    """What was announced when the lock was posted, which must not be announced again."""
    # `note_lock` changes the state that it is given, and `with_faces` makes a copy.
    return position.game.note_lock(with_faces(position.state, {}), seat, action)


def _turns_ended(ledger: Ledger, before: Position | None, after: Position) -> list[Seat]:
    """A round of locks is one turn for each seat. An action that needs a hidden card counts too."""
    if before is None:
        return []
    game, movers = after.game, list(dict.fromkeys(seat for seat, _ in ledger.pending))
    if after.outcome or any(party.locks for party in ledger.parties):
        return movers
    if game.turn(after.state) != game.turn(before.state):
        return movers
    return [seat for seat in movers if not find_choices(game, after.state, ledger, seat).actions]


def final_faces(ledger: Ledger) -> dict[str, str]:
    """Each shown handle's face, following on where that is a handle that has been shown too."""
    faces = {}
    for handle, face in ledger.faces.items():
        while face in ledger.faces:
            face = ledger.faces[face]
        faces[handle] = face
    return faces
