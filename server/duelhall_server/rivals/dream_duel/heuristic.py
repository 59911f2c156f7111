"""Rivals that look only at their own hand."""

import math
from collections.abc import Sequence
from functools import cache

from duelhall_protocol.views.dream_duel import View
from duelhall_server.games.dream_duel.actions import lock_actions, parse_lock
from duelhall_server.games.dream_duel.cards import CLAIMS_TO_WIN, DECK, MAX_CLASHES
from duelhall_server.games.dream_duel.editions import EDITIONS, Edition, edition_name
from duelhall_server.rivals import Turn
from duelhall_server.rivals.dream_duel.situation import result

_SPARK_PRICE = 0.4
_SPARK_SHARE = 0.3
_FONDNESS_FOR_HIGH_CARDS = 0.9
_EASY_FONDNESS = 0.33


def standard(turn: Turn) -> str:
    """Makes the call and the lock that do best against a typical opponent."""
    view: View = turn.view
    edition, side = EDITIONS[edition_name(turn.options)], view["sides"][turn.seat]
    price = _spark_price(view["clash"], [len(each["claims"]) for each in view["sides"]])

    def best_lock(called: str) -> tuple[float, str]:
        locks = lock_actions(view["hand"] or [], side["discard"], side["sparks"], called)
        return max((_edge(edition, called, lock) - price * ("spark" in lock), lock) for lock in locks)

    if view["called"]:
        return best_lock(view["called"])[1]
    return max(turn.actions, key=lambda call: best_lock(call.removeprefix("call ")))


def easy(turn: Turn) -> str:
    """Leans towards high printed ratings, and gives no thought to terrain, powers or the opponent."""
    view: View = turn.view
    places = EDITIONS[edition_name(turn.options)].places

    def printed(action: str) -> int:
        if not view["called"]:
            return max(places[card]["ratings"][action.removeprefix("call ")] for card in view["hand"] or [])
        lock = parse_lock(action)
        return places[lock["card"]]["ratings"][lock["rating"] or view["called"]]

    return turn.rng.choices(
        turn.actions, [math.exp(_EASY_FONDNESS * printed(each)) for each in turn.actions]
    )[0]


def _spark_price(clash: int, claims: Sequence[int]) -> float:
    """How much a Spark must add to be worth spending. Near the end there is little to save it for."""
    return _SPARK_PRICE / 4 if CLAIMS_TO_WIN - 1 in claims or clash >= MAX_CLASHES - 1 else _SPARK_PRICE


@cache
def _edge(edition: Edition, called: str, lock: str) -> float:
    """The mean result of a lock against a player who favours high cards and sometimes spends a Spark."""
    total = weights = 0.0
    for theirs in lock_actions(DECK, DECK, 1, called):
        parsed = parse_lock(theirs)
        place = edition.places[parsed["card"]]
        weight = place["copies"] * math.exp(
            _FONDNESS_FOR_HIGH_CARDS * place["ratings"][parsed["rating"] or called]
        )
        weight *= _SPARK_SHARE if parsed["spark"] else 1
        total, weights = total + weight * result(edition, called, lock, theirs), weights + weight
    return total / weights
