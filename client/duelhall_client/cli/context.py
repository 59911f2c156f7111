"""The settings that every command of one run of `duelhall` shares."""

import getpass
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from duelhall_protocol.text import clean_name


@dataclass(frozen=True)
class CliContext:
    """Who is playing, where their files are, and on what kind of terminal."""

    home: Path
    name: str | None
    asked_for_plain: bool
    on_turn: str | None = None
    ca_file: Path | None = None

    @property
    def is_plain(self) -> bool:
        has_screen = os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return self.asked_for_plain or not has_screen

    @property
    def player_name(self) -> str:
        """The name that was given, or else the user's login."""
        if self.name is not None:
            return self.name
        try:
            return clean_name(getpass.getuser())
        except (OSError, KeyError, ValueError):
            return "Player"
