"""What each lock is likely to do, worked out once from the rules."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from duelhall_protocol.views.dream_duel import Side
from duelhall_server.games.dream_duel.actions import lock_actions, parse_lock
from duelhall_server.games.dream_duel.cards import CLAIMS_TO_WIN, DECK, PLACES
from duelhall_server.games.dream_duel.clash import resolve_clash

_SPARK_SHARE = 0.3
_FONDNESS_FOR_HIGH_CARDS = 0.9
_DRAW_CHANCE = 0.4

Hand: TypeAlias = tuple[str, ...]
"""Sorted, so that equal hands are equal keys."""


class Holding(NamedTuple):
    """What decides a player's locks."""

    hand: Hand
    sparks: int
    can_replay: bool

    @classmethod
    def of(cls, side: Side, hand: Sequence[str]) -> "Holding":
        return cls(tuple(sorted(hand)), side["sparks"], "harbour" in side["discard"])


def cards_spent(card: str, spark: bool) -> int:
    """How many copies a lock takes from the hand."""
    return {"twin": 2, "lost": 0}.get(PLACES[card]["power"] or "", 1) if spark else 1


@lru_cache(maxsize=50_000)
def locks(holding: Holding, called: str) -> list[str]:
    return lock_actions(holding.hand, ["harbour"] * holding.can_replay, holding.sparks, called)


@cache
def result(called: str, mine: str, theirs: str) -> int:
    """1 if my lock wins the clash, -1 if it loses and 0 for a draw."""
    winner = resolve_clash(PLACES, 0, called, [parse_lock(mine), parse_lock(theirs)])["winner"]
    return 0 if winner is None else 1 - 2 * winner


@cache
def edge(called: str, lock: str) -> float:
    """The mean result of a lock against a player who favours high cards and sometimes spends a Spark."""
    total = weights = 0.0
    for theirs in lock_actions(DECK, DECK, 1, called):
        parsed = parse_lock(theirs)
        place = PLACES[parsed["card"]]
        weight = place["copies"] * math.exp(
            _FONDNESS_FOR_HIGH_CARDS * place["ratings"][parsed["rating"] or called]
        )
        weight *= _SPARK_SHARE if parsed["spark"] else 1
        total, weights = total + weight * result(called, lock, theirs), weights + weight
    return total / weights


@cache
def race(mine: int, theirs: int, clashes_left: int) -> float:
    """My expected points from the match with these claims, if every clash were an even chance."""
    if max(mine, theirs) >= CLAIMS_TO_WIN or clashes_left <= 0:
        return 0.5 if mine == theirs else float(mine > theirs)
    decided = race(mine + 1, theirs, clashes_left - 1) + race(mine, theirs + 1, clashes_left - 1)
    return _DRAW_CHANCE * race(mine, theirs, clashes_left - 1) + (1 - _DRAW_CHANCE) * decided / 2
