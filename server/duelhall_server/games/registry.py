"""Finds the installed games through their entry points."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from duelhall_protocol.errors import ErrorCode, Refusal
from duelhall_protocol.frames import About
from duelhall_protocol.text import clean_game_id, excerpt
from duelhall_server.games.contract import Game

ENTRY_POINT_GROUP = "duelhall.games"

_log = logging.getLogger(__name__)


@cache
def installed_games() -> Mapping[str, Game[Any]]:
    games = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            game = entry.load()
            games[game.id] = game
        except Exception as error:
            # One broken package must not take the other games with it.
            _log.warning("The game %s cannot be loaded: %r", entry.name, error)
    return dict(sorted(games.items()))


def find_game(typed: str) -> Game[Any]:
    """Find a game by its id or its title."""
    games, wanted = installed_games(), clean_game_id(typed)
    for game in games.values():
        if wanted in (game.id, clean_game_id(game.title)):
            return game
    raise Refusal(
        ErrorCode.UNKNOWN_GAME, f'There is no game "{excerpt(typed)}". The games are: {", ".join(games)}.'
    )


def about_games() -> dict[str, About]:
    """What a menu needs to offer each installed game."""
    return {game.id: _about(game) for game in installed_games().values()}


def _about(game: Game[Any]) -> About:
    options = {name: list(values) for name, values in game.options.items()}
    about: About = {"title": game.title, "summary": game.summary, "options": options}
    if game.later_options:
        about["later_options"] = sorted(game.later_options)
    return about
