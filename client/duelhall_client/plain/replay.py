"""A record as lines of text."""

from dataclasses import replace
from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.plain.lookup import LOOKUP_WORDS, look_up
from duelhall_client.plain.practice import read_practice
from duelhall_client.plain.scene import say_events, say_position, say_scoresheet
from duelhall_client.plain.terminal import as_number, is_interactive, say
from duelhall_client.presentation.practice import PracticeChoice, starting_point
from duelhall_client.presentation.replay import ReplayCursor

_HELP = (
    "Enter: next move. Also: back, a move's number, board, view (another player's eyes), review, "
    "play (from here, against the computer), cards, key, {}."
)


class ReplayReader:
    def __init__(self, cursor: ReplayCursor, *, leaving: str) -> None:
        """`leaving` is what the help says of the way out."""
        self.help = _HELP.format(leaving)
        self.practice: PracticeChoice | None = None
        self._cursor = cursor

    def start(self) -> bool:
        """False if the input is a pipe, for which all of the record has now been printed."""
        cursor = self._cursor
        say(f"{cursor.seated['title']}: {' against '.join(cursor.scene().names)}.")
        if not is_interactive():
            for step in range(cursor.last + 1):
                cursor.go_to(step)
                _tell(cursor, with_board=step == cursor.last)
            return False
        say(self.help)
        _tell(cursor, with_board=False)
        return True

    def handle(self, command: str) -> bool:
        """False if it is not one of a replay's commands."""
        cursor = self._cursor
        first_word, _, rest = command.partition(" ")
        if first_word in LOOKUP_WORDS:
            look_up(first_word, rest, cursor.seated, _scene(cursor))
            return True
        if first_word == "play":
            self.practice = read_practice(starting_point(cursor), rest, place=cursor.place)
            return True
        if command in ("help", "?"):
            say(self.help)
            return True
        if (number := as_number(command)) is not None:
            cursor.go_to_move(number)
        elif command in ("", "next", "back"):
            cursor.go_to(cursor.step + (-1 if command == "back" else 1))
        elif command == "view":
            cursor.next_viewer()
        elif command != "board":
            return False
        _tell(cursor, with_board=command in ("board", "view"))
        return True


def _scene(cursor: ReplayCursor) -> Scene[Any, Any]:
    return replace(cursor.scene(), is_plain=True)


def _tell(cursor: ReplayCursor, *, with_board: bool) -> None:
    scene, game = _scene(cursor), cursor.seated["game"]
    say(f"{cursor.place}:")
    say_events(cursor.news)
    if with_board and scene.view is not None:
        say_position(game, scene)
        if cursor.lacks_cards:
            say("The record does not show this player's cards here, so that is a spectator's view.")
    if scene.outcome:
        say_scoresheet(game, scene)
