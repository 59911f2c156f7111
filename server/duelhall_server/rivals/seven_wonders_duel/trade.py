"""What cards and wonders cost, for cities that are masks."""

from functools import cache, lru_cache
from operator import mul

from duelhall_server.games.seven_wonders_duel.components import (
    CARDS,
    EFFECTS,
    LAST_AGE,
    RESOURCES,
    TRADE_BASE_PRICE,
    WONDERS,
)
from duelhall_server.rivals.seven_wonders_duel.masks import BIT, NAME, bearers, bits_in

PRODUCERS = bearers("produce")
_CHOICES, _FIXED_PRICES = bearers("produce_one_of"), bearers("fixed_price")
MEANS = PRODUCERS | _CHOICES | _FIXED_PRICES | bearers("waive_resources")
"""All that bears on a price, apart from chains."""

COIN_COST = {BIT[card]: face["coin_cost"] for card, face in CARDS.items()}
CHAIN_FROM = {BIT[card]: BIT[face["chain_from"]] if face["chain_from"] else 0 for card, face in CARDS.items()}

_COSTS = {BIT[item]: face["resource_cost"] for faces in (CARDS, WONDERS) for item, face in faces.items()}
_NEEDS = {
    item: [(RESOURCES.index(resource), units) for resource, units in cost.items()]
    for item, cost in _COSTS.items()
}
_WAIVERS = {
    item: (BIT[token], effect["amount"])
    for token, effect in EFFECTS["waive_resources"].items()
    for item in _COSTS
    if effect["applies_to"] == (CARDS[NAME[item]]["colour"] if item in COIN_COST else "wonder")
}
# A choice serves whichever resource is lacking, so it counts for more than one unit shared between them.
_UNITS_IN_A_CHOICE = 1.5


@cache
def production(producers: int) -> list[int]:
    units = [0] * len(RESOURCES)
    for card in bits_in(producers):
        effect = EFFECTS["produce"][NAME[card]]
        units[RESOURCES.index(effect["resource"])] += effect["amount"]
    return units


@cache
def _resources_of(items: int, kind: str) -> list[list[int]]:
    return [[*map(RESOURCES.index, EFFECTS[kind][NAME[item]]["resources"])] for item in bits_in(items)]


class PriceList(dict[int, int]):
    """Each price without a chain, worked out when it is first looked up."""

    __slots__ = ("_choices", "_made", "_means", "_unit_prices")

    def __init__(self, means: int, opposing_producers: int) -> None:
        self._means, self._made = means, production(means & PRODUCERS)
        self._choices = _resources_of(means & _CHOICES, "produce_one_of")
        self._unit_prices = [TRADE_BASE_PRICE + units for units in production(opposing_producers)]
        for card in bits_in(means & _FIXED_PRICES):
            effect = EFFECTS["fixed_price"][NAME[card]]
            for resource in effect["resources"]:
                self._unit_prices[RESOURCES.index(resource)] = effect["price"]

    def __missing__(self, item: int) -> int:
        made, unit_prices = self._made, self._unit_prices
        lacking: list[int] = []
        for resource, units in _NEEDS[item]:
            if units > made[resource]:
                lacking += [resource] * (units - made[resource])
        price = COIN_COST.get(item, 0)
        if lacking:
            lacking.sort(key=unit_prices.__getitem__, reverse=True)
            for choice in self._choices:
                for resource in lacking:
                    if resource in choice:
                        lacking.remove(resource)
                        break
            token, waived = _WAIVERS.get(item, (0, 0))
            for resource in lacking[waived:] if self._means & token else lacking:
                price += unit_prices[resource]
        self[item] = price
        return price

    def mean_trade_cost(self, age: int) -> float:
        """In coins, for one card of the age."""
        if age > LAST_AGE:
            return 0
        cost: float = sum(map(mul, self._unit_prices, _shortfalls(self._means & (PRODUCERS | _CHOICES), age)))
        return cost


price_list = lru_cache(maxsize=2048)(PriceList)


@lru_cache(maxsize=8192)
def _shortfalls(sources: int, age: int) -> list[float]:
    """The units of each resource that a city lacks for the age's mean card."""
    made: list[float] = [*production(sources & PRODUCERS)]
    for choice in _resources_of(sources & _CHOICES, "produce_one_of"):
        for resource in choice:
            made[resource] += _UNITS_IN_A_CHOICE / len(choice)
    return [_shortfall(resource, units, age) for resource, units in zip(RESOURCES, made, strict=True)]


@cache
def _shortfall(resource: str, made: float, age: int) -> float:
    needs = [card["resource_cost"].get(resource, 0) for card in CARDS.values() if card["age"] == age]
    return sum(max(need - made, 0) for need in needs) / len(needs)
