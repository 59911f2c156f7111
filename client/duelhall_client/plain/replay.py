"""A record as lines of text."""

from typing import Any

from duelhall_client.boards.scene import Scene
from duelhall_client.plain.printer import say_events, say_position, say_scoresheet
from duelhall_client.plain.terminal import as_number, is_interactive, read_line, say
from duelhall_client.presentation.replay import Reel

_HELP = "Enter: next move. Also: back, a move's number, board, view (another player's eyes), quit."


def show_reel(reel: Reel) -> None:
    """Step through it with a person, or tell all of it to a pipe."""
    say(f"{reel.seated['title']}: {' against '.join(Scene.of(reel.seated, reel.state, [], None).names)}.")
    if not is_interactive():
        for step in range(reel.last + 1):
            reel.go_to(step)
            _tell(reel, with_board=step == reel.last)
        return
    say(_HELP)
    _tell(reel, with_board=False)
    while (typed := read_line()) is not None and (command := typed.lower()) not in ("q", "quit"):
        if (number := as_number(command)) is not None:
            reel.go_to(number)
        elif command in ("", "next", "back"):
            reel.go_to(reel.step + (-1 if command == "back" else 1))
        elif command == "view":
            reel.next_viewer()
        elif command != "board":
            say(_HELP)
            continue
        _tell(reel, with_board=command in ("board", "view"))


def _tell(reel: Reel, *, with_board: bool) -> None:
    state, game = reel.state, reel.seated["game"]
    scene: Scene[Any, Any] = Scene.of(reel.seated, state, state["events"], None)
    say(f"{reel.place}:")
    say_events(reel.news)
    if with_board and scene.view is not None:
        say_position(game, scene)
    if scene.outcome:
        say_scoresheet(game, scene)
