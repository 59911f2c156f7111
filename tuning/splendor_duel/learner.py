"""Trains the network in floating point, by temporal differences."""

from collections.abc import Sequence

import numpy as np

from duelhall_server.rivals.splendor_duel.distances import NEAREST
from duelhall_server.rivals.splendor_duel.inputs import LAYOUT
from duelhall_server.rivals.splendor_duel.network import UNITS
from tuning.splendor_duel.batch import Array
from tuning.splendor_duel.batch_inputs import INPUTS
from tuning.splendor_duel.guess import GUESS
from tuning.splendor_duel.self_play import CAN_WIN, SIGNS, Samples, chances_of, leads_of

_SIDE = sum(LAYOUT["mover"].values())
_MOVER, _OPPONENT = slice(_SIDE), slice(_SIDE, 2 * _SIDE)
_ALWAYS = INPUTS.index(("table", "always", 0))
# Each unit that counts for the mover has a twin that counts against.
_TWINS = np.arange(UNITS) ^ 1
_BATCH = 512
_AVERAGING = 0.005
_LAMBDA = 0.65
# Penalties on the squares of the weights, against the loss of all samples, so that more data outweighs them.
_SHARED_PENALTY, _OWN_PENALTY = 30, 100


def returns_of(samples: Samples, chances: Array, trace: float) -> Array:
    """Each mover's TD(λ) return, with `trace` for λ, as if the moves made to explore had cost nothing."""
    _, signs, regrets, lengths, points = samples
    edges, returns = signs * (chances - 0.5), np.zeros(len(signs), np.float32)
    ends, ahead = lengths.cumsum(), points - 0.5
    for back in range(1, lengths.max() + 1):
        going = lengths >= back
        at = ends[going] - back
        returns[at] = ahead[going] + signs[at] * regrets[at]
        ahead[going] = trace * returns[at] + (1 - trace) * edges[at]
    targets: Array = 0.5 + signs * returns
    return targets


class Learner:
    """A side's weights are the sum of its own and of some that both share, so each sample teaches both."""

    def __init__(self, first: Samples, rng: np.random.Generator) -> None:
        self._rng = rng
        inputs = first.inputs.astype(np.float32)
        sides = np.concatenate([inputs[:, _MOVER], inputs[:, _OPPONENT]])
        # Inputs are brought to one scale. The floor keeps a rare one from being magnified.
        floors = np.array([NEAREST if name.startswith("offer") else 1 for _, name, _ in INPUTS], np.float32)
        spreads = np.concatenate([sides.std(0), sides.std(0), inputs[:, 2 * _SIDE :].std(0)])
        self._scales = 1 / np.maximum(2 * spreads, floors)[:, None]
        self._means = inputs.mean(0)
        self._means[_ALWAYS] = 0
        self._parameters = rng.normal(0, 0.02, (len(INPUTS) + _SIDE, UNITS)).astype(np.float32)
        self._penalties = np.full((len(self._parameters), 1), _SHARED_PENALTY, np.float32)
        self._penalties[: 2 * _SIDE] = _OWN_PENALTY
        self._average = self._parameters.copy()
        self._momentum, self._variance = np.zeros_like(self._parameters), np.zeros_like(self._parameters)
        self._steps = 0

    @property
    def weights(self) -> Array:
        """A running average, which is steadier than the latest."""
        return self._weights_from(self._average)

    def chances(self, samples: Samples) -> Array:
        weights, chunks = self.weights, np.array_split(samples.inputs, len(samples.inputs) // _BATCH + 1)
        return chances_of(np.concatenate([leads_of(chunk, weights) for chunk in chunks]))

    def train(self, rounds: Sequence[Samples], *, rate: float, out_of: int) -> None:
        """One pass over each round's samples. They are drawn from `out_of` samples in all."""
        penalties = self._penalties / out_of
        for samples in rounds:
            targets = returns_of(samples, self.chances(samples), _LAMBDA)
            undecided = self._rng.permutation(np.flatnonzero(samples.inputs[:, CAN_WIN] == 0))
            for batch in np.array_split(undecided, len(undecided) // _BATCH + 1):
                gradient = self._gradient(samples.inputs[batch].astype(np.float32), targets[batch])
                self._step(gradient + penalties * self._parameters, rate)

    def _weights_from(self, parameters: Array) -> Array:
        """For the inputs as they come, with their scales and means folded in."""
        weights, shared = parameters[: len(INPUTS)].copy(), parameters[len(INPUTS) :]
        weights[_MOVER] += shared
        weights[_OPPONENT] += shared[:, _TWINS]
        weights *= self._scales
        weights[_ALWAYS] -= self._means @ weights
        weights += GUESS
        return weights

    def _gradient(self, inputs: Array, targets: Array) -> Array:
        """Of the cross-entropy."""
        units = np.maximum(inputs @ self._weights_from(self._parameters), 0)
        errors = (chances_of(units @ SIGNS) - targets)[:, None] / len(inputs) * SIGNS * (units > 0)
        own = (inputs.T @ errors - np.outer(self._means, errors.sum(0))) * self._scales
        return np.concatenate([own, own[_MOVER] + own[_OPPONENT][:, _TWINS]])

    def _step(self, gradient: Array, rate: float) -> None:
        """Adam."""
        self._steps += 1
        self._momentum += 0.1 * (gradient - self._momentum)
        self._variance += max(0.002, 1 / self._steps) * (gradient**2 - self._variance)
        self._parameters -= rate * self._momentum / (np.sqrt(self._variance) + 1e-5)
        self._average += max(_AVERAGING, 1 / self._steps) * (self._parameters - self._average)
