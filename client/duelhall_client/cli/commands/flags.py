"""The flags and arguments that several commands share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from duelhall_client.cli.context import CliContext

Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        metavar="NAME",
        help="What to call you. Default: DUELHALL_NAME, the name last typed in a menu, or your login.",
    ),
]
Plain = Annotated[
    bool,
    typer.Option(
        "--plain", help="Lines of text, for screen readers and pipes. Automatic without a terminal."
    ),
]
Browser = Annotated[
    bool, typer.Option("--browser", help="Play in this computer's browser. The command must stay running.")
]
Sealed = Annotated[
    bool | None,
    typer.Option(
        "--sealed/--no-sealed",
        show_default=False,
        help="In a sealed match not even the host can see your cards. --sealed insists on one, and "
        "--no-sealed plays an ordinary one. Default: DUELHALL_SEALED, or else sealed where possible.",
    ),
]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        metavar="NAME=VALUE",
        help="A game's option, such as draft=pass or edition=1. May be repeated.",
    ),
]
OnTurn = Annotated[
    str | None,
    typer.Option(
        "--on-turn",
        metavar="COMMAND",
        help='A shell command to run when it is your move, such as: notify-send "$DUELHALL_MESSAGE". '
        "Default: DUELHALL_ON_TURN.",
    ),
]
CaFile = Annotated[
    Path | None,
    typer.Option(
        "--ca-file",
        readable=False,
        metavar="FILE",
        help="A private CA's certificate, to trust for wss://. Default: DUELHALL_CA_FILE.",
    ),
]
InviteOrSeatWords = Annotated[
    list[str],
    typer.Argument(
        metavar="INVITE",
        help="Such as 192.168.1.20:8765/K7QF-2M9X, or a link. With -, you are asked for it, "
        "which keeps a private seat link out of your shell's history.",
    ),
]
InviteWords = Annotated[
    list[str], typer.Argument(metavar="INVITE", help="Such as 192.168.1.20:8765/K7QF-2M9X.")
]
SavedRoom = Annotated[
    str | None, typer.Argument(metavar="ROOM", help="A room's code. Needed only with several matches.")
]
GAME_HELP = "dream-duel, seven-wonders-duel, splendor-duel, or a game that you have added."


def game_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group="duelhall.games").names)


AskedGame = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help=f"{GAME_HELP} Without it, you are asked.", autocompletion=game_names),
]


cli_context = CliContext.from_flags


def playing_context(
    name: str | None,
    plain: bool,
    browser: bool,
    on_turn: str | None = None,
    ca_file: Path | None = None,
    sealed: bool | None = None,
) -> CliContext:
    """For a command that has `--browser`, which is checked before any room is opened or seat is taken."""
    cli = replace(cli_context(name, plain, on_turn, ca_file), sealed_flag=sealed)
    if not browser:
        return cli
    from duelhall_client.cli.hosting.browser_access import why_none_is_installed
    from duelhall_protocol.errors import DuelhallError

    if plain:
        raise DuelhallError("--plain is for playing in the terminal, so it cannot go with --browser.")
    if on_turn:
        raise DuelhallError(
            "--on-turn is for playing in the terminal, so it cannot go with --browser. "
            "The page signals your turn by its title and a sound."
        )
    if why := why_none_is_installed():
        raise DuelhallError(f"{why}\nTo play in the terminal, leave out --browser.")
    return replace(cli, in_browser=True)


# A message that is pasted without quotes may have words that start with a hyphen.
TAKES_A_MESSAGE = {"ignore_unknown_options": True}


def message_of(words: Sequence[str] | None) -> str:
    """Put a message together again. A misspelt flag is not taken for one of its words."""
    for word in words or ():
        # The line that installs Duelhall has `--from` in it.
        if re.fullmatch(r"--[a-z][a-z-]*(=.*)?", word) and word != "--from":
            raise typer.BadParameter(f"There is no flag {word.partition('=')[0]}. --help lists them.")
    return " ".join(words or ())


def parse_options(pairs: Sequence[str] | None) -> dict[str, str]:
    from duelhall_protocol.errors import DuelhallError
    from duelhall_protocol.text import excerpt

    for pair in pairs or ():
        if "=" not in pair:
            raise DuelhallError(f'An option is written NAME=VALUE, not "{excerpt(pair)}".')
    return dict(pair.split("=", 1) for pair in pairs or ())
