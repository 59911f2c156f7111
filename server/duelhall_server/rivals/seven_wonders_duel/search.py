"""Alpha-beta search, ever deeper, over deals that fit what the mover has seen."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from duelhall_server.rivals.seven_wonders_duel.network import Network, chance_of
from duelhall_server.rivals.seven_wonders_duel.position import (
    LAYOUT,
    MID_MOVE,
    OVER,
    PENDING,
    SEAT,
    START,
    Deal,
    Move,
    Position,
    moves,
    play,
    reveal,
)

STEPS_PER_SECOND = 750
# The work in a step, and what each part of a search counts for.
_STEP, _EVALUATING, _VISITING = 200, 5, 1
# How many of our moves stay in the running after each depth. The last number holds from then on.
_SURVIVORS = (10, 6, 4, 3)
# After the first few depths, a move drops out if its chance trails the best by this much.
_HOPELESS = 0.15
# How many known moves are tried for the last card of a line.
_LAST_WIDTH = 4
# In log-odds, for each card still to be searched: how far a move may look short of the best and be tried.
_MARGIN = 0.12
# Depth beyond the end of the age only widens the search.
_WIDENINGS = 4
# The next age is not dealt, since its luck would drown the differences between the moves.
_HORIZON = OVER | START


class Findings(NamedTuple):
    """For each move, the mover's log-odds on each deal."""

    deep: dict[Move, list[float]]
    """Only for the moves that stayed in the running."""
    shallow: dict[Move, list[float]]
    """After just one reply, so that they differ by the cards that the move itself turns up."""


def deepen(
    network: Network,
    root: Position,
    deals: Sequence[Deal],
    steps: Iterator[int],
    *,
    always: Move | None = None,
    most_depth: int | None = None,
) -> Findings:
    """The first depth is searched whatever the time. `always` is kept in the running."""
    search, running = _Search(network, steps), moves(root)
    values = {move: [search.value_of(root, move, deal, 1) for deal in deals] for move in running}
    shallow = {move: each.copy() for move, each in values.items()}
    search.may_stop = True
    with suppress(_OutOfTime):
        for depth in range(2, (most_depth or root[LAYOUT].left + _WIDENINGS) + 1):
            # All moves are ranked again, so one that dropped out returns if the leaders prove bad.
            chosen = _contenders(values, depth, always)
            for index, deal in enumerate(deals):
                # A deal counts only once every move is tried on it, so that its luck falls on all alike.
                found = [search.value_of(root, move, deal, depth) for move in chosen]
                if index or len(deals) == 1:
                    running = chosen
                for move, value in zip(chosen, found, strict=True):
                    values[move][index] = value
                    if depth == 2:
                        shallow[move][index] = value
    return Findings({move: values[move] for move in running}, shallow)


def merit(log_odds: Sequence[float]) -> float:
    """The mean chance. Between moves that are all but sure to win or lose, the log-odds decide."""
    return fmean(map(chance_of, log_odds)) + 1e-6 * fmean(log_odds)


def _contenders(values: dict[Move, list[float]], depth: int, always: Move | None) -> list[Move]:
    merits = {move: merit(each) for move, each in values.items()}
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    chosen = ranked[: _SURVIVORS[min(depth - 2, len(_SURVIVORS) - 1)]]
    if depth > len(_SURVIVORS):
        chosen[2:] = [move for move in chosen[2:] if merits[move] > merits[chosen[0]] - _HOPELESS]
    return chosen if always is None or always in chosen else [*chosen, always]


class _OutOfTime(Exception):
    pass


class _Search:
    """Depth is in cards taken, so a decision adds none. Values are log-odds."""

    def __init__(self, network: Network, steps: Iterator[int]) -> None:
        self.may_stop = False
        self._log_odds, self._steps, self._work = network.log_odds, steps, 0
        self._deal = Deal({}, 0)
        self._evaluated: dict[Position, float] = {}
        self._ranked: dict[Position, list[tuple[float, Position]]] = {}
        """Where each move leads, and how good that looks at once. The last best move comes first."""
        self._gains: tuple[dict[Move, float], ...] = ({}, {})
        """For each seat, what each move gained at once when it was last tried."""

    def value_of(self, root: Position, move: Move, deal: Deal, depth: int) -> float:
        self._deal = deal
        return self._value(play(root, move), root[SEAT], depth - 1, -math.inf, math.inf)

    def _value(self, position: Position, seat: int, depth: int, floor: float, ceiling: float) -> float:
        """For the seat that has just moved."""
        self._work += _VISITING
        if position[PENDING] & MID_MOVE:
            return self._best(reveal(position, self._deal), depth, floor, ceiling)
        if depth == 0 or position[PENDING] & _HORIZON:
            value = self._evaluate(position)
            return value if position[SEAT] == seat else -value
        if position[SEAT] == seat:
            return self._turn(position, depth, floor, ceiling)
        return -self._turn(position, depth, -ceiling, -floor)

    def _evaluate(self, position: Position) -> float:
        value = self._evaluated.get(position)
        if value is None:
            self._work += _EVALUATING
            value = self._evaluated[position] = self._log_odds(position)
        return value

    def _turn(self, position: Position, depth: int, floor: float, ceiling: float) -> float:
        while self._work >= _STEP and self.may_stop:
            self._work -= _STEP
            if next(self._steps, None) is None:
                raise _OutOfTime
        shown = reveal(position, self._deal)
        if depth == 1:
            return self._best_last_move(shown, self._evaluate(position), ceiling)
        return self._best(shown, depth - 1, floor, ceiling)

    def _best(self, position: Position, depth: int, floor: float, ceiling: float) -> float:
        """`depth` is what remains after the move."""
        seat, ranked = position[SEAT], self._ranked.get(position)
        if ranked is None:
            children = [play(position, move) for move in moves(position)]
            ranked = [(self._value(child, seat, 0, -math.inf, math.inf), child) for child in children]
            ranked.sort(key=itemgetter(0), reverse=True)
            self._ranked[position] = ranked
        best, favourite = -math.inf, 0
        for index, (looks, child) in enumerate(ranked):
            # Beyond the first few, a move is tried only if it looks better than what has been found.
            margin = _MARGIN * depth * (1 + abs(floor)) if index < depth + 2 else 0
            if index > 1 and looks + margin <= floor:
                continue
            found = self._value(child, seat, depth, floor, ceiling)
            if found > best:
                best, favourite, floor = found, index, max(floor, found)
                if best >= ceiling:
                    break
        if favourite:
            ranked.insert(0, ranked.pop(favourite))
        return best

    def _best_last_move(self, position: Position, before: float, ceiling: float) -> float:
        """It tries the moves that did best elsewhere, and all that were never tried."""
        seat, gains, legal = position[SEAT], self._gains[position[SEAT]], moves(position)
        self._work += _VISITING
        known = sorted(filter(gains.__contains__, legal), key=gains.__getitem__, reverse=True)
        best = -math.inf
        untried = [move for move in legal if move not in gains]
        for index, move in enumerate([*known[:1], *untried, *known[1:]]):
            # While the best found is far worse than the position looked, there may be a threat to parry.
            if index >= _LAST_WIDTH + len(untried) and best > before - _MARGIN:
                break
            found = self._value(play(position, move), seat, 0, -math.inf, math.inf)
            gains[move] = found - before
            best = max(best, found)
            if best >= ceiling:
                break
        return best
