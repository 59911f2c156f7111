"""Compares the review's winning chances with the results of matches that `duel --save` wrote."""

import argparse
import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from duelhall_server.review.judging import judge
from duelhall_server.rivals.arena import in_processes
from tuning.matches import Match, decisions_in, load, points_of_first_seat

Table: TypeAlias = NDArray[np.float64]
CHANCE, LEAD, POINTS = range(3)
_FIFTHS = 5
_RESAMPLES = 1000


def sample_positions(count: int, numbered: tuple[int, Match]) -> list[tuple[float, float, float]]:
    """For moves spread over the match: the mover's chance, lead in score, and points at the end."""
    number, match = numbered
    steps = match.play()
    made, first_seat, rng = decisions_in(steps).made, points_of_first_seat(steps), Random(number)
    rows: list[tuple[float, float, float]] = []
    for part in range(count):
        decision = made[int((part + rng.random()) / count * len(made))]
        position, seat = steps[decision.step].room.position, decision.seat
        assert decision.question
        assert position
        scores = position.game.scores(position.state)
        lead = scores[seat] - scores[1 - seat]
        rows.append((judge(decision.question).chance, lead, 1 - first_seat if seat else first_seat))
    return rows


def chances_from_lead(rows: Table) -> Table:
    """The logistic curve that suits these very matches best, which flatters the bare score."""
    leads, points = rows[:, LEAD], rows[:, POINTS]
    curves = (
        1 / (1 + np.exp(-slope * leads - shift))
        for slope in np.geomspace(0.005, 3, 100)
        for shift in np.linspace(-0.6, 0.6, 25)
    )
    best: Table = min(curves, key=lambda curve: brier(curve, points))
    return best


def brier(chances: Table, points: Table) -> float:
    return float(np.mean((chances - points) ** 2))


def with_interval(by_deal: list[Table], figure: Callable[[Table], float], form: str) -> str:
    """Whole deals are resampled, since the positions of one deal share their luck."""
    picks = np.random.default_rng(0).integers(len(by_deal), size=(_RESAMPLES, len(by_deal)))
    figures = [figure(np.concatenate([by_deal[index] for index in pick])) for pick in picks]
    low, high = np.nanpercentile(figures, [2.5, 97.5])
    return f"{figure(np.concatenate(by_deal)):{form}} ({low:{form}} to {high:{form}})"


def _in_fifth(rows: Table, fifth: int) -> Table:
    chosen: Table = rows[np.minimum(rows[:, CHANCE] * _FIFTHS, _FIFTHS - 1).astype(int) == fifth]
    return chosen


def _gap(fifth: int, rows: Table) -> float:
    chosen = _in_fifth(rows, fifth)
    return 100 * float(np.mean(chosen[:, POINTS] - chosen[:, CHANCE])) if len(chosen) else np.nan


def report(rows: Table, seeds: NDArray[np.int64]) -> None:
    rows = np.column_stack([rows, chances_from_lead(rows)])
    by_deal = [rows[seeds == seed] for seed in np.unique(seeds)]
    print("Fifth      Positions  Predicted  Real   Real less predicted, in points (95% interval)")
    for fifth in range(_FIFTHS):
        if len(chosen := _in_fifth(rows, fifth)):
            predicted, real = chosen[:, CHANCE].mean(), chosen[:, POINTS].mean()
            gap = with_interval(by_deal, partial(_gap, fifth), "+.1f")
            print(
                f"{20 * fifth:2}-{20 * fifth + 20:3}%  {len(chosen):10}  {predicted:9.1%}  {real:5.1%}  {gap}"
            )

    def ours(some: Table) -> float:
        return brier(some[:, CHANCE], some[:, POINTS])

    def bare(some: Table) -> float:
        return brier(some[:, -1], some[:, POINTS])

    print(f"Brier score: {ours(rows):.3f}, and {bare(rows):.3f} for the bare score difference.")
    print(f"It is lower by {with_interval(by_deal, lambda some: bare(some) - ours(some), '.3f')}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune calibrate", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--positions", type=int, default=5, help="how many of each match")
    parser.add_argument("--processes", type=int)
    asked = parser.parse_args()

    matches = list(itertools.islice(load(asked.file), asked.matches))
    sampled = in_processes(partial(sample_positions, asked.positions), enumerate(matches), asked.processes)
    rows = np.array([row for each in sampled for row in each])
    print(f"{matches[0].game}: {len(rows)} positions of {len(matches)} matches.")
    report(rows, np.repeat([match.seed for match in matches], asked.positions))


if __name__ == "__main__":
    main()
