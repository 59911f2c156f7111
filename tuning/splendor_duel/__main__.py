"""Fits Splendor Duel's network by self-play, and writes its weights after each round of matches."""

import argparse
import time
from pathlib import Path

import numpy as np

from tuning.splendor_duel import weights_file
from tuning.splendor_duel.guess import GUESS
from tuning.splendor_duel.learner import Learner, returns_of
from tuning.splendor_duel.self_play import Samples, play_matches

_REPLAYED_ROUNDS = 9


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune splendor-duel", description=__doc__)
    parser.add_argument("--rounds", type=int, default=70)
    parser.add_argument("--matches", type=int, default=600, help="how many in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=weights_file.PATH, metavar="FILE")
    asked = parser.parse_args()
    if min(asked.rounds, asked.matches) < 1:
        parser.error("--rounds and --matches must be at least 1.")

    rng, learner = np.random.default_rng(asked.seed), None
    kept: list[Samples] = []
    for number in range(1, asked.rounds + 1):
        samples = play_matches(learner.weights if learner else GUESS, asked.matches, rng)
        learner = learner or Learner(samples, rng)
        chances = learner.chances(samples)
        brier = np.mean((chances - returns_of(samples, chances, trace=1)) ** 2)
        # The older half of the rounds were played by a weaker network, and are forgotten.
        kept = [*kept, samples][-(number // 2 + 1) :]
        replayed = [kept[place] for place in rng.integers(len(kept), size=_REPLAYED_ROUNDS)]
        learner.train(
            [samples, *replayed],
            rate=0.0003 + 0.002 * (1 - number / asked.rounds),
            out_of=sum(len(each.signs) for each in kept),
        )
        weights_file.write(learner.weights, asked.out)
        print(
            f"Round {number}: {samples.lengths.mean():.1f} turns a match, Brier score {brier:.3f}, "
            f"{time.process_time():.0f} s of processor time.",
            flush=True,
        )


if __name__ == "__main__":
    main()
