"""The commands that join no room on a network."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from duelhall_client.cli.commands.flags import (
    GAME_HELP,
    AskedGame,
    Browser,
    GameOptions,
    Name,
    Plain,
    cli_context,
    game_names,
    parse_options,
    playing_context,
)
from duelhall_client.cli.context import SECOND_NAME

RoomOrRecord = Annotated[
    Path,
    typer.Argument(
        readable=False,
        metavar="MATCH",
        help="A room's code, as `duelhall history` lists them, or a record's file. "
        "For a sealed match, also its journal or an exported seat.",
    ),
]
_BOT_HELP = "A bot: random, easy, standard, strong, or your own as module:function or file.py:function."


class Level(StrEnum):
    EASY = "easy"
    STANDARD = "standard"
    STRONG = "strong"


def solo(
    game: AskedGame = None,
    rival: Annotated[
        Level, typer.Option(case_sensitive=False, help="How well the computer plays.")
    ] = Level.STANDARD,
    name: Name = None,
    plain: Plain = False,
    browser: Browser = False,
    option: GameOptions = None,
) -> None:
    """Play against the computer.

    For a hint, press `a`, or type `hint` in plain text. The match is then practice, and counts in no score.
    """
    from duelhall_client.cli import menus
    from duelhall_client.cli.match import local

    options = parse_options(option)
    if picked := menus.pick_game(playing_context(name, plain, browser), game):
        cli, game = picked
        local.start_solo(cli, game, options, name=cli.player_name, rival=rival.value)


def hotseat(
    game: AskedGame = None,
    name: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The first player. Default: your chosen name, or Player 1."),
    ] = None,
    second_name: Annotated[str, typer.Option(metavar="NAME", help="The second player.")] = SECOND_NAME,
    plain: Plain = False,
    option: GameOptions = None,
) -> None:
    """Two people take turns at this terminal."""
    from duelhall_client.cli import menus
    from duelhall_client.cli.match import local

    options = parse_options(option)
    if picked := menus.pick_game(cli_context(name, plain), game):
        cli, game = picked
        local.start_hot_seat(cli, game, options, names=cli.hot_seat_names(second_name))


def rules(
    game: Annotated[list[str], typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=game_names)],
    cards: Annotated[bool, typer.Option("--cards", help="List all of its cards instead.")] = False,
    plain: Plain = False,
    option: GameOptions = None,
) -> None:
    """Show how to play a game."""
    from duelhall_client.presentation.options import choose_options
    from duelhall_server.games.registry import about_games, find_game

    found = find_game(" ".join(game))
    options = found.settle_options(choose_options(found.id, parse_options(option), about_games()))
    if cards:
        from duelhall_client.plain.terminal import say
        from duelhall_client.presentation.reference import as_lines, reference_of

        say("\n".join(as_lines(reference_of(found.id, found.catalogue_for(options)))))
        return
    guide = found.guide_for(options)
    if plain or not sys.stdout.isatty():
        print(guide, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(guide), width=min(console.width, 100))


def history(
    as_json: Annotated[bool, typer.Option("--json", help="Print the matches as JSON.")] = False,
    name: Name = None,
    plain: Plain = False,
) -> None:
    """List your finished matches, and the score against each opponent."""
    from duelhall_client.cli.commands.history import history

    history(cli_context(name, plain), as_json=as_json)


def replay(
    file: RoomOrRecord,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a spectator's last state, and exit.")
    ] = False,
    plain: Plain = False,
) -> None:
    """Step through a finished match."""
    from duelhall_client.cli.commands.replay import replay

    replay(cli_context(plain=plain), file, as_json=as_json)


def review(
    file: RoomOrRecord,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON, and exit.")] = False,
    name: Name = None,
    plain: Plain = False,
) -> None:
    """Judge each move of a finished match.

    It shows the winning chance through the match, each player's accuracy and luck, and the better moves.
    From any position you can play on against the computer, as practice. It runs on this machine.
    """
    from duelhall_client.cli.commands.replay import review

    review(cli_context(name, plain), file, as_json=as_json)


def verify(file: RoomOrRecord) -> None:
    """Check that a finished match was dealt and played fairly.

    It checks the deal, the moves, the outcome and what you were shown. In a sealed match it checks every
    signature and proof. It exits with 1 if the match cannot be verified.
    """
    from duelhall_client.cli.commands.verify import verify

    verify(cli_context(), file)


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=game_names)],
    a: Annotated[str, typer.Argument(metavar="A", help=_BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named in the same way.")],
    matches: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many. Each deal is played from both seats.")
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The first deal's seed.")] = 0,
    think: Annotated[
        float,
        typer.Option(metavar="FACTOR", min=0, max=3600, help="How much a bot searches. 1 is as in play."),
    ] = 1.0,
    processes: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Matches at once. Default: one for each core.")
    ] = None,
    option: GameOptions = None,
) -> None:
    """Play two bots against each other, and report their scores."""
    from duelhall_client.cli.commands.arena import arena

    options = parse_options(option)
    arena(game, (a, b), options, matches=matches, seed=seed, seconds=think, processes=processes)
