"""Chains, production and trade: what a card or a wonder costs."""

from collections.abc import Iterable
from functools import lru_cache

from duelhall_protocol.seats import Seat, other
from duelhall_protocol.views.seven_wonders_duel import Price, Purchase
from duelhall_server.games.seven_wonders_duel.cities import effects_among, holdings
from duelhall_server.games.seven_wonders_duel.components import (
    CARDS,
    EFFECTS,
    RESOURCES,
    TRADE_BASE_PRICE,
    WONDERS,
)
from duelhall_server.games.seven_wonders_duel.state import State

_MEANS = frozenset(
    item for kind in ("produce", "produce_one_of", "fixed_price", "waive_resources") for item in EFFECTS[kind]
)
"""All that bears on a price, apart from chains."""

_PRODUCERS = frozenset(EFFECTS["produce"])
_CHAINS_TO = {card: face["chain_to"] for card, face in CARDS.items()}
_BY_CHAIN: Price = {"total": 0, "chain": True, "trade": []}
# A match in play needs two, of a few kilobytes each.
_PRICE_LISTS_KEPT = 512


def production(items: Iterable[str]) -> dict[str, int]:
    """What the brown and grey cards make, which is also all that raises the opponent's prices."""
    units = dict.fromkeys(RESOURCES, 0)
    for effect in effects_among(items, "produce"):
        units[effect["resource"]] += effect["amount"]
    return units


def trade_cost(price: Price) -> int:
    return sum(purchase["units"] * purchase["unit_price"] for purchase in price["trade"])


class Market:
    """One player's means at one moment. What it gives is shared between matches, and must not be changed."""

    def __init__(self, state: State, seat: Seat) -> None:
        city, opposing = state["cities"][seat], state["cities"][other(seat)]
        self._chained = set(map(_CHAINS_TO.get, city["cards"]))
        self._listed = listed = _price_list(
            tuple(filter(_MEANS.__contains__, holdings(city))), _PRODUCERS.intersection(opposing["cards"])
        )
        self.production = listed.production
        self.choices = listed.choices
        self.unit_prices = listed.unit_prices

    def price(self, item: str) -> Price:
        return _BY_CHAIN if item in self._chained else self._listed[item]

    def prices(self, items: Iterable[str]) -> dict[str, Price]:
        chained, listed = self._chained, self._listed
        return {item: _BY_CHAIN if item in chained else listed[item] for item in items}


class _PriceList(dict[str, Price]):
    """Each price without a chain, worked out when it is first looked up."""

    def __init__(self, means: tuple[str, ...], opposing_producers: frozenset[str]) -> None:
        self._waivers = {
            each["applies_to"]: each["amount"] for each in effects_among(means, "waive_resources")
        }
        self.production = production(means)
        self.choices = [effect["resources"] for effect in effects_among(means, "produce_one_of")]
        self.unit_prices = {
            resource: TRADE_BASE_PRICE + units for resource, units in production(opposing_producers).items()
        }
        for effect in effects_among(means, "fixed_price"):
            self.unit_prices.update(dict.fromkeys(effect["resources"], effect["price"]))

    def __missing__(self, item: str) -> Price:
        if card := CARDS.get(item):
            self[item] = self._lowest(card["coin_cost"], card["resource_cost"], card["colour"])
        else:
            self[item] = self._lowest(0, WONDERS[item]["resource_cost"], "wonder")
        return self[item]

    def _lowest(self, coins: int, cost: dict[str, int], kind: str) -> Price:
        lacking: list[str] = []
        for resource, units in cost.items():
            lacking += [resource] * (units - self.production[resource])
        if not lacking:
            return {"total": coins, "chain": False, "trade": []}
        lacking.sort(key=self.unit_prices.__getitem__, reverse=True)
        # A choice makes only some resources and a waiver covers any, so the choices go first.
        for choice in self.choices:
            if dearest := next((unit for unit in lacking if unit in choice), None):
                lacking.remove(dearest)
        bought = lacking[self._waivers.get(kind, 0) :]
        trade: list[Purchase] = [
            {"resource": resource, "units": bought.count(resource), "unit_price": self.unit_prices[resource]}
            for resource in cost
            if resource in bought
        ]
        return {
            "total": coins + sum(map(self.unit_prices.__getitem__, bought)),
            "chain": False,
            "trade": trade,
        }


# Few moves change a price, so the lists are kept between moves. They hold only public facts.
_price_list = lru_cache(maxsize=_PRICE_LISTS_KEPT)(_PriceList)
