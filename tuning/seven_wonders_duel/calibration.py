"""Fits the slope and the shift that turn the search's log-odds into the review's chances.

The best of several searched values is optimistic, so the review's search plays itself, and each of its values
is compared with how the match went on.
"""

import argparse
import json
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from duelhall_server.games.seven_wonders_duel import GAME
from duelhall_server.rivals import Turn
from duelhall_server.rivals.arena import Contest
from duelhall_server.rivals.seven_wonders_duel.chances import search_for_review
from duelhall_server.rivals.seven_wonders_duel.levels import strong
from tuning.matches import points_of_first_seat
from tuning.seven_wonders_duel import weights_file

# Later chances stand in for part of the result, which is far noisier.
_LAMBDA = 0.9
_FIRST_SEED = 500_000


class _Match:
    """The search against itself, with each move's seat and its log-odds on each deal."""

    def __init__(self, seed: int, seconds: float) -> None:
        self._seats: list[int] = []
        self._log_odds: list[NDArray[np.float64]] = []
        contest = Contest(game=GAME.id, bots=("strong", "strong"), options={"draft": "rulebook"})
        seated = [lambda turn: self._move(replace(turn, seconds=seconds))] * 2
        self._result = points_of_first_seat(contest.match(seed, seated=seated))

    def _move(self, turn: Turn) -> str:
        if turn.view["draft"]:
            return strong(turn)
        action, log_odds = next(iter(search_for_review(turn, None)[0].items()))
        self._seats.append(turn.seat)
        self._log_odds.append(np.array(log_odds))
        return action

    def rows(self, slope: float, shift: float) -> list[tuple[float, float]]:
        """For each move, the mover's chance and its λ-return."""
        rows, target = [], self._result
        for seat, log_odds in zip(self._seats[::-1], self._log_odds[::-1], strict=True):
            chance = float(np.mean(1 + np.tanh((slope * log_odds + shift) / 2)) / 2)
            rows.append((chance, 1 - target if seat else target))
            target += (1 - _LAMBDA) * ((1 - chance if seat else chance) - target)
        return rows


def fit(matches: list[_Match]) -> list[float]:
    """Each pass is a step of Newton's method for a logistic regression on the latest chances."""
    slope, shift = 1.0, 0.0
    for _ in range(30):
        chances, targets = np.array([row for match in matches for row in match.rows(slope, shift)]).T
        chances = chances.clip(1e-3, 1 - 1e-3)
        inputs = np.column_stack([np.log(chances / (1 - chances)), np.ones_like(chances)])
        curvature = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        stretch, move = np.linalg.solve(curvature, inputs.T @ (targets - chances))
        slope, shift = slope * (1 + stretch), shift * (1 + stretch) + move
    return [round(float(slope), 3), round(float(shift), 3)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune seven-wonders-duel.calibration", description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--think", type=float, default=0.03, help="seconds")
    asked = parser.parse_args()

    weights = json.loads(weights_file.PATH.read_text(encoding="utf-8"))
    weights["calibration"] = fit([_Match(_FIRST_SEED + each, asked.think) for each in range(asked.matches)])
    weights_file.write(weights, weights_file.PATH)
    print("The slope is {} and the shift is {}.".format(*weights["calibration"]))


if __name__ == "__main__":
    main()
