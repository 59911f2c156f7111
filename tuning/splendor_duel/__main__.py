"""Fits Splendor Duel's network by self-play, and writes its weights after each round of matches."""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from duelhall_server.rivals.splendor_duel import network
from duelhall_server.rivals.splendor_duel.inputs import LAYOUT
from duelhall_server.rivals.splendor_duel.network import SCALE, WEIGHTS_FILE
from tuning.splendor_duel.batch import Array
from tuning.splendor_duel.guess import GUESS
from tuning.splendor_duel.learner import Learner, returns_of
from tuning.splendor_duel.self_play import CAN_WIN, Samples, play_matches

_REPLAYED_ROUNDS = 9


def write(weights: Array, path: Path) -> None:
    """One group of inputs to a line."""
    weights = weights.copy()
    # A mover who can buy a winning card has won, which needs no fitting.
    weights[CAN_WIN] = 0
    weights[CAN_WIN, 0] = 1
    rows = iter(np.rint(weights * SCALE).astype(int).tolist())
    laid_out = {
        part: {name: [next(rows) for _ in range(size)] for name, size in groups.items()}
        for part, groups in LAYOUT.items()
    }
    path.write_text(
        json.dumps(laid_out, separators=(",", ":")).replace(',"', ',\n"') + "\n", encoding="utf-8"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/tune splendor-duel", description=__doc__)
    parser.add_argument("--rounds", type=int, default=70)
    parser.add_argument("--matches", type=int, default=600, help="how many in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(network.__file__).with_name(WEIGHTS_FILE))
    asked = parser.parse_args()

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
        write(learner.weights, asked.out)
        print(
            f"Round {number}: {samples.lengths.mean():.1f} turns a match, Brier score {brier:.3f}, "
            f"{time.process_time():.0f} s of processor time.",
            flush=True,
        )


if __name__ == "__main__":
    main()
