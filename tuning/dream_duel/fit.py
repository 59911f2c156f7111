"""Fits the weights of Dream Duel's strong rival and evaluation, by self-play from weights of zero.

Each round plays some matches with the weights so far. The label of a hand is its winning chance once the
clash is solved, corrected by how far the match's later solutions differed from what the weights expected.
"""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_protocol.seats import SEATS, Seat, other
from duelhall_server.games.dream_duel.editions import EDITIONS, Edition
from duelhall_server.rivals.dream_duel.beliefs import PastClash
from duelhall_server.rivals.dream_duel.plan import Effort, Plan
from duelhall_server.rivals.dream_duel.ranges import Counts, spread_of
from duelhall_server.rivals.dream_duel.situation import Situation, action_of, result, winner_of
from duelhall_server.rivals.dream_duel.worth import (
    CONDITIONS,
    HOLDINGS,
    Context,
    Model,
    card_holdings,
    other_holdings,
)

Array: TypeAlias = NDArray[np.float64]
_HANDS_LABELLED = 8
_EFFORT = Effort(rounds=20, hands=150)
# How much of a later solution's correction reaches the clash before it.
_TRACE = 0.7
# How much the earlier rounds still count after each new one.
_MEMORY = 0.75
_RIDGE = 0.08


def self_play(model: Model, rng: Random) -> Iterator[tuple[Plan, PastClash]]:
    """The clashes of one match. Each hand is drawn from its range, which makes it as likely as a real one."""
    plan = Plan.with_random_hands(model, Situation(0), _EFFORT)
    while not plan.is_decided:
        caller, called, plays = plan.situation.caller, None, {}
        for seat in (caller, other(caller)):
            [choices] = plan.choices(seat, _some_hands(plan, seat, 1, rng), called)
            called, plays[seat] = rng.choices(list(choices), list(choices.values()))[0]
        assert called
        first, second = (action_of(model.edition, called, plays[seat]) for seat in SEATS)
        clash = PastClash(
            called, (plays[0], plays[1]), winner_of(0, result(model.edition, called, first, second))
        )
        yield plan, clash
        plan = plan.after(*clash)


def _some_hands(plan: Plan, seat: Seat, count: int, rng: Random) -> list[Counts]:
    return rng.choices(list(plan.ranges[seat]), list(plan.ranges[seat].values()), k=count)


def _features(plan: Plan, seat: Seat, hand: Counts | None) -> Array:
    """With no hand, their mean over the seat's range."""
    mine, theirs = plan.situation.sides[seat], plan.situation.sides[other(seat)]
    spread = spread_of([(hand, 1)] if hand else plan.ranges[seat].items())
    holdings = [*card_holdings(spread), *other_holdings(mine.sparks, mine.lost, mine.claims - theirs.claims)]
    return np.outer(holdings, Context.of(plan.model, plan.situation, seat).conditions()).ravel()


class Sample(NamedTuple):
    gradient: Array
    """Of the winning chance, by the weights."""
    error: float
    """The label, less the chance that the weights gave."""


def samples_of(plans: list[Plan], rng: Random) -> Iterator[Sample]:
    """The hands of one clash share its luck, so they are compared, and their mean is a single sample."""
    weights, later = np.ravel(plans[0].model.weights), 0.0
    for plan in reversed(plans):
        typical, means = [_features(plan, seat, None) for seat in SEATS], []
        for seat in SEATS:
            race, hands = plan.model.race(plan.situation, seat), _some_hands(plan, seat, _HANDS_LABELLED, rng)
            features = np.array([_features(plan, seat, hand) for hand in hands]) - typical[other(seat)]
            chances = np.array([race.with_advantage(advantage) for advantage in features @ weights])
            gradients = np.array(list(map(race.slope, chances)))[:, None] * features
            errors = np.array([plan.best_chance(seat, hand) for hand in hands]) - chances
            means.append(Sample(gradients.mean(0), errors.mean()))
            yield from map(Sample, gradients - gradients.mean(0), errors - errors.mean())
        error = (means[0].error - means[1].error) / 2 + later
        yield Sample(means[0].gradient - means[1].gradient, 2 * error)
        later = _TRACE * error


def fit(edition: Edition, rounds: int, matches: int, rng: Random) -> Iterator[Model]:
    """The model after each round."""
    weights: Array = np.zeros(len(HOLDINGS) * len(CONDITIONS))
    curvature, pull = np.zeros((len(weights), len(weights))), np.zeros(len(weights))
    model = Model(edition, 1 / 3, weights.reshape(len(HOLDINGS), -1).tolist())
    results: list[bool] = []
    for _ in range(rounds):
        samples, clashes = list[Sample](), list[PastClash]()
        for _ in range(matches):
            played = list(self_play(model, rng))
            samples += samples_of([plan for plan, _ in played], rng)
            clashes += [clash for _, clash in played]
        gradients, errors = np.array([each.gradient for each in samples]), [each.error for each in samples]
        curvature = _MEMORY * curvature + gradients.T @ gradients
        pull = _MEMORY * pull + gradients.T @ (errors + gradients @ weights)
        weights = np.linalg.solve(curvature + _RIDGE * np.eye(len(weights)), pull).astype(np.float64)
        results += [clash.winner is None for clash in clashes]
        draw_chance = round(float(np.mean(results[len(results) // 3 :])), 2)
        model = Model(edition, draw_chance, weights.reshape(len(HOLDINGS), -1).round(3).tolist())
        print(
            f"Error {np.sqrt(np.mean(np.square(errors))):.4f}, {draw_chance:.0%} of clashes drawn", flush=True
        )
        yield model


def write(model: Model, path: Path) -> None:
    rows = ",\n".join(
        f'    "{name}": {json.dumps(row)}' for name, row in zip(HOLDINGS, model.weights, strict=True)
    )
    path.write_text(
        f'{{\n  "draw_chance": {model.draw_chance},\n  "conditions": {json.dumps(CONDITIONS)},\n'
        f'  "weights": {{\n{rows}\n  }}\n}}\n',
        encoding="utf-8",
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune dream-duel.fit", description=__doc__)
    parser.add_argument("edition", choices=EDITIONS)
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--matches", type=int, default=70, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()

    *_, model = fit(EDITIONS[asked.edition], asked.rounds, asked.matches, Random(asked.seed))
    write(model, Path(str(files("duelhall_server.rivals.dream_duel")), f"weights-{asked.edition}.json"))


if __name__ == "__main__":
    main()
