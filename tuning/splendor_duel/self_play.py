"""Matches in which the network plays itself, one turn at a time and without a search."""

from typing import NamedTuple

import numpy as np

from duelhall_server.games.chance import SeededShuffle
from duelhall_server.games.splendor_duel import GAME
from duelhall_server.games.splendor_duel.components import FACE_UP
from duelhall_server.rivals.splendor_duel.distances import PLACES, Nearness
from duelhall_server.rivals.splendor_duel.network import UNITS, WON
from tuning.splendor_duel.batch import NO_CARD, Array, Batch
from tuning.splendor_duel.batch_inputs import INPUTS, inputs_of
from tuning.splendor_duel.batch_plans import Planner

SIGNS = np.resize(np.array([1, -1], np.float32), UNITS)
CAN_WIN = INPUTS.index(("mover", "offer: wins", Nearness._fields.index("is_buyable")))

_MOST_TURNS = 100
_TIERS = np.repeat(np.arange(len(FACE_UP)), list(FACE_UP.values()))
# So many positions' inputs fit in the processor's cache.
_CHUNK = 600
_TEMPERATURE = 0.03
# The network must also learn what poor moves lead to, since a search and a review ask about them.
_RANDOM_SHARE = 0.06
# A search leaves the slot of each card that it takes empty, so the network is shown such positions too.
_JUST_TAKEN_SHARE, _HIDDEN_SHARE = 0.6, 0.025


class Samples(NamedTuple):
    """The position at the start of each turn of some matches, one match after another."""

    inputs: Array
    """A row for each sample."""
    signs: Array
    """1 where seat 0 moves, and -1 where seat 1 does."""
    regrets: Array
    """How much of the winning chance the mover then gave up, by the network's own estimate."""
    lengths: Array
    points: Array
    """Seat 0's, in each match."""


def leads_of(inputs: Array, weights: Array) -> Array:
    """The mover's, for inputs that have a row for each position."""
    leads = np.maximum(inputs.astype(np.float32) @ weights, 0) @ SIGNS
    return np.where(inputs[:, CAN_WIN], np.float32(WON - 1), leads)


def chances_of(leads: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(leads / 2)
    return chances


def play_matches(weights: Array, count: int, rng: np.random.Generator) -> Samples:
    states = [GAME.setup({}, SeededShuffle(rng.bytes(32)))[0] for _ in range(count)]
    decks = [[[PLACES[card] for card in tier["deck"]] for tier in state["pyramid"]] for state in states]
    batch = seen = Batch.of(states)
    matches, points = np.arange(count), np.full(count, 0.5)
    turns: list[tuple[Array, ...]] = []
    while len(matches) and len(turns) < _MOST_TURNS:
        after, regrets = _choose(batch, weights, rng)
        turns.append((matches, inputs_of(seen).T, 1 - 2 * batch.seat, regrets))
        wins = after.mover_wins
        points[matches[wins]] = after.seat[wins] == 0
        is_taken = (after.pyramid != batch.pyramid)[:, ~wins]
        batch, matches = after.where(~wins), matches[~wins]
        for slot, place in zip(*np.nonzero(is_taken), strict=True):
            if deck := decks[matches[place]][_TIERS[slot]]:
                batch.pyramid[slot, place] = deck.pop()
        is_hidden = rng.random(is_taken.shape) < np.where(is_taken, _JUST_TAKEN_SHARE, _HIDDEN_SHARE)
        seen = batch._replace(pyramid=np.where(is_hidden, np.int8(NO_CARD), batch.pyramid))
    owners, inputs, signs, regrets = map(np.concatenate, zip(*turns, strict=True))
    order = np.argsort(owners, kind="stable")
    return Samples(
        np.ascontiguousarray(inputs[order]), signs[order], regrets[order], np.bincount(owners), points
    )


def _choose(batch: Batch, weights: Array, rng: np.random.Generator) -> tuple[Batch, Array]:
    """The position after each mover's turn, and the regret of that choice."""
    plans = Planner(batch, rng).plans()
    chunks = np.array_split(plans.places, len(plans.seat) // _CHUNK + 1)
    leads = np.concatenate([leads_of(inputs_of(plans.at(chunk)).T, weights) for chunk in chunks])
    leads[plans.mover_wins] = WON
    leads[plans.seat != batch.seat[plans.origin]] *= -1
    temperatures = np.where(rng.random(len(batch.seat)) < _RANDOM_SHARE, 10 * WON, _TEMPERATURE)
    lasts = np.bincount(plans.origin).cumsum() - 1
    best, chosen = (
        np.lexsort((scores, plans.origin))[lasts]
        for scores in (leads, leads + temperatures[plans.origin] * rng.gumbel(size=len(leads)))
    )
    return plans.at(chosen), chances_of(leads[best]) - chances_of(leads[chosen])
