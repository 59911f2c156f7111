"""The end of a live match: opens the scoresheet, and keeps the lines under it up to date."""

from collections.abc import Callable

from duelhall_client.presentation import wording
from duelhall_client.presentation.context import RunAudit
from duelhall_client.presentation.modes import MatchMode, Watching
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import More, Question
from duelhall_client.screens.match.chat import ChatDialog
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
        *,
        actions: Callable[[], Actions],
    ) -> None:
        self._table = table
        self._mode = mode
        self._audit = audit
        self._actions = actions

    def announce(self) -> None:
        app, scene = self._table.app, self._table.scene
        app.clear_notifications()
        if isinstance(app.screen, Question | More):
            app.pop_screen()
        if scene and isinstance(app.screen, ChatDialog):
            # A scoresheet would take the next letters typed as its keys, and one of them quits.
            toast(app, f"Match over. {self._table.words.verdict(scene)}")
        else:
            self.open_scoresheet()

    def open_scoresheet(self) -> None:
        if scene := self._table.scene:
            sheet = Scoresheet(
                self._table.words,
                scene,
                audit=self._audit if scene.view else None,
                postscript=self._postscript(),
                actions=self._actions(),
            )
            self._table.app.push_screen(sheet)

    def update_postscript(self) -> None:
        for screen in self._table.app.screen_stack:
            if isinstance(screen, Scoresheet):
                screen.show_postscript(self._postscript())

    def _postscript(self) -> str:
        score = wording.running_score(self._mode.room.state)
        return "\n".join(filter(None, [score, *_rematch_offers(self._mode)]))


def _rematch_offers(mode: MatchMode) -> list[str]:
    offers = mode.room.state["offers"]["rematch"]
    if isinstance(mode, Watching):
        return [f"{wording.names_of(mode.room.state)[seat]} offers a rematch." for seat in offers]
    session, opponent = mode.room, wording.opponent_of(mode.room)
    if session.seat in offers:
        is_away = session.presence and not session.presence["connected"][other(session.seat)]
        return [f"You offer a rematch. Waiting for {opponent}{', who has left' if is_away else ''}."]
    return [f"{opponent} offers a rematch. Press r to accept."] if offers else []
