"""Starts programs so that none outlives the harness, and reads what they use. Linux only."""

import ctypes
import os
import pty
import random
import signal
import socket
import subprocess
import termios
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

import psutil

HOST = "127.0.0.1"
_START_SECONDS = 30
_PR_SET_PDEATHSIG = 1
# Below the ports that Linux gives to clients, or one that retries could connect to itself.
_PORTS = range(20_000, 30_000)
_INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH")

_libc = ctypes.CDLL(None)


class BenchError(Exception):
    """A measurement could not be made."""


def free_port() -> int:
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind((HOST, random.choice(_PORTS)))
            return int(probe.getsockname()[1])


@contextmanager
def pseudo_terminal() -> Iterator[tuple[int, int]]:
    """Of 80 by 24: the end that reads the screen and types, and the end that a program is given."""
    screen, terminal = pty.openpty()
    try:
        termios.tcsetwinsize(terminal, (24, 80))
        yield screen, terminal
    finally:
        os.close(terminal)
        os.close(screen)


class Program:
    """A child in a process group of its own, with none of the user's DUELHALL_* or NODE_* settings."""

    def __init__(
        self,
        name: str,
        command: Sequence[str | Path],
        folder: Path,
        *,
        environment: Mapping[str, str] = {},
        stdin: int = subprocess.DEVNULL,
        stdout: int | None = None,
        stderr: int | None = None,
    ) -> None:
        self.name = name
        self._log = folder / f"{name}.log"
        inherited = {key: os.environ[key] for key in _INHERITED if key in os.environ}
        with self._log.open("ab") as log:
            self._child = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=log if stdout is None else stdout,
                stderr=log if stderr is None else stderr,
                env={**inherited, "DUELHALL_HOME": str(folder / name), **environment},
                start_new_session=True,
                preexec_fn=lambda: _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL),
            )
        self.pid = self._child.pid
        self._process = psutil.Process(self.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def pipes(self) -> tuple[IO[bytes], IO[bytes]]:
        assert self._child.stdin
        assert self._child.stdout
        return self._child.stdin, self._child.stdout

    def kill(self) -> None:
        # Once the child is reaped, its id may be someone else's.
        if self._child.returncode is None:
            os.killpg(self.pid, signal.SIGKILL)
            self._child.wait()

    def has_exited(self) -> bool:
        return self._process.status() == psutil.STATUS_ZOMBIE

    def exit_code(self) -> int:
        return self._child.wait()

    def failure(self, what: str) -> BenchError:
        last_words = self._log.read_text(errors="replace").splitlines()[-15:]
        return BenchError("\n".join([f"{self.name} {what}.", *last_words]))

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not is_ready():
            if self.has_exited() or time.monotonic() > deadline:
                raise self.failure("did not start")
            time.sleep(0.05)

    def wait_until_listening(self, port: int) -> None:
        """Ask the kernel, since a connection that succeeds might have reached another program."""
        self.wait_until(lambda: any(each.laddr == (HOST, port) for each in self._process.net_connections()))

    def cpu_seconds(self) -> float:
        """User and system time of every thread, with that of its children, such as Redis's rewriter."""
        clock = ctypes.c_int()
        if self.has_exited() or _libc.clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise self.failure("has exited")
        times = self._process.cpu_times()
        seconds = time.clock_gettime(clock.value) + times.children_user + times.children_system
        for child in self._process.children():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(child.cpu_times()[:2])
        return seconds

    def resident_bytes(self) -> int:
        return int(self._process.memory_info().rss)
