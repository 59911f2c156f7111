"""The weights that the fit starts from and is drawn back to: a rough guess at what things add to a lead."""

import numpy as np
from numpy.typing import NDArray

from duelhall_server.rivals.splendor_duel.distances import NEAREST, Nearness
from duelhall_server.rivals.splendor_duel.network import UNITS
from tuning.splendor_duel.batch_inputs import INPUTS

# For each count: the worth of its first step, and how many times that each further step is worth.
_COUNTS = {
    "points": (0.14, 1.05),
    "crowns": (0.13, 1.18),
    "best colour's points": (0.01, 1.5),
    "bonuses": (0.38, 0.92),
    "tokens": (0.045, 0.95),
    "pearls": (0.04, 1),
    "gold": (0.07, 1),
    "privileges": (0.08, 1),
    "reserve": (-0.04, 1.3),
}
_OFFERS = {"bonuses": 0.03, "points": 0.02, "crowns": 0.02, "wins": 0.3}
_MEASURES = ("steep", "gentle")
_MOVERS_EDGE = 0.15
# It keeps the two units that hold the guess above zero, where they are linear.
_FLOOR = 2


def _worth(name: str, step: int) -> float:
    if name.startswith("offer: "):
        return _OFFERS.get(name.removeprefix("offer: "), 0) * (Nearness._fields[step] in _MEASURES) / NEAREST
    first, growth = _COUNTS.get(name, (0, 0))
    return first * growth**step


def _guess() -> NDArray[np.float32]:
    weights = np.zeros((len(INPUTS), UNITS), np.float32)
    for row, (part, name, step) in enumerate(INPUTS):
        if part != "table":
            weights[row, int(part == "opponent")] = _worth(name, step)
        elif name == "always":
            weights[row, :2] = _FLOOR + _MOVERS_EDGE, _FLOOR
    return weights


GUESS = _guess()
