"""What a city holds."""

from collections.abc import Iterable

from duelhall_protocol.seats import Seat
from duelhall_protocol.views.seven_wonders_duel import Effect
from duelhall_server.games.seven_wonders_duel.components import (
    COINS_PER_POINT,
    COLOUR_OF,
    DISCARD_BASE_COINS,
    EFFECTS,
    MAX_WONDERS_BUILT,
)
from duelhall_server.games.seven_wonders_duel.state import City, State

_SCIENCE = EFFECTS["science"]
_YELLOW = frozenset(card for card, colour in COLOUR_OF.items() if colour == "yellow")


def holdings(city: City) -> list[str]:
    return [*city["cards"], *city["built"], *city["progress_tokens"]]


def effects_among(items: Iterable[str], kind: str) -> list[Effect]:
    bearers = EFFECTS[kind]
    return [bearers[item] for item in items if item in bearers]


def effects_in(city: City, kind: str) -> list[Effect]:
    return effects_among(holdings(city), kind)


def amount_of(city: City, kind: str) -> int:
    return sum(effect["amount"] for effect in effects_in(city, kind))


def cards_of(city: City, colour: str) -> list[str]:
    return [card for card in city["cards"] if COLOUR_OF[card] == colour]


def science_symbols(city: City) -> list[str]:
    """A pair is listed twice."""
    return [_SCIENCE[item]["symbol"] for item in holdings(city) if item in _SCIENCE]


def discard_coins(city: City) -> int:
    return DISCARD_BASE_COINS + len(_YELLOW.intersection(city["cards"]))


def wonders_are_closed(state: State) -> bool:
    first, second = state["cities"]
    return len(first["built"]) + len(second["built"]) >= MAX_WONDERS_BUILT


def unbuilt_wonders(state: State, seat: Seat) -> list[str]:
    """Those that may still be built."""
    if wonders_are_closed(state):
        return []
    city = state["cities"][seat]
    return [each for each in city["wonders"] if each not in city["built"]]


def lose_coins(city: City, amount: int) -> int:
    """Return how many were really lost, since nobody goes into debt."""
    lost = min(amount, city["coins"])
    city["coins"] -= lost
    return lost


def reward(state: State, seat: Seat, effect: Effect) -> int:
    """What a `coins_per` or `points_per` effect is worth to this player now."""
    cities = state["cities"] if effect["city"] == "best" else [state["cities"][seat]]
    return effect["amount"] * max(sum(_count(city, thing) for thing in effect["count"]) for city in cities)


def _count(city: City, thing: str) -> int:
    match thing:
        case "wonder":
            return len(city["built"])
        case "progress_token":
            return len(city["progress_tokens"])
        case "three_coins":
            return city["coins"] // COINS_PER_POINT
    return len(cards_of(city, thing))
