"""A contender's running processes, and what they use together."""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bench import toolbox
from bench.contenders import Contender
from bench.processes import HOST, Program, free_port

_QUIET_SECONDS = 0.05
_QUIET_SHARE = 0.2
_SETTLE_SECONDS = 3
_COLLECTION_SECONDS = 0.4
# V8 shrinks the heap of a process that idles, and its next moves then cost up to twice as much.
# 16 MiB is the size to which the young generation grows under load.
_STAY_WARM = ("--no-memory-reducer", "--min-semi-space-size=16")


@dataclass(frozen=True)
class Usage:
    """CPU seconds or resident bytes."""

    servers: float = 0
    redis: float = 0

    @property
    def total(self) -> float:
        return self.servers + self.redis

    def __add__(self, other: Self) -> "Usage":
        return Usage(self.servers + other.servers, self.redis + other.redis)

    def __sub__(self, other: Self) -> "Usage":
        return Usage(self.servers - other.servers, self.redis - other.redis)


class Deployment:
    def __init__(self, contender: Contender, folder: Path, cleanup: ExitStack, *, takes_turns: bool) -> None:
        self.contender = contender
        self.folder = folder
        self.ports: list[int] = []
        self.servers: list[Program] = []
        self._cleanup = cleanup
        self._node_flags = ("--expose-gc", *(_STAY_WARM if takes_turns else ()))
        self.redis_url = ""
        self._redis = self._start_redis() if contender.is_durable else None
        for _ in range(contender.processes):
            self.ports.append(free_port())
            self.servers.append(self._start_server(self.ports[-1]))

    def _start_redis(self) -> Program:
        # Not beside the data, whose path may be too long for a socket.
        socket = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")), "redis")
        self.redis_url = f"unix://{socket}"
        settings = {
            "port": "0",
            "unixsocket": str(socket),
            "dir": str(self.folder),
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
            "save": "",
        }
        flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
        redis = self._cleanup.enter_context(Program("redis", [toolbox.redis_server(), *flags], self.folder))
        redis.wait_until(socket.exists)
        return redis

    def _start_server(self, port: int) -> Program:
        command: list[str | Path]
        environment = {"NODE_ENV": "production"}
        match self.contender.protocol:
            case "duelhall":
                command = [toolbox.duelhall(self.contender.release), "serve", "--no-rate-limits"]
                command += ["--redis-url", self.redis_url, "--host", HOST, "--port"]
            case "relay":
                command = [sys.executable, "-P", Path(__file__).with_name("relay.py")]
            case peer:
                command = [toolbox.node(), *self._node_flags, toolbox.JS / "peers" / f"{peer}.js"]
                environment["REDIS_SOCKET"] = self.redis_url.removeprefix("unix://")
                environment["DELTA_STATE"] = "yes" if self.contender.has_delta_state else ""
        name = f"{self.contender.id}-{port}"
        server = Program(name, [*command, str(port)], self.folder, environment=environment)
        self._cleanup.enter_context(server).wait_until_listening(port)
        return server

    def crash_and_restart(self) -> None:
        for server in self.servers:
            server.kill()
        self.servers = [self._start_server(port) for port in self.ports]

    @contextmanager
    def redis_stopped(self) -> Iterator[None]:
        assert self._redis
        os.kill(self._redis.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self._redis.pid, signal.SIGCONT)

    def cpu(self) -> Usage:
        servers = sum(server.cpu_seconds() for server in self.servers)
        return Usage(servers, self._redis.cpu_seconds() if self._redis else 0)

    def settled_cpu(self) -> Usage:
        """Wait out the work that follows the last reply, so that it is charged to what caused it."""
        deadline = time.monotonic() + _SETTLE_SECONDS
        before = self.cpu()
        while True:
            time.sleep(_QUIET_SECONDS)
            now = self.cpu()
            if (now - before).total < _QUIET_SHARE * _QUIET_SECONDS or time.monotonic() > deadline:
                return now
            before = now

    def memory(self) -> Usage:
        # V8's first collection often keeps pages that its second gives back.
        for _ in range(2 if self.contender.runs_on_node else 0):
            for server in self.servers:
                os.kill(server.pid, signal.SIGUSR2)
            time.sleep(_COLLECTION_SECONDS)
        self.settled_cpu()
        servers = sum(server.resident_bytes() for server in self.servers)
        return Usage(servers, self._redis.resident_bytes() if self._redis else 0)


@contextmanager
def deploy(contender: Contender, workspace: Path, *, takes_turns: bool = False) -> Iterator[Deployment]:
    """Start fresh processes, with Redis's data in the workspace: /tmp may be memory, where fsync is free."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=workspace)))
        yield Deployment(contender, folder, cleanup, takes_turns=takes_turns)
