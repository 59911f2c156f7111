"""Bytes per move when both seats pledge, as real clients do. Every state then carries three hashes."""

from dataclasses import replace

from bench.contenders import Contender
from bench.deployment import deploy
from bench.generator import generate
from bench.setting import Setting
from bench.tally import Tally

_MORE_THAN_ANY_MATCH = 100_000


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    with (
        deploy(replace(contender, has_pledges=True), setting.workspace) as deployment,
        generate(deployment) as generator,
    ):
        generator.ask("seat", count=setting.plan.pledged_matches)
        tally = Tally(deployment, generator).play("advance", moves=_MORE_THAN_ANY_MATCH)
    return {"pledged.bytes": tally.bytes / tally.moves}
