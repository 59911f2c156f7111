"""One of the processes of `--workers`. `supervisor.py` starts it, and says how the two talk."""

import asyncio
import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from duelhall_protocol.errors import DuelhallError
from duelhall_server import garbage, logs
from duelhall_server.service import Service, new_runner
from duelhall_server.settings import Settings
from duelhall_server.signals import set_on_signal
from duelhall_server.supervisor import READY


async def _work(settings: Settings, home: Path, listening: socket.socket, reports: int) -> None:
    meter = None
    if settings.metrics_port is not None:
        from duelhall_server.metrics import PrometheusMeter

        meter = PrometheusMeter()
    async with Service(settings, home) as service:
        set_on_signal(service.stopping)
        try:
            await service.start(listening, meter=meter)
        except (DuelhallError, OSError) as error:
            _report(reports, str(error))
            return
        _report(reports, READY)
        service.run_alongside(garbage.keep_collecting(lambda: service.gateway.connections))
        service.run_alongside(_wait_for_end_of_input())
        await service.wait_for_stop()


def _report(reports: int, text: str) -> None:
    with suppress(BrokenPipeError):
        os.write(reports, text.encode(errors="replace"))
    os.close(reports)


async def _wait_for_end_of_input() -> None:
    loop, ended = asyncio.get_running_loop(), asyncio.Event()
    # Nothing follows the settings, so the pipe is readable again only at its end.
    loop.add_reader(sys.stdin.fileno(), ended.set)
    try:
        await ended.wait()
    finally:
        loop.remove_reader(sys.stdin.fileno())


def main(home: Path, descriptor: int) -> None:
    # Whatever a game's code prints must not be taken for a report.
    reports = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if not (line := sys.stdin.buffer.readline()):
        return
    settings = Settings(**json.loads(line))
    logs.configure(settings)
    with socket.socket(fileno=descriptor) as listening, new_runner() as runner:
        listening.set_inheritable(False)
        runner.run(_work(settings, home, listening, reports))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
