"""Fits the evaluation of 7 Wonders Duel from nothing, by self-play.

Run `scripts/tune seven-wonders-duel.calibration` afterwards, which fits the review's chances to it.
"""

import argparse
import statistics
import time
from pathlib import Path
from random import Random

from duelhall_server.garbage import raise_thresholds
from duelhall_server.rivals.seven_wonders_duel.network import Network, Weights
from tuning.seven_wonders_duel import weights_file
from tuning.seven_wonders_duel.learner import Learner
from tuning.seven_wonders_duel.self_play import Playout, SelfPlay

_MATCHES_IN_A_ROUND = 400
_STEPS_IN_A_ROUND = 400
_MATCHES_IN_A_STEP = 12
_RATE = 0.002
# The rate falls to nothing over this last share of the rounds.
_COOLING = 0.4
# The oldest matches were played badly, so this share of them is no longer learnt from.
_FORGOTTEN = 0.2


def fit(rounds: int) -> Weights:
    self_play, learner, rng = SelfPlay(), Learner(seed=0), Random(0)
    playouts: list[Playout] = []
    for done in range(rounds):
        network = Network(learner.export(self_play.columns))
        seeds = range(len(playouts), len(playouts) + _MATCHES_IN_A_ROUND)
        playouts += [self_play.match(network, seed) for seed in seeds]
        if not done:
            learner.measure_features(playouts)
        recent, scores = playouts[int(_FORGOTTEN * len(playouts)) :], []
        for step in range(_STEPS_IN_A_ROUND):
            to_do = 1 - (done + step / _STEPS_IN_A_ROUND) / rounds
            batch = rng.sample(recent, _MATCHES_IN_A_STEP)
            scores.append(learner.learn(batch, _RATE * min(to_do / _COOLING, 1)))
        brier, seconds = statistics.fmean(scores), time.process_time()
        print(f"{len(playouts)} matches, {seconds:.0f} s: Brier score {brier:.4f} on them.", flush=True)
    return learner.export(self_play.columns)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune seven-wonders-duel", description=__doc__)
    parser.add_argument("--rounds", type=int, default=50, help=f"each has {_MATCHES_IN_A_ROUND} matches")
    parser.add_argument("--out", type=Path, default=weights_file.PATH, metavar="FILE")
    asked = parser.parse_args()
    if asked.rounds < 1:
        parser.error("--rounds must be at least 1.")
    raise_thresholds()
    weights_file.write(fit(asked.rounds), asked.out)


if __name__ == "__main__":
    main()
