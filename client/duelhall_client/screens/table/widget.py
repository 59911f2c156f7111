"""The middle of a match's or a replay's screen: the board, and on a wide terminal a sidebar."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, ScrollableContainer, Vertical
from textual.widget import Widget

from duelhall_client.boards.board import Board, Unavailable, board_for
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.screens.widgets.log import Log
from duelhall_client.screens.widgets.text import history_text
from duelhall_protocol.frames import Seated

_SIDEBAR_EVENTS = 60


class Table(Horizontal):
    """`panels` go in the sidebar, under the history."""

    def __init__(self, seated: Seated, *panels: Widget) -> None:
        super().__init__()
        self.words = words_for(seated["game"])
        self.scene: Scene[Any, Any] | None = None
        self.board: Board[Any, Any] | None = None
        self.seated = seated
        self._panels = panels
        self._history = Log(id="history")
        self._history.border_title = "History"
        self._first_event = 0

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(id="play-area", can_focus=False)
        with Vertical(id="sidebar"):
            yield self._history
            yield from self._panels

    async def show(self, scene: Scene[Any, Any]) -> None:
        self.scene = scene
        if self.board and scene.view is not None:
            self.board.show(scene)
        elif scene.view is not None:
            self.board = board_for(self.seated["game"], scene)
            await self.replace_content(self.board)
            self.board.focus()
        # The oldest events leave the sidebar, but not from under someone who has scrolled up to read.
        if self._history.is_at_end or self._first_event >= len(scene.full_history):
            self._first_event = max(len(scene.full_history) - _SIDEBAR_EVENTS, 0)
        self._history.show(history_text(scene.full_history[self._first_event :]))

    async def replace_content(self, widget: Widget) -> None:
        """Put a widget where the board goes, in place of what was there."""
        area = self.query_one("#play-area")
        await area.remove_children()
        await area.mount(widget)

    @property
    def result(self) -> str | None:
        """What the message bar says once the match is over."""
        if self.scene and self.scene.outcome:
            return f"{self.words.verdict(self.scene)}\nEnter shows the scoresheet."
        return None

    def advance(self) -> None:
        if self.board and (reason := self.board.why_not("advance", ())):
            self.post_message(Unavailable(reason))
        elif self.board:
            self.board.advance()
            self.board.changed()

    def back(self) -> None:
        self.app.clear_notifications()
        if self.board:
            self.board.back()
            self.board.changed()
