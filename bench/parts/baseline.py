"""Saturated CPU per move on this checkout and on an earlier release, which take short turns.

The machine's speed changes by more within a minute than the two differ, so each gets a share of every second.
"""

from contextlib import ExitStack

from bench.contenders import BASELINE, Contender
from bench.deployment import deploy
from bench.generator import generate
from bench.profiler import profiled
from bench.setting import Setting
from bench.tally import Tally

_TURN_SECONDS = 0.25


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    seconds = setting.plan.saturated_seconds
    turns = max(1, round(seconds / _TURN_SECONDS))
    with ExitStack() as cleanup:
        current, baseline = (
            _start(side, setting, cleanup) for side in (contender, contender.as_of(BASELINE))
        )
        for tally in (current, baseline):
            cleanup.enter_context(profiled(tally.deployment, "saturated", setting.profiles))
        for turn in range(1, turns + 1):
            for tally in (current, baseline) if turn % 2 else (baseline, current):
                tally.play_for(seconds * turn / turns, "saturate")
    return current.metrics("saturated") | baseline.metrics("baseline")


def _start(contender: Contender, setting: Setting, cleanup: ExitStack) -> Tally:
    deployment = cleanup.enter_context(deploy(contender, setting.workspace))
    generator = cleanup.enter_context(generate(deployment))
    generator.ask("seat", count=setting.plan.matches)
    generator.ask("stagger")
    return Tally(deployment, generator)
