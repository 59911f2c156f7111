"""The system's clipboard.

pyperclip runs a program such as xclip, ignores its exit code, lets its errors onto the screen and waits for
it without limit. So it runs in a process of its own, and the text is read back.
"""

import asyncio
import sys
import time
from contextlib import suppress
from subprocess import DEVNULL, PIPE

import psutil

_PATIENCE_SECONDS = 5
# xclip and wl-copy return a moment before the clipboard is theirs.
_READ_BACK_DELAYS = (0, 0.05, 0.2)


async def copy(text: str) -> bool:
    """Return whether the text is now on the clipboard."""
    try:
        # In a session of its own, since xclip must outlive this terminal to keep offering the text.
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            "-Pm",
            __name__,
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )
    except OSError:
        return False
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(text.encode()), _PATIENCE_SECONDS)
        return process.returncode == 0
    finally:
        if process.returncode is None:
            _kill_with_children(process.pid)
            await process.wait()


def _kill_with_children(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for each in (parent, *parent.children(recursive=True)):
            each.kill()


def _copy_and_read_back(text: str) -> bool:
    import pyperclip

    pyperclip.copy(text)
    for delay in _READ_BACK_DELAYS:
        time.sleep(delay)
        if pyperclip.paste().splitlines() == text.splitlines():
            return True
    return False


if __name__ == "__main__":
    sys.exit(not _copy_and_read_back(sys.stdin.buffer.read().decode()))
