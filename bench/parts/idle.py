"""Memory per seated idle connection, as a slope, which leaves out what a server needs only once."""

from bench.contenders import Contender
from bench.deployment import deploy
from bench.generator import generate
from bench.setting import Setting

# One clash, after which each player has been sent every kind of frame.
_MOVES = 3


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    fewer, more = setting.plan.idle_matches
    connections = 2 * (more - fewer)
    with deploy(contender, setting.workspace) as deployment, generate(deployment) as generator:
        generator.ask("seat", count=fewer)
        before = deployment.memory()
        generator.ask("seat", count=more - fewer)
        growth = deployment.memory() - before
        dealt = growth.total / connections / 1024
        # Every server keeps more once a match has a history, and compression keeps what was last sent.
        generator.ask("advance_gently", start=0, stop=fewer, moves=_MOVES)
        before = deployment.memory()
        generator.ask("advance_gently", start=fewer, stop=more, moves=_MOVES)
        moved = dealt + (deployment.memory() - before).total / connections / 1024
    return {"idle.kib": max(dealt, moved), "idle.dealt_kib": dealt, "idle.moved_kib": moved}
