"""Finds the test parts of each registered game, so that a new game is tested the moment it exists."""

from importlib import import_module

from duelhall_server.games.registry import installed_games
from duelhall_server.kit import every_option

GAMES = installed_games()
VARIANTS = {
    "-".join([game.id, *options.values()]): (game, options)
    for game in GAMES.values()
    for options in every_option(game)
}


def part(game, name):
    """`census.py` has `census`, `style`, `GOALS` and `reached`. `hidden.py` has `scramble` and `retell`,
    and `excuse` if a sealed match lacks some action.
    """
    return import_module(f"tests.games.{game.id.replace('-', '_')}.{name}")
