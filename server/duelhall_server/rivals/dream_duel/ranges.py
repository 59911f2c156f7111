"""A range is the chance of each hand that a player may hold, as far as a spectator can tell."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias, TypeVar

from duelhall_server.games.dream_duel.cards import PLACES

_Key = TypeVar("_Key")
CARDS = list(PLACES)
MOST_COPIES = max(place["copies"] for place in PLACES.values())

Counts: TypeAlias = tuple[int, ...]
"""How many copies there are of each of `CARDS`."""
Range: TypeAlias = dict[Counts, float]
Spread: TypeAlias = list[list[float]]
"""For each card, the chance of holding each number of copies."""


def counts_of(cards: Iterable[str]) -> Counts:
    return tuple(map(list(cards).count, CARDS))


def changed(counts: Counts, card: int, by: int) -> Counts:
    return (*counts[:card], counts[card] + by, *counts[card + 1 :])


def dealt(unseen: Counts, size: int) -> Range:
    """The range of a hand that is dealt at random from these cards."""
    ways = {hand: math.prod(map(math.comb, unseen, hand)) for hand in _hands(size)}
    return normalized({hand: count for hand, count in ways.items() if count})


def after_drawing(hands: Range, unseen: Counts) -> Range:
    """`unseen` counts the hand and the deck together."""
    drawn: Range = defaultdict(float)
    for hand, chance in hands.items():
        for held, copies, larger in zip(hand, unseen, _one_more(hand), strict=True):
            if copies > held:
                drawn[larger] += chance * (copies - held)
    return normalized(drawn)


def normalized(weights: dict[_Key, float]) -> dict[_Key, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def thinned(hands: Range, least: float) -> Iterator[tuple[Counts, float]]:
    """Nearly the same range in fewer hands. An unlikely hand passes its chance on to a similar one."""
    carried = least / 2
    for hand in sorted(hands):
        if (chance := hands[hand]) >= least:
            yield hand, chance
        elif (carried := carried + chance) >= least:
            carried -= least
            yield hand, least


def spread_of(hands: Iterable[tuple[Counts, float]]) -> Spread:
    spread = [[0.0] * (MOST_COPIES + 1) for _ in CARDS]
    for hand, chance in hands:
        for chances, held in zip(spread, hand, strict=True):
            chances[held] += chance
    return spread


@cache
def _hands(size: int) -> list[Counts]:
    return [counts_of(cards) for cards in itertools.combinations_with_replacement(CARDS, size)]


@cache
def _one_more(hand: Counts) -> list[Counts]:
    return [changed(hand, card, 1) for card in range(len(CARDS))]
