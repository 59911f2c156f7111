"""The private Redis: one per home, shared by the processes that need it, and stopped by the last."""

import asyncio
import fcntl
import logging
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from duelhall_protocol.errors import DuelhallError
from duelhall_server.backoff import Backoff
from duelhall_server.private_redis import instance, untold
from duelhall_server.private_redis.append_only import repair_torn_tail
from duelhall_server.private_redis.disk import DiskFull, check_disk, explaining_failures
from duelhall_server.private_redis.folder import RedisFolder
from duelhall_server.private_redis.launch import launch
from duelhall_server.private_redis.program import cautions, programs_to_try, remember

_WATCH_SECONDS = 0.5
# A Redis that is running has had its socket since it started, unless that was a moment ago.
_ADOPTING_SECONDS = 0.5

_log = logging.getLogger(__name__)


class PrivateRedis:
    def __init__(self, folder: Path) -> None:
        self.trouble: DuelhallError | None = None
        """Why Redis cannot be started again, while that is so."""
        self._folder = RedisFolder(folder)
        self._users_lock: BinaryIO | None = None
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return self._folder.url

    def acquire(self) -> None:
        """Start Redis, or adopt the one that is running. This blocks."""
        folder = self._folder
        with explaining_failures(folder.path):
            folder.create()
            with folder.control():
                if self._users_lock is None:
                    self._users_lock = folder.open_lock("users")
                    fcntl.flock(self._users_lock, fcntl.LOCK_SH)
                self._adopt_or_start()

    def release(self) -> bool:
        """Stop Redis, unless another process still uses it. Return whether one was stopped. This blocks."""
        folder = self._folder
        if not folder.path.exists():
            if self._child:
                self._child.terminate()
                self._reap()
            return False
        if self._users_lock is None and not folder.is_running():
            return False
        with explaining_failures(folder.path), folder.control():
            if self._users_lock:
                self._users_lock.close()
                self._users_lock = None
            if folder.has_users():
                return False
            was_running = folder.is_running()
            instance.stop(folder)
            self._reap()
            folder.remove_socket()
            return was_running

    async def keep_running(self, on_trouble: Callable[[], None] = lambda: None) -> None:
        """Run for as long as the folder exists. `on_trouble` is called when there is a new `trouble`."""
        backoff = Backoff()
        while True:
            started = time.monotonic()
            while self._is_reachable():
                await asyncio.sleep(_WATCH_SECONDS)
            if not self._folder.path.exists():
                _log.error("%s has been moved or deleted, so the server is stopping.", self._folder.path)
                return
            await self._wait_for_disk_space(on_trouble)
            wait = backoff.after(time.monotonic() - started)
            if self.trouble is None:
                _log.warning("The private Redis has stopped. Starting it again in %g s.", wait)
            await asyncio.sleep(wait)
            try:
                await asyncio.to_thread(self._restart)
            except DuelhallError as error:
                self._note_trouble(error, on_trouble)
                continue
            if self.trouble:
                # The cause is repeated, because a full disk may have kept it out of the log.
                _log.warning("The private Redis is running again. This had stopped it: %s", self.trouble)
                self.trouble = None

    def _is_reachable(self) -> bool:
        try:
            return self._folder.is_running() and self._folder.socket.exists()
        except OSError:
            return False

    async def _wait_for_disk_space(self, on_trouble: Callable[[], None]) -> None:
        """Redis exits when it cannot write. On a full disk it would start, and exit at the next move."""
        while True:
            try:
                await asyncio.to_thread(check_disk, self._folder.path)
            except DiskFull as error:
                self._note_trouble(error, on_trouble)
                await asyncio.sleep(2 * _WATCH_SECONDS)
                continue
            except DuelhallError:
                # Starting Redis reports any other fault.
                pass
            return

    def _note_trouble(self, trouble: DuelhallError, on_trouble: Callable[[], None]) -> None:
        earlier, self.trouble = self.trouble, trouble
        if str(trouble) != str(earlier):
            _log.error("%s", trouble)
            on_trouble()

    def _restart(self) -> None:
        with explaining_failures(self._folder.path), self._folder.control():
            # Cancelling `keep_running` does not end this thread, so `release` may have come first.
            if self._users_lock:
                self._folder.create()
                self._adopt_or_start()

    def _adopt_or_start(self) -> None:
        folder = self._folder
        if instance.wait_until_loaded(folder, socket_seconds=_ADOPTING_SECONDS):
            return
        if folder.is_running():
            _log.warning("The private Redis is running but cannot be reached, so it is being replaced.")
            instance.stop(folder)
        self._reap()
        check_disk(folder.path)
        if repair := repair_torn_tail(folder.path):
            untold.keep(folder.path, str(repair))
        program, self._child = launch(folder, programs_to_try(folder.path), real_folder=folder.path)
        remember(folder.path, program.path)
        for caution in cautions(folder.path, program):
            _log.warning("%s", caution)

    def _reap(self) -> None:
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(1)
