"""Resuming, `record`, `replay` and `verify`, for a long match and for one that is ten times as long."""

import asyncio
import json
import os
import select
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

from bench import usage
from bench.contenders import Contender
from bench.deployment import Deployment, deploy
from bench.long_match import LongMatch
from bench.processes import HOST, Program, pseudo_terminal
from bench.setting import Setting

_PATIENCE_SECONDS = 600
_MIB = 2**20


def measure(contender: Contender, setting: Setting) -> dict[str, float]:
    metrics: dict[str, float] = {}
    for moves in setting.plan.match_lengths:
        with deploy(contender, setting.workspace) as deployment:
            for job, (seconds, peak) in _jobs(deployment, moves).items():
                metrics |= {f"{job}.{moves}.cpu_ms": seconds * 1000, f"{job}.{moves}.mib": peak / _MIB}
    return metrics


def _jobs(deployment: Deployment, moves: int) -> dict[str, tuple[float, float]]:
    home, address = deployment.folder / "home", f"{HOST}:{deployment.ports[0]}"
    match = LongMatch(moves, address, home)
    asyncio.run(match.store(deployment.redis_url))
    ben = match.tickets[1]
    join = {"type": "join", "room": ben.room, "name": ben.name, "token": ben.token}

    jobs = {"server_resume": _serve(deployment, [], join, "state")}
    jobs["resume_plain"] = _run(home, ["resume"])
    jobs["resume_screen"] = _run(home, ["resume"], keys=[("History", "h"), ("scroll", "q"), ("Quit", "q")])
    jobs["server_record"] = _serve(deployment, [join, {"type": "resign"}], {"type": "record"}, "record")
    jobs["record"] = _run(home, ["resume", match.code])
    (record,) = home.glob("records/*.json")
    jobs["verify"] = _run(home, ["verify", record])
    jobs["replay_plain"] = _run(home, ["replay", record])
    jobs["replay_screen"] = _run(home, ["replay", record], keys=[("The deal", "\x1b[F"), ("The end", "q")])
    return jobs


def _serve(
    deployment: Deployment, before: Sequence[object], request: object, answer: str
) -> tuple[float, float]:
    """The CPU that the server and Redis take to answer a request, and the server's peak memory so far."""
    with connect(f"ws://{HOST}:{deployment.ports[0]}/", proxy=None, max_size=None) as socket:

        def ask(message: object, awaited: str) -> None:
            socket.send(json.dumps(message))
            while json.loads(socket.recv(_PATIENCE_SECONDS))["type"] != awaited:
                pass

        for message in before:
            ask(message, "state")
        start = deployment.settled_cpu()
        ask(request, answer)
        return (deployment.settled_cpu() - start).total, usage.peak_bytes(deployment.servers[0].pid)


def _run(
    home: Path, arguments: Sequence[str | Path], *, keys: Sequence[tuple[str, str]] = ()
) -> tuple[float, float]:
    """A command's CPU and peak memory. With `keys` it has a terminal. Each is typed when its text shows."""
    report = home / "usage.json"
    report.unlink(missing_ok=True)
    command = [sys.executable, "-P", usage.__file__, report, *arguments]
    environment = {"DUELHALL_HOME": str(home), "TERM": "xterm-256color"}
    with ExitStack() as cleanup:
        screen, terminal = cleanup.enter_context(pseudo_terminal())
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal) if keys else {}
        program = cleanup.enter_context(
            Program(str(arguments[0]), command, home, environment=environment, **streams)
        )
        deadline, shown, untyped = time.monotonic() + _PATIENCE_SECONDS, b"", list(keys)
        while not program.has_exited():
            if time.monotonic() > deadline:
                raise program.failure(f"did not finish, and last showed {shown[-300:]!r}")
            if select.select([screen], [], [], 0.05)[0]:
                shown += os.read(screen, 1 << 16)
            if untyped and untyped[0][0].encode() in shown:
                os.write(screen, untyped.pop(0)[1].encode())
                shown = b""
        if untyped or program.exit_code():
            raise program.failure("failed")
    seconds, peak = json.loads(report.read_text())
    return seconds, peak
