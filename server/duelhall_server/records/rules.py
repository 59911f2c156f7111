"""What the checks of every kind of record share: finding its game, and naming its parts."""

from typing import Any

from duelhall_protocol.errors import DuelhallError
from duelhall_protocol.events.wording import counted
from duelhall_protocol.frames import Outcome
from duelhall_protocol.records import Record, Unverifiable
from duelhall_protocol.text import excerpt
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


def names_of(record: Record) -> list[str]:
    return [name or f"Player {seat + 1}" for seat, name in enumerate(record.players)]


def spell(outcome: Outcome) -> str:
    winner = "no winner" if outcome["winner"] is None else f"won by seat {outcome['winner']}"
    return f'"{excerpt(outcome["reason"])}" ({winner}, {outcome["scores"][0]} to {outcome["scores"][1]})'


def about_takebacks(record: Record) -> list[str]:
    """For a record whose moves have all been played."""
    takebacks = counted(len(record.takebacks), "takeback")
    if record.is_practice:
        causes = ["a hint was taken"] * record.has_hint
        causes += [f"it had {takebacks} against a rival, which may cross a reveal"] * bool(record.takebacks)
        return [f"The match was practice: {', and '.join(causes)}."]
    return [f"The match had {takebacks}, and nothing that was undone revealed anything."] * bool(
        record.takebacks
    )
