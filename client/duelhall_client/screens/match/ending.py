"""The end of a live match: opens the scoresheet, and keeps the lines under it up to date."""

from collections.abc import Callable

from duelhall_client.presentation import protection, wording
from duelhall_client.presentation.context import RunAudit
from duelhall_client.presentation.modes import MatchMode, Watching
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import Explanation, More, Question
from duelhall_client.screens.match import reasons
from duelhall_client.screens.match.typed_ahead import TypedAhead
from duelhall_client.screens.scoresheet import Scoresheet
from duelhall_client.screens.table import Table
from duelhall_client.screens.text import toast
from duelhall_protocol.seats import other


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
            actions = {name: action for name, action in self._actions().items() if name == "rematch"}
            if "chat" in self._actions():
                actions["chat"] = self._open_chat
            self._sheet = Scoresheet(
                self._table.words,
                scene,
                audit=self._audit if scene.view else None,
                postscript=self._postscript(),
                actions=actions,
                reasons=lambda name: reasons.why_not(name, self._mode),
            )
            self._sheet.show_unread(self._unread)
            self._table.app.push_screen(self._sheet)

    async def _open_chat(self) -> None:
        # The scoresheet closes until the chat does. Left under it, it would hide a rematch's board.
        self._table.app.pop_screen()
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
        score = wording.running_score(self._mode.room.state)
        return "\n".join(
            filter(None, [protection.halt_notice(self._mode.room), score, *_rematch_offers(self._mode)])
        )


def _rematch_offers(mode: MatchMode) -> list[str]:
    if mode.room.state["rematch"]:
        return ["The rematch is starting…"]
    offers = mode.room.state["offers"]["rematch"]
    if isinstance(mode, Watching):
        return [f"{wording.names_of(mode.room.state)[seat]} offers a rematch." for seat in offers]
    session, opponent = mode.room, wording.opponent_of(mode.room)
    if session.seat in offers:
        is_away = session.presence and not session.presence["connected"][other(session.seat)]
        return [f"You offer a rematch. Waiting for {opponent}{', who has left' if is_away else ''}."]
    return [f"{opponent} offers a rematch. Press r to accept."] if offers else []
