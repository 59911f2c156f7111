"""What the evaluation is told of a city: pairs of a name and a small whole amount.

Each function takes only what it depends on, so that its answers can be kept and used again.
"""

from collections.abc import Iterator
from typing import TypeAlias

from duelhall_server.games.seven_wonders_duel.components import COINS_PER_POINT, COLOUR_OF, RESOURCES
from duelhall_server.rivals.seven_wonders_duel.masks import (
    COLOUR,
    EXTRA_TURNS,
    NAME,
    THEOLOGY,
    UNBUILT,
    UNBUILT_SHIFT,
    WONDERS,
    bits_in,
)
from duelhall_server.rivals.seven_wonders_duel.scoring import POINTS
from duelhall_server.rivals.seven_wonders_duel.trade import PriceList, production

Features: TypeAlias = Iterator[tuple[str, int]]

# The first few coins are worth the most, so each band has its own weight.
_COIN_BANDS = (2, 4, 7, 11, 16, 24, 40)
_MOST_USEFUL_UNITS = 3
_PARTS_OF_A_COIN = 4
_LAST_CARDS = 4


def of_item(item: int) -> Features:
    name = NAME[item]
    yield f"has {name}", 1
    yield "points", POINTS[item]
    if name in COLOUR_OF:
        yield f"{COLOUR_OF[name]} cards", 1
    elif item & WONDERS:
        yield "wonders built", 1


def of_production(producers: int) -> Features:
    for resource, units in zip(RESOURCES, production(producers), strict=True):
        for unit in range(min(units, _MOST_USEFUL_UNITS)):
            yield f"makes {unit + 1} {resource}", 1


def of_purse(coins: int) -> Features:
    yield "points", coins // COINS_PER_POINT
    for band in _COIN_BANDS:
        yield f"coins up to {band}", min(coins, band)


def of_trade(prices: PriceList, age: int, pays_opponent: bool) -> Features:
    now = round(_PARTS_OF_A_COIN * prices.mean_trade_cost(age))
    later = round(_PARTS_OF_A_COIN * prices.mean_trade_cost(age + 1))
    yield "trade in this age", now
    yield "trade in the next age", later
    if pays_opponent:
        yield "trade paid to the opponent", now + later


def of_wonders(own: int, opponent_unbuilt: int) -> Features:
    """Whoever has more wonders still to build is the likelier to lose one to the seventh."""
    if waiting := (own & UNBUILT) << UNBUILT_SHIFT:
        yield f"{waiting.bit_count()} wonders unbuilt against {opponent_unbuilt}", 1
        yield "extra turns unbuilt", (waiting & extra_turns(own)).bit_count()
        if own & THEOLOGY:
            yield "extra turns by theology", (waiting & ~EXTRA_TURNS).bit_count()


def extra_turns(own: int) -> int:
    return WONDERS if own & THEOLOGY else EXTRA_TURNS


def of_wonder_price(wonder: int, price: int) -> Features:
    yield f"price of {NAME[wonder]}", price
    yield "price of wonders", price


def of_affordable(item: int, is_extra_turn: bool) -> Features:
    yield f"can build {NAME[item]}", 1
    yield "can build wonders" if item & WONDERS else "can build cards", 1
    if is_extra_turn:
        yield "can take extra turns", 1
    if not item & WONDERS:
        yield "can build points", POINTS[item]


def of_discard_pile(discard: int) -> Features:
    """For the owner of the unbuilt Mausoleum."""
    yield "points to revive", max(map(POINTS.__getitem__, bits_in(discard)), default=0)
    for colour, cards in COLOUR.items():
        if discard & cards:
            yield f"{colour} card to revive", 1


def of_stage(age: int, left: int) -> Features:
    yield f"age {age}", 1
    yield "cards left in the age", left


def of_turn(left: int, flips: int, chooses_starter: bool) -> Features:
    """For the mover."""
    if chooses_starter:
        yield "chooses who starts", 1
        return
    yield "to move", 1
    yield "cards about to be turned up", flips
    yield "takes the last card", left % 2
    if left <= _LAST_CARDS:
        yield f"to move with {left} left", 1
