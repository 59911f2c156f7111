"""Solves one clash, in which each player knows their own hand and the other's range.

The caller chooses a call and a play together, so the solution allows for what a call gives away.
It is found by optimistic multiplicative weights, with the players updated in turn. A payoff is linear in the
extra worth that a hand keeps, so all hands share two sums for each play, and need none of their own.
"""

from collections.abc import Sequence
from itertools import chain
from math import exp, inf
from operator import itemgetter, mul, sub, truediv
from typing import NamedTuple

# With steps half as large again, some clashes settle more slowly.
_STEP, _OPTIMISM = 10, 0.5
# A table with a slope above this has more at stake than usual, and takes smaller steps.
_USUAL_SLOPE = 1.3
# No play's chance rounds to zero, so that even a call that the solution never makes has a mix to answer.
LEAST_WEIGHT = 1e-200


class Table(NamedTuple):
    """A player's payoffs under one call, with a row for each play and a column for each opposing one."""

    payoffs: list[list[float]]
    """Between typical hands."""
    slopes: list[list[float]]
    """What each unit of extra worth adds. The opponent's takes as much away."""


class Holders(NamedTuple):
    """The hands that can make one play."""

    indexes: list[int]
    extras: list[float]
    """How much more than a typical hand each would keep."""


class Mix(NamedTuple):
    """How a whole range plays under one call."""

    chances: list[float]
    extras: list[float]
    """For each play, the mean extra worth of the hands that make it, times its chance."""


class Liking(NamedTuple):
    """A hand chooses among its plays in proportion to their weights."""

    base: float
    rate: float

    def log_weight(self, extra: float) -> float:
        return self.base + self.rate * extra


class Player:
    """The choice of a play under one call or, for the caller, of a call too."""

    def __init__(
        self, chances: Sequence[float], holders: Sequence[Sequence[Holders]], tables: Sequence[Table]
    ) -> None:
        self._tables, self._plays = tables, len(holders[0])
        steepest = max(max(row) for table in tables for row in table.slopes)
        self._step = _STEP * _USUAL_SLOPE / max(steepest, _USUAL_SLOPE)
        # A getter of one item returns no tuple, so each also takes the padding at the end of its list.
        self._columns = [(itemgetter(*each.indexes, -1, -1), each.extras) for row in holders for each in row]
        places: list[list[int]] = [[] for _ in chances]
        for place, index in enumerate(index for row in holders for each in row for index in each.indexes):
            places[index].append(place)
        self._chances, self._held = chances, [itemgetter(*held, -1) for held in places]
        self._sums = [(0.0, 0.0)] * len(self._columns)
        self._likings = [Liking(0, 0)] * len(self._columns)

    @property
    def likings(self) -> list[list[Liking]]:
        """For each call."""
        return [
            self._likings[start : start + self._plays] for start in range(0, len(self._likings), self._plays)
        ]

    def learn(self, opposing: Sequence[Mix]) -> None:
        """Add each play's payoff to its sums. The likings also expect a part of that payoff once more."""
        gains = [
            (
                self._step * (sum(map(mul, payoffs, mix.chances)) - sum(map(mul, slopes, mix.extras))),
                self._step * sum(map(mul, slopes, mix.chances)),
            )
            for table, mix in zip(self._tables, opposing, strict=True)
            for payoffs, slopes in zip(*table, strict=True)
        ]
        self._sums = _added(self._sums, 1, gains)
        self._likings = [Liking(*each) for each in _added(self._sums, _OPTIMISM, gains)]

    def mixes(self) -> list[Mix]:
        """For each call."""
        log_columns = [
            [base + rate * extra for extra in extras]
            for (base, rate), (_, extras) in zip(self._likings, self._columns, strict=True)
        ]
        # Each hand's weights are taken relative to its own greatest, so that none overflows.
        logs = [*chain.from_iterable(log_columns), -inf]
        tops = [*[max(held(logs)) for held in self._held], 0.0]
        columns = [
            [exp(each) + LEAST_WEIGHT for each in map(sub, column, holders(tops))]
            for column, (holders, _) in zip(log_columns, self._columns, strict=True)
        ]
        weights = [*chain.from_iterable(columns), 0.0]
        shares = [*map(truediv, self._chances, [sum(held(weights)) for held in self._held]), 0.0]
        mixes = [Mix([], []) for _ in self._tables]
        for index, (column, (holders, extras)) in enumerate(zip(columns, self._columns, strict=True)):
            played, mix = list(map(mul, column, holders(shares))), mixes[index // self._plays]
            mix.chances.append(sum(played))
            mix.extras.append(sum(map(mul, played, extras)))
        return mixes


def solve(caller: Player, answerers: Sequence[Player], rounds: int) -> list[tuple[list[Mix], list[Mix]]]:
    """Teach the players, with one answerer for each call. Returns both sides' mixes after each round."""
    answers = [mix for answerer in answerers for mix in answerer.mixes()]
    history = []
    for _ in range(rounds):
        caller.learn(answers)
        calls = caller.mixes()
        for answerer, mix in zip(answerers, calls, strict=True):
            answerer.learn([mix])
        answers = [mix for answerer in answerers for mix in answerer.mixes()]
        history.append((calls, answers))
    return history


def _added(
    sums: list[tuple[float, float]], times: float, gains: Sequence[tuple[float, float]]
) -> list[tuple[float, float]]:
    return [
        (base + times * more, rate + times * faster)
        for (base, rate), (more, faster) in zip(sums, gains, strict=True)
    ]
