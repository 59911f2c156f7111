"""The private Redis: one per home, shared by the processes that need it, and stopped by the last.

Three file locks hold it together, and the system releases each when its holder dies:
`control` is held while starting or stopping, `users` is shared by every process that uses this Redis,
and `running` is held by Redis itself, so that two can never write to one append-only file.
"""

import asyncio
import fcntl
import hashlib
import logging
import os
import socket
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.text import excerpt
from duelhall_server.private_redis.program import find_program

_MAX_SOCKET_PATH_BYTES = 100
_PATIENCE_SECONDS = 20
_POLL_SECONDS = 0.02
_WATCH_SECONDS = 0.5
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "save": "",
}

_log = logging.getLogger(__name__)


class PrivateRedis:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        _make_private(self._folder)
        self._socket = _socket_path(self._folder)
        self._use: BinaryIO | None = None
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self._socket))}"

    def acquire(self) -> None:
        """Start Redis, or adopt the one that is running. This blocks."""
        with self._control():
            if self._use is None:
                self._use = self._open_lock("users")
                fcntl.flock(self._use, fcntl.LOCK_SH)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            launched = False
            while not self._is_listening():
                if not self._is_held("running"):
                    if launched:
                        raise self._failure("stopped as it started")
                    self._launch()
                    launched = True
                if time.monotonic() > deadline:
                    raise self._failure("does not answer")
                time.sleep(_POLL_SECONDS)

    def release(self) -> None:
        """Stop Redis, unless another process still uses it. This blocks."""
        with self._control():
            if self._use:
                self._use.close()
                self._use = None
            if self._is_held("users"):
                return
            with suppress(OSError), self._connect() as link:
                link.sendall(b"SHUTDOWN\r\n")
                link.recv(1)
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while self._is_held("running") and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
            if self._child:
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(1)
            if self._socket.parent != self._folder:
                with suppress(OSError):
                    self._socket.parent.rmdir()

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not self._is_held("running"):
                _log.warning("The private Redis has stopped. Starting it again.")
                try:
                    await asyncio.to_thread(self.acquire)
                except (DuelhallError, OSError) as error:
                    _log.error("%s", error)
                    await asyncio.sleep(_PATIENCE_SECONDS)

    def _launch(self) -> None:
        _make_private(self._socket.parent)
        settings = _SETTINGS | {"dir": str(self._folder), "unixsocket": str(self._socket)}
        flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
        program = find_program(self._folder)
        with self._open_lock("running") as running, (self._folder / "redis.log").open("wb") as log:
            fcntl.flock(running, fcntl.LOCK_EX)
            self._child = subprocess.Popen(
                [program, *flags],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[running.fileno()],
                # Redis refuses to start under a locale that is not installed, as happens over ssh.
                env=os.environ | {"LC_ALL": "C"},
                # Ctrl-C is for the server, which stops Redis after its last commit.
                start_new_session=True,
                umask=0o077,
            )

    def _failure(self, what: str) -> DuelhallError:
        log = self._folder / "redis.log"
        last_line = log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
        return DuelhallError(f"The private Redis {what}: {excerpt(last_line, 300)}\nIts log is {log}")

    def _is_listening(self) -> bool:
        try:
            with self._connect():
                return True
        except OSError:
            return False

    @contextmanager
    def _connect(self) -> Iterator[socket.socket]:
        with socket.socket(socket.AF_UNIX) as link:
            link.settimeout(_PATIENCE_SECONDS)
            link.connect(str(self._socket))
            yield link

    def _open_lock(self, name: str) -> BinaryIO:
        return (self._folder / f"{name}.lock").open("ab")

    @contextmanager
    def _control(self) -> Iterator[None]:
        with self._open_lock("control") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _is_held(self, name: str) -> bool:
        # A shared probe sees Redis's own lock without looking like it to another prober.
        probe = fcntl.LOCK_SH if name == "running" else fcntl.LOCK_EX
        with self._open_lock(name) as lock:
            try:
                fcntl.flock(lock, probe | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False


def _socket_path(folder: Path) -> Path:
    path = folder / "redis.sock"
    if len(os.fsencode(path)) > _MAX_SOCKET_PATH_BYTES:
        # Not $TMPDIR: every process of this home must arrive at the same short path.
        digest = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
        path = Path("/tmp", f"duelhall-{os.getuid()}-{digest}", "redis.sock")
        _make_private(path.parent)
    return path


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid():
        raise DuelhallError(f"{folder} is not a folder of yours, so it cannot hold the private Redis.")
    folder.chmod(0o700)
