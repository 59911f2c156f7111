"""A screen with a board on it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, ScrollableContainer, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from duelhall_client.boards.board import Board, board_for
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import words_for
from duelhall_client.presentation.context import Audit
from duelhall_client.screens.bars import KeyBar, MessageBar, StatusBar
from duelhall_client.screens.dialogs import History, Rules, Scoresheet, history_text
from duelhall_protocol.frames import Seated

_SIDEBAR_EVENTS = 60


class TableScreen(Screen[None]):
    """The layout and the keys that playing shares with looking on. A subclass fills in the two bars."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (158, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", show=False),
        Binding("escape", "back", show=False),
        Binding("question_mark", "help", "Rules"),
        Binding("h", "history", "History"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, seated: Seated, audit: Callable[[], Awaitable[Audit]] | None = None) -> None:
        super().__init__()
        self._audit = audit
        self.seated = seated
        self.words = words_for(seated["game"])
        self.scene: Scene[Any, Any] | None = None
        self.board: Board[Any, Any] | None = None

    def compose(self) -> ComposeResult:
        yield StatusBar()
        with Horizontal(id="middle"):
            yield ScrollableContainer(id="table", can_focus=False)
            with Vertical(id="sidebar"):
                with VerticalScroll(id="history", can_focus=False) as history:
                    history.border_title = "History"
                    yield Static(id="events")
                with VerticalScroll(id="chat", can_focus=False) as chat:
                    chat.border_title = "Chat"
                    yield Static(id="talk")
        yield MessageBar()
        yield self.footer()

    def footer(self) -> Widget:
        return KeyBar(compact=True)

    async def show_scene(self, scene: Scene[Any, Any]) -> None:
        self.scene = scene
        if self.board and scene.view is not None:
            self.board.show(scene)
        elif scene.view is not None:
            self.board = board_for(self.seated["game"], scene)
            await self.lay(self.board)
            self.board.focus()
        self.query_one("#events", Static).update(history_text(scene.history[-_SIDEBAR_EVENTS:]))
        self.query_one("#history").scroll_end(animate=False)
        self.show_bars()

    async def lay(self, widget: Widget) -> None:
        """Put a widget on the table in place of what was there."""
        table = self.query_one("#table")
        await table.remove_children()
        await table.mount(widget)

    def show_bars(self) -> None:
        raise NotImplementedError

    def show_status(self, places: Sequence[str], turn: Text, company: Text) -> None:
        self.query_one(StatusBar).show(places, turn, company)

    def show_scoresheet(self, scene: Scene[Any, Any]) -> None:
        self.app.push_screen(self.scoresheet(scene))

    def scoresheet(self, scene: Scene[Any, Any]) -> Scoresheet:
        return Scoresheet(self.words, scene, self._audit if scene.view else None)

    def on_resize(self) -> None:
        self.show_bars()

    def on_board_changed(self) -> None:
        self.show_bars()

    def action_send(self) -> None:
        if self.scene and self.scene.outcome:
            self.show_scoresheet(self.scene)
        elif self.board:
            self.board.advance()
            self.board.changed()

    def action_back(self) -> None:
        self.app.clear_notifications()
        if self.board:
            self.board.back()
            self.board.changed()

    async def action_help(self) -> None:
        self.app.push_screen(Rules(self.seated["guide"]))

    def action_history(self) -> None:
        self.app.push_screen(History(self.scene.history if self.scene else []))
