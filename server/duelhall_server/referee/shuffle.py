"""The `Shuffle` that a game is given in a sealed match.

A move is run again from its start each time that links or shares arrive. So each call here notes its result
in the ledger, and gives the same result when it is made again.
"""

from collections.abc import Sequence
from typing import TypeVar

from duelhall_protocol.sealed.handles import PILE, handle_of, is_handle, pile_of
from duelhall_protocol.sealed.positions import MAX_DECK_SIZE
from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games.chance import SeededShuffle
from duelhall_server.referee.ledger import Deck, Ledger, Pile, Slot

T = TypeVar("T")


class Wait(BaseException):
    """The move lacks a link or a share. It is no `Exception`, so that a game cannot catch it by mistake."""


class SealedShuffle:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._lacks_a_share = False

    def __call__(self, label: str, items: Sequence[T]) -> list[T]:
        if self._ledger.seed is None:
            self._ledger.needs_links = True
            raise Wait
        return SeededShuffle(self._ledger.seed)(label, items)

    def hide(self, label: str, items: Sequence[str]) -> list[str]:
        if not PILE.fullmatch(label):
            raise ValueError(
                f'The name of the pile "{label}" may have only a-z, 0-9 and "-", up to 40 of them.'
            )
        handles = [handle_of(label, place) for place in range(len(items))]
        return list(self._ledger.piles.setdefault(label, Pile(handles, list(items))).handles)

    def show(self, cards: Sequence[str]) -> list[str]:
        ledger = self._ledger
        for handle in self._hidden(cards):
            pile = ledger.piles[pile_of(handle)]
            if pile.deck:
                for seat in SEATS:
                    self._ask(pile.deck, handle, seat)
            else:
                ledger.show(pile, handle, self(handle, pile.unseen)[0])
        if self._hidden(cards):
            raise Wait
        return [ledger.faces.get(card, card) for card in cards]

    def give(self, seat: Seat, cards: Sequence[str]) -> None:
        """It returns nothing, so the move can run on, and both seats' draws are asked for at once."""
        for handle in self._hidden(cards):
            pile = self._ledger.piles[pile_of(handle)]
            deck = pile.deck = pile.deck or self._new_deck(pile, seat)
            if deck.slots[handle].owner is None:
                deck.slots[handle].owner = seat
            self._ask(deck, handle, other(seat))

    def finish(self) -> None:
        """Call it when the game has returned."""
        if self._lacks_a_share:
            raise Wait

    def _hidden(self, cards: Sequence[str]) -> list[str]:
        return [card for card in dict.fromkeys(cards) if is_handle(card) and card not in self._ledger.faces]

    def _new_deck(self, pile: Pile, holder: Seat) -> Deck:
        if len(pile.unseen) > MAX_DECK_SIZE or any(map(is_handle, pile.unseen)):
            raise ValueError(
                f"A card can be given only from a pile of up to {MAX_DECK_SIZE} cards, not handles."
            )
        return Deck(holder, list(pile.unseen), {handle: Slot() for handle in self._hidden(pile.handles)})

    def _ask(self, deck: Deck, handle: str, seat: Seat) -> None:
        slot = deck.slots[handle]
        if seat not in slot.asked_of:
            slot.asked_of.append(seat)
        self._lacks_a_share |= not deck.has_share(slot, seat)
