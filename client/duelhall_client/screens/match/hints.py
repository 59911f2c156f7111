"""Shows a solo match's tips in the message bar, where they cover no part of the board and take no key."""

from collections.abc import Callable

from duelhall_client.boards.explanations import Hint
from duelhall_client.presentation.hints import Hints
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.text import toast

HOW_TO_STOP = "o turns tips off"


class HintControls:
    def __init__(self, table: Table, hints: Hints | None, *, on_change: Callable[[], None]) -> None:
        self._table = table
        self._hints = hints
        self._on_change = on_change
        self._hint: Hint | None = None
        self._first_caption = ""

    def actions(self) -> Actions:
        if self._hints is None:
            return {}
        return {"hints_off" if self._hints.is_on else "hints_on": self._switch}

    def update(self) -> None:
        """Call it when the table has a new scene."""
        board = self._table.board
        hint = self._hints.hint_for(board.scene) if self._hints and board else None
        if board and hint != self._hint:
            self._first_caption = board.hint()
        self._hint = hint

    @property
    def text(self) -> str:
        """Empty while the player points at something, since the board's caption then needs the bar."""
        board = self._table.board
        if self._hint and board and board.hint() == self._first_caption and not board.proposal():
            return self._hint.on_screen
        return ""

    async def _switch(self) -> None:
        assert self._hints
        toast(self._table.app, self._hints.switch(on=not self._hints.is_on), seconds=3)
        self.update()
        self._on_change()
