"""The network in floating point, learning by temporal differences: TD(λ), with Adam."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.rivals.seven_wonders_duel.network import KNOTS, UNIT, Weights, between_knots
from tuning.seven_wonders_duel.self_play import MOST_FEATURES, Playout

Array: TypeAlias = NDArray[np.float32]

_UNITS = 16
_LAMBDA = 0.65
_WEIGHT_DECAY = 0.12
_MATCH_LENGTH = KNOTS[-1]
# Larger than any match's number of positions.
_LONGEST = _MATCH_LENGTH + 4


def _knot_shares() -> Array:
    """For each number of cards left, the share of each knot, and then a 1 for a worth that all share."""
    shares = np.zeros((_MATCH_LENGTH + 1, len(KNOTS) + 1), np.float32)
    for left, row in enumerate(shares):
        knot, share = between_knots(left)
        row[[knot, knot + 1, -1]] = 1 - share, share, 1
    return shares


_SHARES = _knot_shares()
_WORTHS = _SHARES.shape[1]
_DISTANCES = np.arange(_LONGEST) - np.arange(_LONGEST)[:, None]
_DISCOUNTS = np.triu(_LAMBDA ** np.abs(_DISTANCES)).astype(np.float32)


class _Adam:
    def __init__(self, values: Array, decay: float) -> None:
        self.values, self._decay, self._steps = values, decay, 0
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.002 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.998**self._steps)) + 1e-5
        self.values -= rate * (self._mean / spread + self._decay * self.values)


class Learner:
    def __init__(self, seed: int) -> None:
        weights = np.random.default_rng(seed).normal(0, 0.02, (MOST_FEATURES, _WORTHS + 2 * _UNITS))
        weights[:, :_WORTHS] = 0
        self._weights = _Adam(weights.astype(np.float32), _WEIGHT_DECAY)
        # A lead counts for more as the end nears.
        log_scales = np.log(12 / (np.arange(_MATCH_LENGTH + 1, dtype=np.float32) + 4)) / 2
        self._log_scales = _Adam(log_scales.astype(np.float32), 0)
        self._sizes = np.ones(MOST_FEATURES, np.float32)

    def measure_features(self, playouts: Sequence[Playout]) -> None:
        """Features are divided by their spread where it is over 1, so that one rate suits them all."""
        features = np.concatenate([playout.features for playout in playouts]).reshape(-1, MOST_FEATURES)
        self._sizes = np.maximum(features.std(axis=0, dtype=np.float32), 1)

    def learn(self, playouts: Sequence[Playout], rate: float) -> float:
        """One step. It returns the Brier score that the network had on these matches' results."""
        features = np.concatenate([playout.features for playout in playouts]).astype(np.float32)
        left = np.concatenate([playout.left for playout in playouts])
        flat, shares = features.reshape(-1, MOST_FEATURES), _SHARES[left]
        sums = (flat @ (self._weights.values / self._sizes[:, None])).reshape(len(left), 2, -1)
        worths, own, other = np.split(sums, [_WORTHS, _WORTHS + _UNITS], axis=2)
        hidden = own + other[:, ::-1]
        sides = np.maximum(hidden, 0).sum(axis=2) + (worths * shares[:, None]).sum(axis=2)
        scales = np.exp(self._log_scales.values)[left]
        log_odds = scales * (sides[:, 0] - sides[:, 1])
        chances = (1 + np.tanh(log_odds / 2)) / 2

        errors = (chances - _targets(playouts, chances)) / len(left)
        by_side = ((errors * scales)[:, None] * np.array([1, -1], np.float32))[:, :, None]
        by_hidden = by_side * (hidden > 0)
        by_sum = np.concatenate([by_side * shares[:, None], by_hidden, by_hidden[:, ::-1]], axis=2)
        self._weights.step(flat.T @ by_sum.reshape(len(flat), -1) / self._sizes[:, None], rate)
        self._log_scales.step(np.bincount(left, errors * log_odds, len(_SHARES)).astype(np.float32), rate)
        results = np.concatenate([[playout.result] * len(playout.left) for playout in playouts])
        return float(np.mean((chances - results) ** 2))

    def export(self, columns: Mapping[str, int]) -> Weights:
        weights = self._weights.values / self._sizes[:, None]
        worths = weights[:, : len(KNOTS)] + weights[:, [len(KNOTS)]]
        rows = np.rint(UNIT * np.hstack([worths, weights[:, _WORTHS:]])).astype(int)
        return {
            "features": {name: rows[columns[name]].tolist() for name in sorted(columns)},
            "scales": [round(float(scale), 3) for scale in np.exp(self._log_scales.values)],
            "calibration": [1.0, 0.0],
        }


def _targets(playouts: Sequence[Playout], chances: Array) -> Array:
    """Each position's λ-return. What a move gave up to explore is added back, so it is not learnt."""
    targets, start = chances.copy(), 0
    for playout in playouts:
        count = len(playout.left)
        now = chances[start : start + count]
        surprises = np.append(now[1:], playout.result) + playout.regrets - now
        targets[start : start + count] += _DISCOUNTS[:count, :count] @ surprises
        start += count
    return targets.clip(0, 1)
