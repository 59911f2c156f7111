"""The flags and arguments that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from duelhall_client.cli.context import CliContext

Name = Annotated[
    str | None,
    typer.Option(
        "--name", envvar="DUELHALL_NAME", metavar="NAME", help="What to call you. Default: your login."
    ),
]
Plain = Annotated[
    bool,
    typer.Option(
        "--plain", help="Lines of text, for screen readers and pipes. Automatic without a terminal."
    ),
]
GameOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--option", metavar="NAME=VALUE", help="A game's option, such as draft=pass. May be repeated."
    ),
]
OnTurn = Annotated[
    str | None,
    typer.Option(
        "--on-turn",
        envvar="DUELHALL_ON_TURN",
        metavar="COMMAND",
        help='A shell command to run when it is your move, such as: notify-send "$DUELHALL_MESSAGE"',
    ),
]
CaFile = Annotated[
    Path | None,
    typer.Option(
        "--ca-file",
        envvar="DUELHALL_CA_FILE",
        readable=False,
        metavar="FILE",
        help="A private authority's certificate, to trust for wss://.",
    ),
]
InviteWords = Annotated[
    list[str], typer.Argument(metavar="INVITE", help="Such as 192.168.1.20:8765/K7QF-2M9X.")
]
SavedRoom = Annotated[str | None, typer.Argument(help="A room's code. Needed only with several matches.")]
GAME_HELP = "dream-duel, seven-wonders-duel, splendor-duel, or a game that you have added."


def game_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group="duelhall.games").names)


AskedGame = Annotated[
    str | None, typer.Argument(help=f"{GAME_HELP} Without it, you are asked.", autocompletion=game_names)
]


def cli_context(
    name: str | None = None, plain: bool = False, on_turn: str | None = None, ca_file: Path | None = None
) -> CliContext:
    from duelhall_client.library.files import home_folder
    from duelhall_protocol.errors import DuelhallError
    from duelhall_protocol.text import clean_name

    try:
        name = None if name is None else clean_name(name)
    except ValueError as error:
        raise DuelhallError(f"That name will not do: {error}.") from None
    return CliContext(
        home_folder(), name, plain, on_turn, ca_file.expanduser().absolute() if ca_file else None
    )


def parse_options(pairs: Sequence[str] | None) -> dict[str, str]:
    from duelhall_protocol.errors import DuelhallError
    from duelhall_protocol.text import excerpt

    for pair in pairs or ():
        if "=" not in pair:
            raise DuelhallError(f'An option is written NAME=VALUE, not "{excerpt(pair)}".')
    return dict(pair.split("=", 1) for pair in pairs or ())
