"""The first screen of a review: the graph, both players' figures and their costliest moves."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from duelhall_client.boards import inks
from duelhall_client.boards.board import Unavailable, stepped
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.review.wording import NO_COSTLY_MOVE
from duelhall_client.screens.study.review.charts import NAME_CELLS
from duelhall_client.screens.study.review.move import MoveScreen
from duelhall_client.screens.study.review.panels import MoveClicked, Overview
from duelhall_client.screens.study.review.screen import ReviewScreen
from duelhall_client.screens.widgets.bars import KeyLine, StatusBar

_KEYS = {
    "←→": "Step",
    "↑↓": "Costliest",
    "n": "Next error",
    "enter": "Board",
    "x": "Play from here",
    "pgup/dn": "Ten",
    "home/end": "Ends",
    "q": "Close",
}
_RESULT_CELLS = 50


class OverviewScreen(ReviewScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,tab", "costliest(1)"),
        Binding("up,shift+tab", "costliest(-1)"),
        Binding("enter,space", "open_move"),
        Binding("escape,q", "dismiss"),
    ]

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield Overview(self.cursor)
        yield KeyLine(_KEYS, optional=("home/end", "pgup/dn"))

    def on_resize(self) -> None:
        cursor = self.cursor
        heading = Text(f"{fit(cursor.names[0], NAME_CELLS)}'s winning chance", inks.STRONG)
        result = Text(fit(cursor.result, min(self.size.width - heading.cell_len - 14, _RESULT_CELLS)))
        self.query_one(StatusBar).show([f"{cursor.seated['title']} · review", "Review"], heading, result)

    async def redraw(self) -> None:
        self.query_one(Overview).redraw()

    async def action_costliest(self, step: int) -> None:
        costliest, index = self.cursor.costliest, self.cursor.index
        if costliest:
            place = costliest.index(index) if index in costliest else None
            await self.go_to(costliest[stepped(place, step, len(costliest))])
        else:
            self.post_message(Unavailable(NO_COSTLY_MOVE))

    async def on_move_clicked(self, message: MoveClicked) -> None:
        """The first click chooses a move, and the second opens it."""
        if message.index == self.cursor.index:
            self.action_open_move()
        else:
            await self.go_to(message.index)

    def action_open_move(self) -> None:
        async def closed(closes_the_review: bool | None) -> None:
            if closes_the_review:
                self.dismiss()
            else:
                await self.redraw()

        self.app.push_screen(MoveScreen(self.cursor, is_in_a_room=self.is_in_a_room), closed)
