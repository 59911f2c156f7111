"""Points, for cities that are masks."""

from functools import lru_cache

from duelhall_server.games.seven_wonders_duel.components import COINS_PER_POINT, EFFECTS, ZONES
from duelhall_server.rivals.seven_wonders_duel.masks import (
    BIT,
    COLOUR,
    TOKENS,
    WONDERS,
    amounts,
    bearers,
    bits_in,
)

POINTS = amounts("points")
COUNTERS = bearers("points_per")
"""All whose points depend on a count of something else."""

_BEARS_POINTS, _BLUE = bearers("points"), COLOUR["blue"]
_THINGS = COLOUR | {"wonder": WONDERS, "progress_token": TOKENS, "three_coins": 0}
_REWARDS = {
    (kind, BIT[item]): (each["amount"], sum(map(_THINGS.__getitem__, each["count"])), each["city"] == "best")
    for kind in ("coins_per", "points_per")
    for item, each in EFFECTS[kind].items()
}


def reward(kind: str, item: int, own: int, other: int, coins: int, other_coins: int) -> int:
    """What the item's `coins_per` or `points_per` effect is worth to its owner now."""
    amount, counted, takes_best = _REWARDS[kind, item]
    if not takes_best:
        other = other_coins = 0
    if counted:
        return amount * max((own & counted).bit_count(), (other & counted).bit_count())
    return amount * (max(coins, other_coins) // COINS_PER_POINT)


def counted_points(own: int, other: int, coins: int, other_coins: int) -> int:
    points = 0
    for item in bits_in(own & COUNTERS):
        points += reward("points_per", item, own, other, coins, other_coins)
    return points


@lru_cache
def military_points(lead: int) -> int:
    return max((zone["points"] for zone in ZONES if lead >= zone["min_lead"]), default=0)


@lru_cache(maxsize=4096)
def _fixed_points(items: int) -> int:
    return sum(map(POINTS.__getitem__, bits_in(items)))


def score(own: int, other: int, coins: int, other_coins: int, lead: int) -> int:
    counted = counted_points(own, other, coins, other_coins)
    return _fixed_points(own & _BEARS_POINTS) + counted + coins // COINS_PER_POINT + military_points(lead)


def margin(own: int, other: int, coins: int, other_coins: int, lead: int) -> float:
    """By how many points the first city wins. Winning a tie with blue cards counts as half a point."""
    ahead = score(own, other, coins, other_coins, lead) - score(other, own, other_coins, coins, -lead)
    if ahead:
        return ahead
    blue = _fixed_points(own & _BLUE) - _fixed_points(other & _BLUE)
    return 0.5 * ((blue > 0) - (blue < 0))
