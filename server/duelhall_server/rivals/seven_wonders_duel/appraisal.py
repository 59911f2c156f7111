"""How good a position is: the points scored, and those that each city can hope for."""

import math
from functools import cache
from typing import NamedTuple

from duelhall_protocol.seats import Seat, other
from duelhall_server.games.seven_wonders_duel import military
from duelhall_server.games.seven_wonders_duel.cities import holdings, reward
from duelhall_server.games.seven_wonders_duel.components import (
    CARDS,
    COINS_PER_POINT,
    COLOUR_OF,
    EFFECTS,
    LAST_AGE,
    LAYOUTS,
    MAX_WONDERS_BUILT,
)
from duelhall_server.games.seven_wonders_duel.prices import MEANS, Market
from duelhall_server.games.seven_wonders_duel.scoring import outcome
from duelhall_server.games.seven_wonders_duel.state import State
from duelhall_server.rivals.seven_wonders_duel.races import ARMS, GREEN_CARDS, arms_worth, science_worth
from duelhall_server.rivals.seven_wonders_duel.trade import mean_trade_cost
from duelhall_server.rivals.seven_wonders_duel.wonders import EXTRA_TURN_WORTH, WONDER_WORTH

WON = 1000.0

_AGE_LENGTH = len(LAYOUTS[1])
_MATCH_LENGTH = LAST_AGE * _AGE_LENGTH
# Over this many last cards, hopes fade to nothing.
_ENDGAME_LENGTH = 12

# All worths are in points.
_COIN_WORTH = 0.45
# What a purse is worth beyond its points, since it keeps options open. It levels off in a full one.
_READY_MONEY_WORTH = 6.5
_READY_MONEY = 8
_LOOT_WORTH = 0.15
_CHAIN_WORTH = 0.6
# Of the cards to come, the share for which a player would like to buy what they lack.
_BUYING_SHARE = 0.34
_ECONOMY_SHARE = 0.6
_WONDER_HOPE = 0.77
_WONDER_TURN_COST = 1.0
# For a whole match, and less as it goes by.
_LASTING_WORTH = {
    **{card: 2.5 for card, colour in COLOUR_OF.items() if colour == "yellow"},
    "strategy": 12.0,
    "masonry": 5.0,
    "urbanism": 4.0,
    "mathematics": 5.0,
}
_GUILD_GROWTH = 5.0

_POINTS = {item: effect["amount"] for item, effect in EFFECTS["points"].items()}
_COUNTED, _SCIENCE = EFFECTS["points_per"], EFFECTS["science"]
_CHAINS = {card: face["chain_to"] for card, face in CARDS.items() if face["chain_to"]}


class _Estate(NamedTuple):
    """What follows from a city's holdings alone."""

    points: int
    lasting_worth: float
    counted: list[str]
    symbols: tuple[str, ...]
    chains: frozenset[str]
    means: frozenset[str]
    unbuilt: tuple[str, ...]


class _Bills(NamedTuple):
    this_age: float
    """For one card."""
    later_ages: float
    """For all their cards."""
    wonders: dict[str, int]


