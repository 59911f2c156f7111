"""What a city can expect to spend on resources for the cards of each age."""

from duelhall_server.games.seven_wonders_duel.components import AGE_CARDS, CARDS, RESOURCES
from duelhall_server.games.seven_wonders_duel.prices import Market

_MOST_UNITS = max(units for card in CARDS.values() for units in card["resource_cost"].values())


def _shortfalls(age: int, resource: str) -> list[float]:
    """The units that the age's mean card lacks, for each number of units produced."""
    needs = [card["resource_cost"].get(resource, 0) for card in CARDS.values() if card["age"] == age]
    return [sum(max(need - made, 0) for need in needs) / len(needs) for made in range(_MOST_UNITS + 1)]


_SHORTFALLS = {age: {resource: _shortfalls(age, resource) for resource in RESOURCES} for age in AGE_CARDS}
# A choice serves whichever resource is lacking, so it beats a unit of the best one alone.
_SPARE_CHOICE_SHARE = 0.35


def mean_trade_cost(market: Market, age: int) -> float:
    """In coins, for one card of the age."""
    shortfalls, made = _SHORTFALLS[age], market.production.copy()

    def cost(resource: str, more: int = 0) -> float:
        return market.unit_prices[resource] * shortfalls[resource][min(made[resource] + more, _MOST_UNITS)]

    saved = 0.0
    for choice in market.choices:
        *spares, (_, best) = sorted((cost(resource) - cost(resource, 1), resource) for resource in choice)
        made[best] += 1
        saved += _SPARE_CHOICE_SHARE * sum(saving for saving, _ in spares)
    return max(sum(map(cost, RESOURCES)) - saved, 0)
