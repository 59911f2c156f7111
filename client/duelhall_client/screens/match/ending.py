"""The end of a live match: opens the scoresheet, and keeps the lines under it up to date."""

from collections.abc import Callable

from duelhall_client.presentation import protection, wording
from duelhall_client.presentation.context import RunAudit
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.practice import practice_notice
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import Explanation, More, Question
from duelhall_client.screens.match import reasons
from duelhall_client.screens.match.rematch import offers_in_words
from duelhall_client.screens.match.typed_ahead import TypedAhead
from duelhall_client.screens.table.scoresheet import Scoresheet
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.text import toast


class Ending:
    def __init__(
        self,
        table: Table,
        mode: MatchMode,
        audit: RunAudit | None,
        typed_ahead: TypedAhead,
        *,
        actions: Callable[[], Actions],
    ) -> None:
        self._table = table
        self._mode = mode
        self._audit = audit
        self._typed_ahead = typed_ahead
        self._actions = actions
        self._is_due = False
        self._unread = 0
        self._sheet: Scoresheet | None = None

    @property
    def is_shown(self) -> bool:
        return self._sheet is not None and self._sheet.is_active

    def announce(self) -> None:
        app, scene = self._table.app, self._table.scene
        app.clear_notifications()
        if isinstance(app.screen, Question | More | Explanation):
            app.pop_screen()
        self._is_due = True
        if scene and not self._table.screen.is_active:
            toast(app, f"Match over. {self._table.words.verdict(scene)}")
        self.open_if_due()

    def open_if_due(self) -> None:
        """The scoresheet waits for a player who is writing, reading or pressing the board's keys.

        It would cover what they read, and take their next letters as its own keys.
        """
        if not (self._is_due and self._table.screen.is_active):
            return
        if seconds := self._typed_ahead.seconds_until_idle():
            self._table.set_timer(seconds, self.open_if_due)
        else:
            self.open_scoresheet()

    def cancel(self) -> None:
        self._is_due = False

    def open_scoresheet(self) -> None:
        self._is_due = False
        if scene := self._table.scene:
            self._sheet = Scoresheet(
                self._table.words,
                scene,
                audit=self._audit if scene.view else None,
                postscript=self._postscript(),
                actions=self._sheet_actions,
                on_key=self._typed_ahead.note,
                reasons=lambda name: reasons.why_not(name, self._mode),
            )
            self._sheet.show_unread(self._unread)
            self._table.app.push_screen(self._sheet)

    def _sheet_actions(self) -> Actions:
        actions = self._actions()
        return {**actions, "chat": self._open_chat} if "chat" in actions else actions

    async def _open_chat(self) -> None:
        # The scoresheet closes until the chat does. Left under it, it would hide a rematch's board.
        assert self._sheet
        self._sheet.dismiss()
        self._is_due = True
        await self._actions()["chat"]()

    def update(self) -> None:
        if self._sheet:
            self._sheet.show_postscript(self._postscript())

    def show_unread(self, count: int) -> None:
        self._unread = count
        if self._sheet:
            self._sheet.show_unread(count)

    def _postscript(self) -> str:
        room = self._mode.room
        lines = [protection.halt_notice(room), practice_notice(room), wording.running_score(room.state)]
        return "\n".join(filter(None, [*lines, *offers_in_words(self._mode)]))
