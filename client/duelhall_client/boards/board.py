"""What every game's board has in common."""

from collections.abc import Hashable
from typing import Any, Generic, NamedTuple

from textual import events
from textual.message import Message

from duelhall_client.boards import module_for
from duelhall_client.boards.canvas_widget import CanvasWidget
from duelhall_client.boards.scene import CatalogueT, Scene, ViewT

MATCH_IS_OVER = "The match is over."
ONLY_WATCHING = "You are only watching."


class Unavailable(Message):
    """A key or a click could not do its job. The screen shows the reason."""

    def __init__(self, reason: str) -> None:
        super().__init__()
        self.reason = reason


class Proposal(NamedTuple):
    """A move that has been put together but not sent."""

    action: str
    preview: str
    """What it will do, in up to two lines of 64 cells."""


class Board(CanvasWidget, Generic[ViewT, CatalogueT], can_focus=True):
    """Draws a scene in 80x20 cells or more, and lets the player put a move together.

    The screen around it shows the preview or the caption, sends the proposal on Enter, and keeps the keys
    Enter, Esc, `?`, `/`, `a`, `h`, `i`, `k`, `m`, `n`, `o`, `q`, `u`, `x`, `y`, `[` and `]`.
    A game's `board.py` names its subclass `BOARD`.
    """

    class Changed(Message):
        """The proposal or the caption may be different."""

    def __init__(self, scene: Scene[ViewT, CatalogueT]) -> None:
        super().__init__()
        self.scene = scene
        self.reset()

    def proposal(self) -> Proposal | None:
        raise NotImplementedError

    def caption(self) -> str:
        """What to show while there is no proposal, in up to two lines of 78 cells."""
        return ""

    def reset(self) -> None:
        """Forget the selection. Called at the start, and whenever the prompt changes."""

    def select(self, action: str) -> None:
        """After a `reset`, put one of the scene's actions together as the player would have."""

    def back(self) -> None:
        """Esc: undo the last step of the selection."""
        self.reset()

    def advance(self) -> None:
        """Enter, while there is no proposal."""

    def clicked(self, target: Hashable) -> None:
        """A click on a spot that was drawn with this target."""

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        """Why a key's action cannot be run just now, in up to 62 cells, or None if it can.

        The action is then not run, and its key leaves the footer.
        Enter with no proposal is the action `advance`.
        """
        if action == "advance":
            return self.why_no_move() or "Choose a move first. Enter then sends it."
        return None

    def why_no_move(self) -> str | None:
        """The reason that holds for every key that makes a move, or None on the viewer's turn."""
        scene = self.scene
        if scene.is_replay:
            return "No move can be made in a replay."
        if scene.outcome:
            return MATCH_IS_OVER
        if scene.viewer is None:
            return ONLY_WATCHING
        return None if scene.actions else f"It is not your move. Waiting for {scene.label(scene.far)}."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.why_not(action, parameters)

    def why_not_clicked(self, target: Hashable) -> str | None:
        """Like `why_not`, for a click on a button that the board drew."""
        return None

    def changed(self) -> None:
        """Call this from a key's action, after changing the selection."""
        self.redraw()
        self.refresh_bindings()
        self.post_message(self.Changed())

    def show_move(self, action: str | None) -> None:
        """Make this action the proposal. One that the scene does not list leaves nothing selected."""
        self.reset()
        if action is not None and action in self.scene.actions:
            self.select(action)
        self.changed()

    def show(self, scene: Scene[ViewT, CatalogueT]) -> None:
        # The opponent's simultaneous move must not undo what this player is putting together.
        is_same_choice = (scene.viewer, scene.prompt) == (self.scene.viewer, self.scene.prompt)
        self.scene = scene
        if not is_same_choice:
            self.reset()
        self.changed()

    def on_click(self, event: events.Click) -> None:
        if (target := self.canvas.target_at(event.x, event.y)) is None:
            return
        if reason := self.why_not_clicked(target):
            self.post_message(Unavailable(reason))
        else:
            self.clicked(target)
            self.changed()


def stepped(index: int | None, step: int, count: int) -> int:
    """Move a cursor round a list. With no cursor yet, forwards is the first item and backwards the last."""
    return (min(step, 0) if index is None else index + step) % count


def board_for(game: str, scene: Scene[Any, Any]) -> Board[Any, Any]:
    board: Board[Any, Any] = module_for(game, "board").BOARD(scene)
    return board
