"""Holds a durable server to its claim: nobody hears of a move that Redis has not acknowledged."""

from bench.deployment import Deployment
from bench.generator import Generator
from bench.processes import BenchError

# Long enough for the slowest server to answer some of the moves, if it did not wait for Redis.
_LISTENING_SECONDS = 0.3


def check_durability(deployment: Deployment, generator: Generator) -> None:
    with deployment.redis_stopped():
        heard = generator.ask("send_moves", seconds=_LISTENING_SECONDS)
    if heard["told"]:
        raise BenchError(
            f"{heard['told']} of {heard['seats']} seats heard of a move while Redis was stopped."
        )
    generator.ask("await_moves")
