"""A real process on a pseudo-terminal, byte for byte."""

import asyncio
import os
import pty
import re
import subprocess
import sys
import termios
from contextlib import suppress

import psutil

from tests.support.processes import environment, kill, until

ENTERS_FULL_SCREEN, LEAVES_FULL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"

# Opening a terminal makes it the session's controlling one. Signals that the test run ignores are reset.
_TAKE_CONTROL = """
import os, signal, sys
os.close(os.open(os.ttyname(0), os.O_RDWR))
for name in ("SIGHUP", "SIGINT", "SIGTSTP", "SIGTTIN", "SIGTTOU"):
    signal.signal(getattr(signal, name), signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])
"""


class Pty:
    def __init__(self, home, command, *, is_controlling=True, stderr=None, **variables):
        """A terminal that is not the controlling one sends no signals, not even when it is closed."""
        self._near, self.far = pty.openpty()
        termios.tcsetwinsize(self.far, (24, 80))
        self.process = subprocess.Popen(
            [sys.executable, "-Sc", _TAKE_CONTROL, *command] if is_controlling else command,
            env=environment(home, **{"TERM": "xterm-256color", "COLORTERM": "", **variables}),
            stdin=self.far,
            stdout=self.far,
            stderr=stderr or self.far,
            start_new_session=True,
        )
        self.output = bytearray()
        self._seen = 0
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(self._near, lambda: self.output.extend(os.read(self._near, 65536)))

    def type(self, keys):
        os.write(self._near, keys if isinstance(keys, bytes) else keys.encode())

    async def expect(self, words):
        """Wait for output that comes after whatever was last expected.

        A line may break at any space, since the deal, a port or a path can decide where it wraps.
        """
        wanted = words if isinstance(words, bytes) else words.encode()
        pattern = re.compile(rb"(?: |\r\n)".join(map(re.escape, wanted.split(b" "))))
        try:
            found = await until(lambda: pattern.search(self.output, self._seen), repr(words))
        except AssertionError as error:
            raise AssertionError(f"{error}. Its output:\n{bytes(self.output[-1500:])}") from None
        self._seen = found.end()

    @property
    def is_raw(self):
        return not termios.tcgetattr(self.far)[3] & termios.ICANON

    async def exit_code(self):
        await until(lambda: self.process.poll() is not None, "the process to end")
        return self.process.returncode

    def hang_up(self):
        if self._near is not None:
            self._loop.remove_reader(self._near)
            os.close(self._near)
            os.close(self.far)
            self._near = None

    def kill(self):
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                leader = psutil.Process(self.process.pid)
                kill(*leader.children(recursive=True), leader)
        self.process.wait()
        self.hang_up()
