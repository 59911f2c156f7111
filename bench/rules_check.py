"""Holds the peers' JavaScript rules to ours, by replaying seeded matches through both."""

import json
import random
import subprocess
from collections.abc import Sequence
from typing import TypeVar

from bench import toolbox
from bench.processes import BenchError
from duelhall_protocol.seats import SEATS
from duelhall_server.games.chance import ShuffleBy
from duelhall_server.games.position import Position
from duelhall_server.games.registry import find_game

T = TypeVar("T")
MATCHES = 300


def transcript(seed: int) -> dict[str, object]:
    """A random match: its shuffles, and every view and legal action after each move."""
    chance = random.Random(seed)
    shuffles: dict[str, Sequence[object]] = {}

    @ShuffleBy
    def shuffle(label: str, items: Sequence[T]) -> list[T]:
        shuffles[label] = order = chance.sample(items, len(items))
        return list(order)

    position, _ = Position.deal(find_game("dream-duel"), {}, shuffle)
    steps: list[dict[str, object]] = []
    move = None
    while True:
        views = [position.view(viewer) for viewer in (*SEATS, None)]
        steps.append({"move": move, "views": views, "actions": position.actions})
        if position.outcome:
            return {"shuffles": shuffles, "steps": steps, "winner": position.outcome["winner"]}
        move = chance.choice([(seat, action) for seat in SEATS for action in position.actions[seat]])
        position, _ = position.play(*move, shuffle)


def check_rules() -> None:
    replay = subprocess.run(
        [toolbox.node(), toolbox.JS / "rules" / "replay.js"],
        input="\n".join(json.dumps(transcript(seed)) for seed in range(MATCHES)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    if replay.returncode:
        raise BenchError(f"The peers' rules differ from ours:\n{replay.stderr[:2000]}")
