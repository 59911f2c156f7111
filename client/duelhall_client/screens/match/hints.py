"""The hint key of a solo match, which puts a good move together on the board."""

from collections.abc import Callable

from duelhall_client.library import DuelhallError
from duelhall_client.presentation.modes import Solo
from duelhall_client.presentation.practice import HINT_QUESTION, why_no_hint
from duelhall_client.presentation.review.wording import percent
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import Question
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.text import toast
from duelhall_protocol.frames import Hint


class HintControls:
    def __init__(self, table: Table, mode: Solo, *, on_change: Callable[[], None]) -> None:
        self._table = table
        self._mode = mode
        self._on_change = on_change
        self._hint: Hint | None = None
        self._is_asking = False

    def actions(self) -> Actions:
        return {} if why_no_hint(self._mode) else {"hint": self._confirm}

    @property
    def note(self) -> str:
        """For the status bar, while a hint is on its way or its move is the proposal."""
        if self._is_asking:
            return "Finding a hint…"
        hint, board = self._current, self._table.board
        proposal = board.proposal() if board else None
        if hint and proposal and proposal.action == hint["action"]:
            return f"Hint: {percent(hint['chance'])} to win"
        return ""

    @property
    def _current(self) -> Hint | None:
        """The last hint, if its prompt is still open and on the board."""
        prompt, scene = self._mode.room.prompt, self._table.scene
        is_open = self._hint and prompt and scene and self._hint["prompt"] == prompt["id"]
        return self._hint if is_open and scene and scene.prompt == prompt else None

    async def _confirm(self) -> None:
        if self._mode.room.state.get("is_practice"):
            self._ask(is_agreed=True)
        else:
            self._table.app.push_screen(Question(HINT_QUESTION), self._ask)

    def _ask(self, is_agreed: bool | None) -> None:
        if is_agreed and not self._is_asking:
            self._is_asking = True
            self._on_change()
            self._table.run_worker(self._fetch_and_show())

    async def _fetch_and_show(self) -> None:
        try:
            self._hint = self._current or await self._mode.room.hint()
        except DuelhallError as error:
            toast(self._table.app, f"No hint. {error}")
        self._is_asking = False
        if (hint := self._current) and self._table.board:
            self._table.board.show_move(hint["action"])
        self._on_change()
