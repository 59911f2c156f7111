"""The harness's end of the load generator, `js/load/main.js`."""

import json
import select
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bench import toolbox
from bench.deployment import Deployment
from bench.processes import Program
from bench.transcripts import transcripts

_PATIENCE_SECONDS = 90
# Long enough that no match of a run ends on time.
_CLOCK = {"seconds": 3600, "increment": 5}


class Generator:
    def __init__(self, program: Program) -> None:
        self._program = program

    def ask(self, command: str, **arguments: float) -> dict[str, Any]:
        requests, replies = self._program.pipes
        try:
            requests.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
            requests.flush()
        except BrokenPipeError:
            raise self._program.failure(f"failed before `{command}`") from None
        if not select.select([replies], [], [], arguments.get("seconds", 0) + _PATIENCE_SECONDS)[0]:
            raise self._program.failure(f"got no answer from the server during `{command}`")
        if not (line := replies.readline()):
            raise self._program.failure(f"failed during `{command}`")
        reply: dict[str, Any] = json.loads(line)
        return reply


@contextmanager
def generate(deployment: Deployment, style: str = "random") -> Iterator[Generator]:
    contender = deployment.contender
    target: dict[str, object] = {
        "protocol": contender.protocol,
        "game": contender.game,
        "clock": _CLOCK if contender.has_clock else None,
        "ports": deployment.ports,
        "is_compressed": contender.is_compressed,
        "has_pledges": contender.has_pledges,
    }
    if contender.is_sealed:
        prepared = deployment.folder / "transcripts.json"
        prepared.write_text(json.dumps(transcripts(contender.game)))
        target["transcripts"] = str(prepared)
    # A roomy young generation keeps the generator's own collections out of the latencies.
    node = [toolbox.node(), "--min-semi-space-size=64", "--max-semi-space-size=64", "--no-memory-reducer"]
    command = [*node, str(toolbox.JS / "load" / "main.js"), json.dumps({**target, "style": style})]
    pipe = subprocess.PIPE
    with Program("generator", command, deployment.folder, stdin=pipe, stdout=pipe) as program:
        yield Generator(program)
