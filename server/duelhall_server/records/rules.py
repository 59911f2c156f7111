"""Finds the rules that a record was played under."""

from typing import Any

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.records import Record, Unverifiable
from duelhall_server.games import Game
from duelhall_server.games.registry import find_game


def game_of(record: Record) -> Game[Any]:
    """Raises `Unverifiable` unless this installation has the record's rules and options."""
    try:
        game = find_game(record.game)
        game.settle_options(record.options)
    except DuelhallError as error:
        raise Unverifiable(f"{error} The record may need a newer Duelhall, or another package.") from None
    if not game.can_play(record.rules):
        needed = "a newer" if record.rules > game.rules_version else "an older"
        raise Unverifiable(
            f"The record uses rules {record.rules} of {game.title}, and these are {game.rules_version}. "
            f"It needs {needed} Duelhall."
        )
    return game
