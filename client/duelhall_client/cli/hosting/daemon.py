"""A background process that outlives the command that starts it. A home folder has at most one of each name.

It holds the lock `host/NAME.lock` while it runs, and writes its process id and address to `host/NAME.json`.
That file stays behind only if the process was killed. Until it is ready, its standard output is a pipe to
the command that started it.

A daemon may still be running from an earlier release, and is found only by those two files. So their names,
and the fields of each `DaemonInfo`, must not change.
"""

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel

from duelhall_client.cli.own_command import own_command
from duelhall_client.library.files import owner_only, private_folder, read_json, write_atomically
from duelhall_protocol.errors import DuelhallError

_STOP_SECONDS = 30
_RETRY_SECONDS = 5
_READY, _FAILED = "ready", "failed"
NOTICE = "notice"


class DaemonInfo(BaseModel):
    pid: int


InfoT = TypeVar("InfoT", bound=DaemonInfo)


class Daemon(Generic[InfoT]):
    def __init__(self, home: Path, name: str, info_type: type[InfoT]) -> None:
        self._home = home
        self._name = name
        self._info_type = info_type
        self._folder = home / "host"
        self._info_file = self._folder / f"{name}.json"
        self.log = self._folder / f"{name}.log"

    def _lock(self, purpose: str = "") -> FileLock:
        return FileLock(private_folder(self._folder) / f"{self._name}{purpose}.lock", mode=0o600)

    def is_alive(self) -> bool:
        try:
            with self._lock().acquire(timeout=0.1):
                return False
        except Timeout:
            return True

    def running(self) -> InfoT | None:
        if not self._folder.exists():
            return None
        deadline = time.monotonic() + _STOP_SECONDS
        while self.is_alive():
            # While it starts or stops it holds the lock but has no info file, so try again.
            with suppress(ValueError):
                return self._info_type.model_validate(read_json(self._info_file))
            if time.monotonic() > deadline:
                raise DuelhallError(
                    f"The {self._name} is running, but {self._info_file} does not say where. "
                    f"If it is still starting, try again. Otherwise run `{own_command()} stop`."
                )
        return None

    def has_announced(self) -> bool:
        """Whether it is running, or was killed. Unlike `is_alive`, this never waits."""
        return self._info_file.exists()

    def was_killed(self) -> bool:
        return self.has_announced() and not self.is_alive()

    def has_just_failed_to_restart(self) -> bool:
        try:
            found = self._info_file.stat()
        except OSError:
            return False
        return not found.st_size and abs(time.time() - found.st_mtime) < _RETRY_SECONDS

    def launch(self, module: str, *arguments: str, tell: Callable[[str], None]) -> InfoT:
        """Run the module as the daemon, unless one is running. `tell` is given its progress messages."""
        with self._lock("-control"):
            if running := self.running():
                return running
            was_killed = self._info_file.exists()
            self._info_file.unlink(missing_ok=True)
            with open(self.log, "ab", opener=owner_only) as log:
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", module, str(self._home), *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=self._folder,
                    start_new_session=True,
                    encoding="utf-8",
                    errors="replace",
                )
            assert process.stdout
            failure = []
            with process.stdout:
                for line in process.stdout:
                    kind, _, text = line.rstrip("\n").partition(" ")
                    if kind == _READY:
                        return self._info_type.model_validate_json(text)
                    if kind == _FAILED:
                        failure.append(text)
                    else:
                        tell(text)
            process.wait()
            if was_killed:
                # Nobody has told it to stop, so a client should try again. An empty file fits on a full disk.
                with suppress(OSError):
                    self._info_file.touch(mode=0o600)
            raise DuelhallError(
                "\n".join(failure) or f"The {self._name} did not start. Its log is {self.log}"
            )

    def stop(self) -> bool:
        """Return whether it was running."""
        if not self._folder.exists():
            return False
        with self._lock("-control"):
            if pid := self._pid():
                self._end(pid)
            elif self.was_killed():
                self.clean_up()
            self._info_file.unlink(missing_ok=True)
            return pid is not None

    def _pid(self) -> int | None:
        if not self.is_alive():
            return None
        # The daemon holds its lock, so its process id cannot have been reused by another process.
        with suppress(ValueError):
            return self._info_type.model_validate(read_json(self._info_file)).pid
        from duelhall_server.lock_holders import holder_of

        holder = holder_of(Path(self._lock().lock_file)) or self.running()
        return holder.pid if holder else None

    def _end(self, pid: int) -> None:
        import psutil

        deadline = time.monotonic() + _STOP_SECONDS
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            process.terminate()
            # A process that was suspended takes the signal only once it runs.
            process.resume()
            # `wait` could hang: in a container, process 1 may never reap an orphan, which stays a zombie.
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    raise DuelhallError(
                        f"The {self._name} (process {pid}) does not stop. Its log is {self.log}"
                    )
                time.sleep(0.02)

    def clean_up(self) -> None:
        """Stop any process that the daemon left running when it was killed."""

    @contextmanager
    def holding_lock(self) -> Iterator[None]:
        """The daemon runs inside this. An error is passed on to the command that started it."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A message may name a path with bytes that are not text.
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        with self._lock():
            try:
                yield
            except (DuelhallError, OSError) as error:
                for line in str(error).splitlines():
                    print(_FAILED, line)
            self._info_file.unlink(missing_ok=True)

    def announce(self, info: InfoT) -> None:
        write_atomically(self._info_file, info.model_dump_json())
        with suppress(BrokenPipeError):
            print(_READY, info.model_dump_json(), flush=True)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
