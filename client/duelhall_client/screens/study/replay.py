"""Steps through a record on its game's board."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from duelhall_client.boards import inks
from duelhall_client.boards.board import Unavailable
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.practice import starting_point
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.review.wording import NOT_REVIEWABLE
from duelhall_client.screens.study.practice import offer_practice
from duelhall_client.screens.study.review.progress import ReviewProgress
from duelhall_client.screens.study.stepping import STEPPING_BINDINGS
from duelhall_client.screens.table.pointing import PointingTracker
from duelhall_client.screens.table.scoresheet import Scoresheet
from duelhall_client.screens.table.screen import TableScreen
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.bars import BarMessage, KeyLine, MessageBar, StatusBar
from duelhall_protocol.text import printable

_KEYS = {
    "←→": "Step",
    "pgup/dn": "Ten",
    "home/end": "Ends",
    "e": "Eyes",
    "a": "Review",
    "x": "Play from here",
    "?": "Rules",
    "k": "Key",
    "/": "Cards",
    "h": "History",
}


class ReplayScreen(TableScreen[None]):
    LEAVING = "Close"
    IS_IN_A_ROOM = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEPPING_BINDINGS,
        Binding("e", "next_viewer", priority=True),
        Binding("a", "review", priority=True),
    ]

    def __init__(self, cursor: ReplayCursor) -> None:
        super().__init__()
        self.table = Table(cursor.seated)
        self._cursor = cursor
        self.pointing = PointingTracker(self.table)

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield self.table
        yield MessageBar()
        keys = {key: does for key, does in _KEYS.items() if self._cursor.study or key not in ("a", "x")}
        yield KeyLine(keys | {"q": self.LEAVING}, optional=("home/end", "pgup/dn"))

    async def on_mount(self) -> None:
        await self._redraw()

    async def _redraw(self) -> None:
        if self.table.board:
            self.table.board.reset()
        await self.table.show(replace(self._cursor.scene(), is_shared=True, is_replay=True))
        self.pointing.reset()
        self.draw_bars()

    def draw_bars(self) -> None:
        if self.table.scene is None:
            return
        cursor, scene = self._cursor, self.table.scene
        whom = "a spectator" if cursor.viewer is None else fit(scene.names[cursor.viewer], 14)
        seen_as = f"{whom}: cards unknown" if cursor.lacks_cards else f"Seen as {whom}"
        self.query_one(StatusBar).show(
            [f"{cursor.seated['title']} · replay"], Text(cursor.place, inks.STRONG), Text(seen_as)
        )
        if self.table.board and self.pointing.has_pointed:
            message = self.table.board.caption()
        elif self.table.result:
            message = self.table.result
        else:
            message = fit(
                " ".join(printable(event["text"]) for event in cursor.news), 2 * self.size.width - 16
            )
        self.query_one(MessageBar).show(BarMessage(message))

    def on_unavailable(self, message: Unavailable) -> None:
        message.stop()
        self.query_one(MessageBar).explain(message.reason)

    def action_send(self) -> None:
        if self.table.scene and self.table.result:
            self.app.push_screen(Scoresheet(self.table.words, self.table.scene))
        else:
            self.table.advance()

    def action_review(self) -> None:
        if reason := self._cursor.study.why_not if self._cursor.study else NOT_REVIEWABLE:
            self.post_message(Unavailable(reason))
        else:
            self.app.push_screen(ReviewProgress(self._cursor, is_in_a_room=self.IS_IN_A_ROOM))

    def action_practise(self) -> None:
        offer_practice(self, starting_point(self._cursor), is_in_a_room=self.IS_IN_A_ROOM)

    async def action_step(self, steps: int) -> None:
        self._cursor.go_to(self._cursor.step + steps)
        await self._redraw()

    async def action_next_viewer(self) -> None:
        self._cursor.next_viewer()
        await self._redraw()
