"""Runs the game's own rules for the setup, or for the moves that are pending."""

from typing import Any, NamedTuple

from duelhall_protocol.sealed.handles import with_faces
from duelhall_protocol.seats import Seat
from duelhall_server.games import Announcement, Game, Options
from duelhall_server.games.position import Position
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
            dealt, announcements = Position.deal(game, options, shuffle)
            played = Played(_with_shown_faces(dealt, ledger), announcements, [], [])
        else:
            played = _play_moves(ledger, position, shuffle)
        shuffle.finish()
    except Wait:
        return None
    ledger.pending, ledger.seed = [], None
    for party in ledger.parties:
        party.locks, party.opened = [], []
    return played


def _play_moves(ledger: Ledger, position: Position, shuffle: SealedShuffle) -> Played:
    announcements: list[Announcement] = []
    turns_ended = []
    for number, (seat, action) in enumerate(ledger.pending, start=1):
        before = position
        position, news = before.play(seat, action, shuffle)
        # Not sooner, since the ledger also has what an earlier run of the last move showed.
        if number == len(ledger.pending):
            position = _with_shown_faces(position, ledger)
        # A lock was told of when it was made.
        told = (
            before.game.note_lock(with_faces(before.state, {}), seat, action)
            if ledger.parties[seat].locks
            else []
        )
        announcements += [each for each in news if each not in told]
        if position.ends_turn(seat, before):
            turns_ended.append(seat)
    return Played(position, announcements, ledger.pending, turns_ended)


def _with_shown_faces(position: Position, ledger: Ledger) -> Position:
    return Position(position.game, with_faces(position.state, final_faces(ledger)))


def final_faces(ledger: Ledger) -> dict[str, str]:
    """Each shown handle's face, following on where that is a handle that has been shown too."""
    faces = {}
    for handle, face in ledger.faces.items():
        while face in ledger.faces:
            face = ledger.faces[face]
        faces[handle] = face
    return faces
