"""Adds up a vector for each feature of a position.

A vector is one large integer: see `PackedLayer`. The sums for parts of a position are kept, since a move
changes few.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from duelhall_server.rivals.seven_wonders_duel import features, races
from duelhall_server.rivals.seven_wonders_duel.features import Features
from duelhall_server.rivals.seven_wonders_duel.layout import Layout
from duelhall_server.rivals.seven_wonders_duel.masks import (
    CARDS,
    ECONOMY,
    SCIENCE,
    THEOLOGY,
    UNBUILT,
    UNBUILT_SHIFT,
    WONDERS,
    bits_in,
)
from duelhall_server.rivals.seven_wonders_duel.position import START, Position
from duelhall_server.rivals.seven_wonders_duel.races import (
    BEARS_ON_ARMS,
    BEARS_ON_SCIENCE,
    GREEN,
    LAW,
    RED,
    UNBUILT_MAUSOLEUM,
)
from duelhall_server.rivals.seven_wonders_duel.scoring import COUNTERS, counted_points
from duelhall_server.rivals.seven_wonders_duel.trade import (
    CHAIN_FROM,
    MEANS,
    PRODUCERS,
    PriceList,
    price_list,
)

_KEPT = 2048
_OWN_MARKET, _OPPOSING_MARKET = MEANS | UNBUILT | THEOLOGY, PRODUCERS | ECONOMY | UNBUILT
_NOT_CARDS = ~CARDS


class _Market(NamedTuple):
    vector: int
    prices: PriceList
    within_reach: list[tuple[int, int]]
    """Each vector that is added if the city has so many coins, the cheapest first."""


class _SeatEncoder:
    def __init__(self, vectors: Mapping[str, int]) -> None:
        self._vectors = vectors
        self._item, self._production = self._kept(features.of_item), self._kept(features.of_production)
        self._purse, self._wonders = self._kept(features.of_purse), self._kept(features.of_wonders)
        self._wonder_price = self._kept(features.of_wonder_price)
        self._affordable = self._kept(features.of_affordable)
        self._discard_pile = self._kept(features.of_discard_pile)
        self._holdings = lru_cache(_KEPT)(self._sum_holdings)
        self._market = lru_cache(_KEPT)(self._sum_market)
        self._science = lru_cache(_KEPT)(self._sum_science)
        self._arms = lru_cache(_KEPT)(self._sum_arms)

    def city(
        self,
        own: int,
        other: int,
        coins: int,
        other_coins: int,
        lead: int,
        layout: Layout,
        tokens: int,
        discard: int,
        is_to_move: bool,
    ) -> int:
        total, prices, within_reach = self._market(own & _OWN_MARKET, other & _OPPOSING_MARKET, layout.age)
        for price, vector in within_reach:
            if price > coins:
                break
            total += vector
        revivable = 0
        if own & UNBUILT_MAUSOLEUM:
            total += self._discard_pile(discard)
            revivable = discard & GREEN
        if own & COUNTERS:
            total += self._vectors["points"] * counted_points(own, other, coins, other_coins)

        face_up, hidden = layout.face_up, layout.to_come
        science, wins, pairs = self._science(
            own & BEARS_ON_SCIENCE, face_up & GREEN, hidden & GREEN, tokens, revivable, other & LAW
        )
        arms, conquests = self._arms(own & BEARS_ON_ARMS, lead, face_up & RED, hidden & RED, layout.age)
        if wins or conquests:
            total += self.total(_threats(wins | conquests, own, coins, prices, layout, is_to_move))
        if is_to_move:
            for card in layout.accessible:
                if prices[card] <= coins or own & CHAIN_FROM[card]:
                    total += self._affordable(card, False)
                    if card & pairs:
                        total += self._vectors["can build a pair"]
        holdings = self._holdings(own & CARDS) + self._holdings(own & _NOT_CARDS)
        return total + holdings + self._purse(coins) + science + arms

    def total(self, found: Features) -> int:
        total, vectors = 0, self._vectors
        for name, amount in found:
            if amount:
                total += vectors[name] if amount == 1 else vectors[name] * amount
        return total

    def _kept(self, find: Callable[..., Features]) -> Callable[..., int]:
        return lru_cache(_KEPT)(lambda *arguments: self.total(find(*arguments)))

    def _sum_holdings(self, items: int) -> int:
        if not items:
            return 0
        # The last card is of the latest age, so the sum without it is the likeliest to have been kept.
        last = 1 << items.bit_length() - 1
        return self._holdings(items ^ last) + self._item(last)

    def _sum_market(self, own: int, other: int, age: int) -> _Market:
        prices, extra_turns = price_list(own & MEANS, other & PRODUCERS), features.extra_turns(own)
        total = self.total(features.of_trade(prices, age, bool(other & ECONOMY)))
        total += self._production(own & PRODUCERS)
        total += self._wonders(own & (UNBUILT | THEOLOGY), (other & UNBUILT).bit_count())
        within_reach, turn_prices = [], []
        for wonder in bits_in((own & UNBUILT) << UNBUILT_SHIFT):
            price, is_extra_turn = prices[wonder], bool(wonder & extra_turns)
            total += self._wonder_price(wonder, price)
            within_reach.append((price, self._affordable(wonder, is_extra_turn)))
            if is_extra_turn:
                turn_prices.append(price)
        if turn_prices:
            turn_prices.sort()
            within_reach.append((turn_prices[0], self._vectors["can take an extra turn"]))
            if len(turn_prices) > 1:
                within_reach.append((sum(turn_prices[:2]), self._vectors["can take two extra turns"]))
        return _Market(total, prices, sorted(within_reach))

    def _sum_science(
        self, own: int, face_up: int, hidden: int, tokens: int, revivable: int, opposing_law: int
    ) -> tuple[int, int, int]:
        """With what would win, and the cards that would earn a token."""
        is_law_boxed = not (own | tokens | opposing_law) & LAW
        return (
            self.total(races.of_science(own, face_up, hidden, tokens, revivable, is_law_boxed)),
            races.wins_by_science(own, tokens, revivable),
            races.pairing_cards(own & SCIENCE) if tokens else 0,
        )

    def _sum_arms(self, own: int, lead: int, face_up: int, hidden: int, age: int) -> tuple[int, int]:
        """With what would win."""
        return self.total(races.of_arms(own, lead, face_up, hidden, age)), races.wins_by_arms(own, lead)


def _threats(
    wins: int, own: int, coins: int, prices: PriceList, layout: Layout, is_to_move: bool
) -> Features:
    """`wins` holds all whose building would win the match."""
    role = "mover" if is_to_move else "waiter"
    for item in bits_in(wins & (WONDERS | layout.face_up | layout.unseen)):
        if prices[item] > coins and not own & CHAIN_FROM.get(item, 0):
            yield "win too dear", 1
        elif item & WONDERS:
            yield f"{role} wins by a wonder", 1
        elif item & layout.accessible_mask:
            yield f"{role} wins by an accessible card", 1
        elif item & layout.face_up:
            yield f"{role} wins by a covered card", 1
        elif face_down := layout.left - layout.face_up.bit_count():
            unseen = layout.unseen.bit_count()
            yield f"{role} wins by a face-down card", round(8 * face_down / unseen)
            if is_to_move and layout.face_up:
                yield "mover wins by a card about to be turned up", round(16 * len(layout.flips) / unseen)


class Encoder:
    def __init__(self, vectors: Sequence[Mapping[str, int]]) -> None:
        """For each seat, the vector of each feature."""
        self._seats = [_SeatEncoder(each) for each in vectors]
        self._stage = cache(self._sum_stage)

    def encode(self, position: Position) -> int:
        """For a position between turns, before the cards that the last move uncovered are turned up."""
        seat, own, other, coins, other_coins, lead, layout, tokens, discard, pending = position
        mover, waiter = self._seats[seat], self._seats[1 - seat]
        return (
            self._stage(seat, layout.age, layout.left, len(layout.flips), pending == START)
            + mover.city(own, other, coins, other_coins, lead, layout, tokens, discard, True)
            + waiter.city(other, own, other_coins, coins, -lead, layout, tokens, discard, False)
        )

    def _sum_stage(self, seat: int, age: int, left: int, flips: int, chooses_starter: bool) -> int:
        stage = sum(each.total(features.of_stage(age, left)) for each in self._seats)
        return stage + self._seats[seat].total(features.of_turn(left, flips, chooses_starter))
