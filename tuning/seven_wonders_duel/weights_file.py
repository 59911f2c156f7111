"""Writes the weights where the rivals read them, with a line for each feature."""

import json
from pathlib import Path

from duelhall_server.rivals.seven_wonders_duel import network

PATH = Path(network.__file__).with_name(network.WEIGHTS_FILE)


def write(weights: network.Weights, path: Path) -> None:
    def line(name: str, value: object) -> str:
        return f'"{name}":{json.dumps(value, separators=(",", ":"))}'

    features = ",\n".join(line(name, row) for name, row in weights["features"].items())
    others = ",\n".join(line(name, value) for name, value in weights.items() if name != "features")
    path.write_text(f'{{{others},\n"features":{{\n{features}\n}}}}\n', encoding="utf-8")
