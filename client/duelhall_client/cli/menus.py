"""Asks the player to choose from a menu, in whichever front end is in use."""

from dataclasses import replace

from duelhall_client.cli.context import CliContext
from duelhall_client.cli.launcher import front_end
from duelhall_client.plain.terminal import warn
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem, Renaming
from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.invites import Invite
from duelhall_protocol.seat_links import SeatLink


def pick(cli: CliContext, menu: Menu) -> tuple[CliContext, int | Invite | SeatLink | Deletion] | None:
    """Return the context with any new name, and what was chosen. None if the player backs out."""
    while picked := front_end(cli).pick(menu, name=cli.usual_name):
        choice = picked.choice
        name = choice.name if isinstance(choice, Renaming) else picked.name
        if name != cli.usual_name:
            cli = _renamed(cli, name)
        if not isinstance(choice, Renaming):
            return None if choice is None else (cli, choice)
        menu = replace(menu, problem="")
    return None


def pick_item(cli: CliContext, menu: Menu) -> tuple[CliContext, int] | None:
    """For a menu that takes no invite and deletes nothing, so that the choice is an item's index."""
    match pick(cli, menu):
        case renamed, int(index):
            return renamed, index
    return None


def _renamed(cli: CliContext, name: str) -> CliContext:
    try:
        cli.remember_name(name)
    except DuelhallError as error:
        warn(f"Your name is not remembered. {error}")
    return replace(cli, name=name)


def pick_game(cli: CliContext, given: str | None = None) -> tuple[CliContext, str] | None:
    """The game that was given, or else the one that the player picks."""
    if given:
        return cli, given
    from duelhall_server.games.registry import installed_games

    items = [MenuItem(game.title, game.summary, word=game.id) for game in installed_games().values()]
    if (picked := pick_item(cli, Menu("Which game?", items))) is None:
        return None
    cli, index = picked
    return cli, items[index].word
