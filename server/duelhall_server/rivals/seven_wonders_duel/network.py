"""The evaluation: a small neural network, which gives the log-odds that the mover wins.

Each feature has a worth that changes as the match goes on, and also feeds a layer of rectified units. That
layer is applied once from each seat's side, and the two sums are subtracted, so neither seat is favoured.
`scripts/tune seven-wonders-duel` fits the weights.
"""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TypedDict

from duelhall_server.rivals.packed_layer import PackedLayer
from duelhall_server.rivals.seven_wonders_duel.encoder import Encoder
from duelhall_server.rivals.seven_wonders_duel.position import LAYOUT, OVER, PENDING, SEAT, WON, Position
from duelhall_server.rivals.seven_wonders_duel.scoring import margin

KNOTS = (0, 8, 20, 40, 60)
"""The numbers of cards left at which a feature's worth is given. Between them it is interpolated."""
UNIT = 1024
"""Weights are whole numbers of this many parts, so sums are exact and the same on every machine."""
CERTAIN = 50.0
"""A match that is over is worth at least these log-odds to its winner."""
WEIGHTS_FILE = "weights.json"

_BITS = 20
_FIELD = (1 << _BITS) - 1
_ZERO = 1 << _BITS - 1


class Weights(TypedDict):
    features: dict[str, list[int]]
    """Its worth at each knot, its weight in each unit from its owner's side, and then from the other side."""
    scales: list[float]
    """For each number of cards left, the log-odds that the network's output of 1 stands for."""
    calibration: list[float]
    """The slope and the shift that turn a search's log-odds into those of real results."""


def between_knots(left: int) -> tuple[int, float]:
    """The knot at or below a number of cards left, and how far the number is towards the next knot."""
    knot = max(index for index, cards in enumerate(KNOTS[:-1]) if cards <= left)
    return knot, (left - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])


def _fields(row: Sequence[int], seat: int, units: int) -> list[int]:
    """Each unit from seat 0's side and then from seat 1's, and after all those the worths to seat 0."""
    worths, own, other = row[: len(KNOTS)], row[len(KNOTS) : -units], row[-units:]
    sides = zip(other, own, strict=True) if seat else zip(own, other, strict=True)
    return [weight for pair in sides for weight in pair] + [-each if seat else each for each in worths]


class Network:
    def __init__(self, weights: Weights) -> None:
        rows = weights["features"]
        units = (len(rows["points"]) - len(KNOTS)) // 2
        layer = PackedLayer(units=2 * units, bits=_BITS)
        # A feature too rare to have come up in fitting has no weight.
        vectors = [
            defaultdict(int, {name: layer.pack(_fields(row, seat, units)) for name, row in rows.items()})
            for seat in (0, 1)
        ]
        self.calibration = weights["calibration"]
        self._encode = Encoder(vectors).encode
        self._hidden = layer.output
        # With this added, no field is negative, so each can be read by itself.
        self._zeros = layer.pack([_ZERO] * (2 * units + len(KNOTS)))
        self._stages = []
        for left, scale in enumerate(weights["scales"]):
            knot, share = between_knots(left)
            self._stages.append((_BITS * (2 * units + knot), share, scale / UNIT))

    def log_odds(self, position: Position) -> float:
        """For the mover, in a position between turns or at the end."""
        if position[PENDING] & OVER:
            return result(position)
        total = self._encode(position)
        shift, share, scale = self._stages[position[LAYOUT].left_in_match]
        worths = (total + self._zeros) >> shift
        lower, upper = worths & _FIELD, worths >> _BITS & _FIELD
        value = (self._hidden(total) + lower - _ZERO + share * (upper - lower)) * scale
        return -value if position[SEAT] else value


def result(position: Position) -> float:
    """An earlier or a larger win counts for a little more, so that a won match is played out well."""
    _, own, other, coins, other_coins, lead, layout, _, _, pending = position
    if pending & WON:
        return 2 * CERTAIN + layout.left_in_match
    ahead = margin(own, other, coins, other_coins, lead)
    return ahead / 4 + CERTAIN * ((ahead > 0) - (ahead < 0))


def chance_of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@cache
def fitted_network() -> Network:
    return Network(json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8")))
