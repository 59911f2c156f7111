"""A match's replay or review, over its screen, which keeps the connection, the chat and any offer."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from duelhall_client.library import DuelhallError
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation.context import LoadReplay
from duelhall_client.presentation.replay import ReplayCursor, why_no_replay
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.study.replay import ReplayScreen
from duelhall_client.screens.study.review.progress import ReviewProgress
from duelhall_client.screens.widgets.text import toast


class ReplayOverAMatch(ReplayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "dismiss")]
    LEAVING = "Back"
    IS_IN_A_ROOM = True

    def action_send(self) -> None:
        if self.table.result:
            self.dismiss()
        else:
            super().action_send()

    def action_back(self) -> None:
        if self.pointing.has_pointed:
            super().action_back()
        else:
            self.dismiss()


class ReplayControls:
    def __init__(self, screen: Widget, room: RoomClient, load: LoadReplay | None) -> None:
        self._screen = screen
        self._room = room
        self._load = load
        self._cursor: ReplayCursor | None = None
        self._is_loading = False

    def actions(self) -> Actions:
        if not self._load or why_no_replay(self._room.state):
            return {}
        return {name: partial(self._open, name) for name in ("replay", "review")}

    async def _open(self, what: str) -> None:
        if not self._is_loading:
            self._is_loading = True
            self._screen.run_worker(self._load_and_show(what))

    async def _load_and_show(self, what: str) -> None:
        assert self._load
        app, asked_on = self._screen.app, self._screen.app.screen
        try:
            if self._cursor is None:
                toast(app, f"Preparing the {what}…")
                self._cursor = await self._load()
        except DuelhallError as error:
            app.clear_notifications()
            toast(app, f"No {what}. {error}")
            return
        finally:
            self._is_loading = False
        # The player may have gone on to the chat, or to a rematch.
        if app.screen is asked_on and not self._room.state["rematch"]:
            app.clear_notifications()
            cursor = self._cursor
            app.push_screen(
                ReplayOverAMatch(cursor) if what == "replay" else ReviewProgress(cursor, is_in_a_room=True)
            )
