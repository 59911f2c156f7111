"""What a seat must post next, unasked."""

from duelhall_protocol.seats import SEATS, Seat
from duelhall_server.games.position import Position
from duelhall_server.referee import decks
from duelhall_server.referee.ledger import Ledger


def duties_of(ledger: Ledger, position: Position | None, seat: Seat) -> list[str]:
    party = ledger.parties[seat]
    if party.key is None:
        return ["hello"]
    duties = ["link"] if ledger.needs_links and party.link is None else []
    if len(party.opened) < len(party.locks) and is_round_locked(ledger, position):
        duties.append("open")
    for pile, deck in ledger.decks.items():
        duties += decks.duties(pile, deck, seat)
    return duties


def locks_left(ledger: Ledger, position: Position, seat: Seat) -> int:
    return position.game.secret_moves(position.state, seat) - len(ledger.parties[seat].locks)


def is_round_locked(ledger: Ledger, position: Position | None) -> bool:
    return position is not None and not any(locks_left(ledger, position, seat) for seat in SEATS)


def hand_of(ledger: Ledger, seat: Seat) -> list[str]:
    return [handle for deck in ledger.decks.values() for handle in decks.hand(deck, seat)]
