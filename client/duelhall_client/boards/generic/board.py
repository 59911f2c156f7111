"""The view as text, the last events, and the actions as a list."""

from collections.abc import Hashable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from duelhall_client.boards import inks
from duelhall_client.boards.board import Board, Proposal, stepped
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.fitting import fit
from duelhall_client.boards.generic.words import WORDS

_MENU_WIDTH = 30
_RECENT_EVENTS = 4


class GenericBoard(Board[Any, Any]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,right", "step(1)", "Choose", key_display="↑↓"),
        Binding("up,left", "step(-1)", show=False),
        Binding("pagedown", "page(1)", "Scroll", key_display="pgup/pgdn"),
        Binding("pageup", "page(-1)", show=False),
    ]

    def reset(self) -> None:
        self._chosen: int | None = None
        self._first_line = 0

    def select(self, action: str) -> None:
        self._chosen = self.scene.actions.index(action)

    def action_step(self, step: int) -> None:
        if self.scene.actions:
            self._chosen = stepped(self._chosen, step, len(self.scene.actions))
            self.changed()

    @property
    def _rows(self) -> int:
        return self.size.height - _RECENT_EVENTS - 1

    @property
    def _lines_out_of_sight(self) -> int:
        return max(len(WORDS.position(self.scene)) - self._rows, 0)

    def on_resize(self) -> None:
        self._first_line = min(self._first_line, self._lines_out_of_sight)
        self.changed()

    def action_page(self, step: int) -> None:
        self._first_line = min(max(self._first_line + step * self._rows, 0), self._lines_out_of_sight)
        self.changed()

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        if action == "page":
            return None if self._lines_out_of_sight else "The whole position is in sight."
        return self.why_no_move() if action == "step" else super().why_not(action, parameters)

    def clicked(self, target: Hashable) -> None:
        if isinstance(target, int):
            self._chosen = target

    def proposal(self) -> Proposal | None:
        if self._chosen is None:
            return None
        action = self.scene.actions[self._chosen]
        return Proposal(action, f"Play: {action}")

    def caption(self) -> str:
        return "Choose a move with ↑ ↓ or a click." if self.scene.actions else ""

    def draw(self, canvas: Canvas) -> None:
        rows, left = canvas.height - _RECENT_EVENTS - 1, canvas.width - _MENU_WIDTH
        for y, line in enumerate(WORDS.position(self.scene)[self._first_line :][:rows]):
            canvas.put(1, y, fit(line, left - 2))
        for y, event in enumerate(self.scene.full_history[-_RECENT_EVENTS:], start=rows + 1):
            canvas.put(1, y, fit(event["text"], canvas.width - 2), inks.FAINT)
        canvas.box(left, 0, _MENU_WIDTH, rows, inks.FAINT)
        canvas.put(left + 2, 0, " Moves ", inks.STRONG)
        first = max((self._chosen or 0) - (rows - 3), 0)
        for y, action in enumerate(self.scene.actions[first:][: rows - 2], start=1):
            index = first + y - 1
            text, style = (
                (f"▶ {action}", inks.FOCUS) if index == self._chosen else (f"  {action}", inks.PLAIN)
            )
            canvas.put(left + 1, y, fit(text, _MENU_WIDTH - 2), style, target=index)


BOARD = GenericBoard
