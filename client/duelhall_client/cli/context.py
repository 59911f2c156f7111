"""The settings that every command of one run of `duelhall` shares.

A flag comes first, then its DUELHALL_* variable, then what is remembered, then the default. No flag reads
a variable itself, or a way in that lacks the flag would miss the variable too.
"""

import getpass
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, TypeAlias

from duelhall_protocol.names import clean_name, clean_new_name
from duelhall_protocol.text import excerpt

SECOND_NAME = "Player 2"

SealingChoice: TypeAlias = Literal["prefer", "require", "no"]
_SEALING_WORDS: dict[SealingChoice, tuple[str, ...]] = {
    "require": ("1", "yes", "true", "on", "require"),
    "no": ("0", "no", "false", "off"),
    "prefer": ("prefer",),
}


def variable(name: str) -> str | None:
    """`variable("PORT")` is DUELHALL_PORT. An empty one counts as unset."""
    return os.environ.get(f"DUELHALL_{name}", "").strip() or None


def home_folder() -> Path:
    if moved := variable("HOME"):
        return Path(moved).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("duelhall", appauthor=False)


def checked_name(typed: str, *, is_new: bool = True, flag: str = "--name") -> str:
    from duelhall_protocol.errors import DuelhallError

    try:
        return clean_new_name(typed) if is_new else clean_name(typed)
    except ValueError as error:
        raise DuelhallError(f"That name will not do: {error}. Give another with {flag}.") from None


@dataclass(frozen=True)
class CliContext:
    """Who is playing, where their files are, and on what kind of terminal."""

    home: Path
    name: str | None
    """The name given for this run. It also picks among saved seats, which a remembered name does not."""
    asked_for_plain: bool
    on_turn: str | None = None
    ca_file: Path | None = None
    in_browser: bool = False
    sealed_flag: bool | None = None
    """True for `--sealed`, and False for `--no-sealed`."""

    @classmethod
    def from_flags(
        cls,
        name: str | None = None,
        plain: bool = False,
        on_turn: str | None = None,
        ca_file: Path | None = None,
    ) -> Self:
        authority = ca_file or variable("CA_FILE")
        return cls(
            home_folder(),
            variable("NAME") if name is None else checked_name(name, is_new=False),
            plain,
            variable("ON_TURN") if on_turn is None else on_turn,
            Path(authority).expanduser().absolute() if authority else None,
        )

    @property
    def is_plain(self) -> bool:
        has_screen = os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return self.asked_for_plain or not has_screen

    @property
    def chosen_name(self) -> str | None:
        """The name that was given, or else the one that is remembered."""
        from duelhall_client.library.files import read_text

        if self.name is not None:
            return self.name
        with suppress(OSError, ValueError):
            return clean_new_name(read_text(self._name_file))
        return None

    @property
    def usual_name(self) -> str:
        """The chosen name, or else the user's login."""
        with suppress(OSError, KeyError, ValueError):
            return self.chosen_name or clean_new_name(getpass.getuser())
        return "Player"

    @property
    def player_name(self) -> str:
        """The name for a new seat. It is checked only now, so that a bad one never stops a saved match."""
        return checked_name(self.usual_name)

    @property
    def sealing_choice(self) -> SealingChoice | None:
        """For a new seat, or None if the player has not said. A bad variable never stops a saved match."""
        from duelhall_protocol.errors import DuelhallError

        if self.sealed_flag is not None:
            return "require" if self.sealed_flag else "no"
        if (word := variable("SEALED")) is None:
            return None
        for choice, words in _SEALING_WORDS.items():
            if word.lower() in words:
                return choice
        raise DuelhallError(
            f'DUELHALL_SEALED cannot be "{excerpt(word)}". Set it to yes to require a sealed match, '
            "no for an ordinary one, or prefer."
        )

    def sealing_wish(self, *, by_default: bool = True) -> Literal["prefer", "require"] | None:
        """What a new seat asks of its server."""
        from duelhall_protocol.errors import DuelhallError

        choice = self.sealing_choice or ("prefer" if by_default else "no")
        if choice == "require" and self.in_browser:
            raise DuelhallError(
                f"{'--sealed' if self.sealed_flag else 'DUELHALL_SEALED'} needs a client that checks the "
                "server, and the page does not, so it cannot go with --browser."
            )
        return None if choice == "no" else choice

    def hot_seat_names(self, second: str = SECOND_NAME) -> tuple[str, str]:
        return checked_name(self.chosen_name or "Player 1"), checked_name(second, flag="--second-name")

    def remember_name(self, name: str) -> None:
        from duelhall_client.library.files import private_folder, write_atomically

        private_folder(self.home)
        write_atomically(self._name_file, f"{name}\n")

    @property
    def _name_file(self) -> Path:
        return self.home / "name.txt"
