"""A bot's share of the points, with its 95% interval."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Score(NamedTuple):
    mean: float
    low: float
    high: float


def score(pairs: Sequence[tuple[float, float]]) -> Score:
    """The mean with Wilson's 95% interval, for as many independent matches as would vary like these pairs."""
    means = [sum(pair) / 2 for pair in pairs]
    mean = statistics.fmean(means)
    variance = statistics.variance(means) / len(means) if len(means) > 1 else 0
    return wilson(mean, mean * (1 - mean) / variance if variance else len(pairs))


def wilson(mean: float, trials: float) -> Score:
    pull = _Z_95**2 / trials
    centre = (mean + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Score(mean, max(centre - reach, 0), min(centre + reach, 1))