class Appraiser:
    """Serves one turn, remembering what its many positions have in common."""

    def __init__(self) -> None:
        self._estates: dict[tuple[object, ...], _Estate] = {}
        self._bills: dict[tuple[object, ...], _Bills] = {}

    def lead(self, state: State, seat: Seat) -> float:
        """By how many points the seat can expect to win."""
        if result := outcome(state):
            return 0 if result["winner"] is None else WON if result["winner"] == seat else -WON
        mine, theirs = self._estate(state, seat), self._estate(state, other(seat))
        lead = self._worth(state, seat, mine, theirs) - self._worth(state, other(seat), theirs, mine)
        if pawn := military.lead(state, seat):
            leader = mine if pawn > 0 else theirs
            in_play = ARMS.intersection((*state["layout"], *leader.unbuilt))
            lead += math.copysign(arms_worth(abs(pawn), state["age"], in_play), pawn)
        # An extra turn takes the move from one player and gives it to the other, so the move is worth half.
        return lead + EXTRA_TURN_WORTH / 2 * (1 if state["turn"] == seat else -1)

    def _worth(self, state: State, seat: Seat, mine: _Estate, theirs: _Estate) -> float:
        city, age, left = state["cities"][seat], state["age"], cards_left(state)
        future, hope = left / _MATCH_LENGTH, min(left / _ENDGAME_LENGTH, 1)

        worth = mine.points + mine.lasting_worth * future + _LOOT_WORTH * hope * sum(city["looting_tokens"])
        for item in mine.counted:
            worth += reward(state, seat, _COUNTED[item]) + _GUILD_GROWTH * future
        worth += city["coins"] / COINS_PER_POINT
        worth += _READY_MONEY_WORTH * hope * (1 - math.exp(-city["coins"] / _READY_MONEY))
        worth += _CHAIN_WORTH * len(mine.chains & _later_cards(age).union(state["layout"]))

        tokens, greens = state["progress_tokens"], GREEN_CARDS.intersection(state["layout"])
        worth += science_worth(mine.symbols, age, greens, has_tokens=bool(tokens), has_law="law" in tokens)

        bills = self._bills_of(state, seat, mine, theirs)
        spending = _BUYING_SHARE * (bills.later_ages + bills.this_age * (left - _cards_after(age)))
        if "economy" in state["cities"][other(seat)]["progress_tokens"]:
            spending *= 1 + _ECONOMY_SHARE
        return worth - _COIN_WORTH * spending + hope * _wonder_hopes(state, seat, bills.wonders)

    def _estate(self, state: State, seat: Seat) -> _Estate:
        city = state["cities"][seat]
        items = holdings(city)
        if (key := (seat, *items)) not in self._estates:
            self._estates[key] = _Estate(
                points=sum(_POINTS[item] for item in items if item in _POINTS),
                lasting_worth=sum(_LASTING_WORTH[item] for item in items if item in _LASTING_WORTH),
                counted=[item for item in items if item in _COUNTED],
                symbols=tuple(sorted(_SCIENCE[item]["symbol"] for item in items if item in _SCIENCE)),
                chains=frozenset(_CHAINS[item] for item in items if item in _CHAINS),
                means=MEANS.intersection(items),
                unbuilt=tuple(wonder for wonder in city["wonders"] if wonder not in city["built"]),
            )
        return self._estates[key]

    def _bills_of(self, state: State, seat: Seat, mine: _Estate, theirs: _Estate) -> _Bills:
        age = state["age"]
        if (key := (age, mine.means, theirs.means, mine.unbuilt)) not in self._bills:
            market = Market(state, seat)
            now, *later = (mean_trade_cost(market, each) for each in range(age, LAST_AGE + 1))
            prices = {wonder: market.price(wonder)["total"] for wonder in mine.unbuilt}
            self._bills[key] = _Bills(now, _AGE_LENGTH * sum(later), prices)
        return self._bills[key]


def cards_left(state: State) -> int:
    return _cards_after(state["age"]) + _AGE_LENGTH - state["layout"].count(None)


def _cards_after(age: int) -> int:
    return (LAST_AGE - age) * _AGE_LENGTH


@cache
def _later_cards(age: int) -> frozenset[str | None]:
    return frozenset(card for card in _CHAINS.values() if CARDS[card]["age"] > age)


def _wonder_hopes(state: State, seat: Seat, prices: dict[str, int]) -> float:
    room = MAX_WONDERS_BUILT - sum(len(city["built"]) for city in state["cities"])
    if not prices or not room:
        return 0
    has_theology = "theology" in state["cities"][seat]["progress_tokens"]
    gains = []
    for wonder, price in prices.items():
        gains_a_turn = has_theology and wonder not in EFFECTS["extra_turn"]
        worth = WONDER_WORTH[wonder] + EXTRA_TURN_WORTH * gains_a_turn
        gains.append(max(worth - _COIN_WORTH * price - _WONDER_TURN_COST, 0))
    # Whoever has more wonders still to build is the likelier to lose one to the seventh.
    return _WONDER_HOPE * (sum(gains) - min(gains) * len(gains) / (room + 1))
