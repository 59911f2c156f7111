"""The real `duelhall` command on pipes."""

import os
import pty
import re
import subprocess
import threading
from contextlib import suppress

from tests.support.processes import DUELHALL, PATIENCE, environment, wait_until


class Terminal:
    def __init__(self, home, *arguments, launcher=DUELHALL, cwd=None, has_keyboard=False, **variables):
        """With `has_keyboard`, the input is a terminal, as for a person who uses `--plain`."""
        near, far = pty.openpty() if has_keyboard else (None, subprocess.PIPE)
        self.process = subprocess.Popen(
            [*launcher, *map(str, arguments)],
            env=environment(home, **variables),
            cwd=cwd,
            stdin=far,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._input = self.process.stdin or os.fdopen(near, "w", encoding="utf-8")
        if has_keyboard:
            os.close(far)
        self.output = ""
        self._seen = 0
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line

    def type(self, *lines):
        self._input.write("".join(f"{line}\n" for line in lines))
        self._input.flush()

    def expect(self, pattern, timeout=PATIENCE):
        """Wait for output that comes after whatever was last expected."""

        def found():
            has_ended = not self._reader.is_alive()
            match = re.compile(pattern).search(self.output, self._seen)
            assert match or not has_ended, f"It ended without {pattern!r}"
            return match

        try:
            match = wait_until(found, repr(pattern), timeout)
        except AssertionError as error:
            raise AssertionError(f"{error}. Its output:\n{self.output[-3000:]}") from None
        self._seen = match.end()
        return match

    def invite(self):
        return self.expect(r"duelhall join (\S+)")[1]

    def sit_down(self):
        """Accept a room's terms, which a guest at a keyboard is shown."""
        self.expect("Sit down")
        self.type("yes")

    def end(self):
        """Close the input, and return the exit code."""
        with suppress(BrokenPipeError):
            self._input.close()
        code = self.process.wait(PATIENCE)
        self._reader.join()
        self.process.stdout.close()
        assert "Traceback" not in self.output, self.output
        return code

    def kill(self):
        self.process.kill()
        self.end()


def take_one_token(view):
    """What a player of Splendor Duel types to take the first token that is not gold."""
    cell = next(index for index, token in enumerate(view["board"]) if token not in (None, "gold"))
    return f"take {'abcde'[cell % 5]}{cell // 5 + 1}"
