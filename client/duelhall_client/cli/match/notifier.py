"""`--on-turn COMMAND`: tells the player's own notifier that it is their move."""

import os
import subprocess
import sys

from duelhall_client.library import Session
from duelhall_client.presentation import wording
from duelhall_protocol.text import printable


def _in_locale(text: str) -> str:
    """A variable can hold only what the locale's encoding has. Any other character becomes `?`."""
    return os.fsdecode(text.encode(sys.getfilesystemencoding(), "replace"))


class Notifier:
    """Names reach the command as environment variables, so a shell never reads them as code."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._latest: subprocess.Popen[bytes] | None = None
        self._failure = ""

    def __call__(self, session: Session) -> None:
        seated = session.seated
        self.notify(title=seated["title"], room=seated["room"], opponent=wording.opponent_of(session))

    def notify(self, *, title: str, room: str, opponent: str) -> None:
        self._check_latest()
        title, opponent = printable(title), printable(opponent)
        facts = {
            "DUELHALL_GAME": title,
            "DUELHALL_ROOM": room,
            "DUELHALL_OPPONENT": opponent,
            "DUELHALL_MESSAGE": f"Your move in {title} against {opponent}",
        }
        try:
            # No shell is used on Windows: its shell parses a variable's value, so a name could run as code.
            self._latest = subprocess.Popen(
                self._command,
                shell=os.name == "posix",
                env=os.environ | {name: _in_locale(value) for name, value in facts.items()},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        except (OSError, ValueError) as error:
            self._failure = f"it could not be started: {error}"

    def _check_latest(self) -> None:
        if self._latest and (code := self._latest.poll()):
            self._failure = "it was not found" if code == 127 else f"its exit code was {code}"

    @property
    def failure_message(self) -> str:
        self._check_latest()
        return self._failure and f"Your --on-turn command failed: {self._failure}."
