"""A deck's five steps: what each seat owes, and what each of its posts does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

from duelhall_protocol.sealed import decks, lines
from duelhall_protocol.sealed.encoding import BadPost, split
from duelhall_protocol.sealed.group import Point, Scalar, read_scalar
from duelhall_protocol.sealed.handles import pile_of
from duelhall_protocol.sealed.proofs import check_key_proof, check_ring
from duelhall_protocol.seats import Seat, other
from duelhall_server.referee.ledger import Deck, Ledger, Slot

Prove: TypeAlias = Callable[[Callable[[], object]], object]
"""Is handed each slow check, which is pure and raises `BadPost`. A server runs it on another thread."""


class SpoiledDeck(Exception):
    """Both shares of a slot hold, and show no card. Only the holder's tags can cause that."""

    def __init__(self, holder: Seat) -> None:
        self.holder = holder


def duties(pile: str, deck: Deck, seat: Seat) -> Iterator[str]:
    if deck.fan is None:
        yield from [f"fan {pile}"] if seat == deck.holder else []
    elif deck.pick is None:
        yield from [f"pick {pile}"] if seat == deck.picker else []
    elif seat == deck.picker:
        shares = [f"share {handle}" for handle in _owed(deck, seat)]
        yield from shares or (f"ring {handle}" for handle in _lacking_rings(deck))
    else:
        yield from (f"vouch {pile} {card}" for card in _unvouched(deck))
        may_give = not (_unvouched(deck) or _lacking_rings(deck) or _owed(deck, deck.picker))
        for handle in _owed(deck, seat):
            # The holder multiplies only a point that the picker's share, or its ring, has shown to be an
            # unused position. Any other point could be a copy of one of the holder's own cards. The
            # owner's test is a second guard, since for any other slot the picker still owes a share.
            slot = deck.slots[handle]
            if slot.blind is not None or (may_give and slot.owner == deck.picker):
                yield f"share {handle}"


def hand(deck: Deck, seat: Seat) -> list[str]:
    """The handles whose cards this seat alone can read."""
    return [
        handle
        for handle, slot in deck.slots.items()
        if slot.owner == seat and deck.has_share(slot, other(seat)) and not deck.has_share(slot, seat)
    ]


def _owed(deck: Deck, seat: Seat) -> list[str]:
    slots = deck.slots.items()
    return [handle for handle, slot in slots if seat in slot.asked_of and not deck.has_share(slot, seat)]


def _unvouched(deck: Deck) -> list[int]:
    if not any(slot.owner == deck.picker for slot in deck.slots.values()):
        return []
    return [card for card in range(len(deck.cards)) if card not in deck.vouched]


def _lacking_rings(deck: Deck) -> list[str]:
    unused = len(deck.cards) - len(deck.used)
    return [
        handle
        for handle, slot in deck.slots.items()
        if slot.owner == deck.picker and slot.blind is None and slot.ring_size != unused
    ]


def take_step(
    ledger: Ledger, seat: Seat, line: lines.Fan | lines.Pick | lines.Vouch | lines.Ring, prove: Prove
) -> None:
    pile = pile_of(line.handle) if isinstance(line, lines.Ring) else line.pile
    deck, context = _deck(ledger, pile)
    size, due = len(deck.cards), list(duties(pile, deck, seat))
    match line:
        case lines.Fan() if f"fan {pile}" in due:
            prove(partial(decks.check_fan, context, size, line.data))
            deck.fan = line.data
        case lines.Pick() if f"pick {pile}" in due:
            prove(partial(decks.read_pick, line.data, size))
            deck.pick = line.data
        case lines.Vouch() if f"vouch {pile} {line.card}" in due:
            prove(partial(check_ring, context, _fan(deck)[1][line.card], range(size), line.ring))
            deck.vouched.append(line.card)
        # A ring is taken even while shares come first. The holder's post may have made those due while the
        # ring was on its way, and the picker cannot sign anything else until the ring is in.
        case lines.Ring() if seat == deck.picker and deck.pick and line.handle in _lacking_rings(deck):
            prove(partial(check_ring, context, _slot_point(deck, line.handle), deck.unused, line.ring))
            deck.slots[line.handle].ring_size = len(deck.unused)
        case _:
            raise BadPost("That step of the deck is not due from this seat.")


def take_share(ledger: Ledger, seat: Seat, share: lines.Share) -> None:
    """The caller has checked that this seat may post it. Raises `SpoiledDeck`."""
    pile = pile_of(share.handle)
    deck, context = _deck(ledger, pile)
    slot, point = deck.slots[share.handle], _slot_point(deck, share.handle)
    key, tags = _fan(deck)
    if seat == deck.holder:
        slot.product = check_key_proof(context, key, point, share.data)
    else:
        _use_position(deck, slot, point, read_scalar(share.data))
    if slot.product and slot.blind:
        card = decks.card_in(tags, Point(slot.product), Scalar(slot.blind))
        if card is None:
            raise SpoiledDeck(deck.holder)
        ledger.show(ledger.piles[pile], share.handle, deck.cards[card])


def _use_position(deck: Deck, slot: Slot, point: Point, blind: Scalar) -> None:
    position = decks.position_in(point, blind, len(deck.cards))
    if position in deck.used:
        raise BadPost("A share shows a position that is used already.")
    deck.used.append(position)
    slot.blind = blind


def _deck(ledger: Ledger, pile: str) -> tuple[Deck, bytes]:
    deck = ledger.piles[pile].deck if pile in ledger.piles else None
    if deck is None or ledger.match is None:
        raise BadPost("That post names no deck of this match.")
    return deck, decks.context_of(ledger.match, pile)


def _fan(deck: Deck) -> tuple[Point, list[Point]]:
    assert deck.fan
    return decks.split_fan(deck.fan, len(deck.cards))


def _slot_point(deck: Deck, handle: str) -> Point:
    assert deck.pick
    return Point(split(deck.pick, len(deck.slots))[list(deck.slots).index(handle)])
