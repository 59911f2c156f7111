"""Writes the weights where the rivals read them, with a line for each group of inputs."""

import json
from pathlib import Path

import numpy as np

from duelhall_server.rivals.splendor_duel import network
from duelhall_server.rivals.splendor_duel.inputs import LAYOUT
from duelhall_server.rivals.splendor_duel.network import SCALE, WEIGHTS_FILE
from tuning.splendor_duel.batch import Array
from tuning.splendor_duel.self_play import CAN_WIN

PATH = Path(network.__file__).with_name(WEIGHTS_FILE)


def write(weights: Array, path: Path) -> None:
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
