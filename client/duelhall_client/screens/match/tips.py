"""Shows a solo match's tips in the message bar, where they cover no part of the board and take no key."""

from collections.abc import Callable

from duelhall_client.boards.explanations import Tip
from duelhall_client.presentation.tips import Tips
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.table.pointing import PointingTracker
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.text import toast

HOW_TO_STOP = "o turns tips off"


class TipControls:
    def __init__(self, table: Table, tips: Tips | None, *, on_change: Callable[[], None]) -> None:
        self._table = table
        self._tips = tips
        self._on_change = on_change
        self._tip: Tip | None = None
        self._pointing = PointingTracker(table)

    def actions(self) -> Actions:
        if self._tips is None:
            return {}
        return {"tips_off" if self._tips.is_on else "tips_on": self._switch}

    def update(self) -> None:
        """Call it when the table has a new scene."""
        board = self._table.board
        tip = self._tips.tip_for(board.scene) if self._tips and board else None
        if tip != self._tip:
            self._pointing.reset()
        self._tip = tip

    @property
    def text(self) -> str:
        """Empty while the player points at something, since the board's caption then needs the bar."""
        board = self._table.board
        if self._tip and board and not (self._pointing.has_pointed or board.proposal()):
            return self._tip.on_screen
        return ""

    async def _switch(self) -> None:
        assert self._tips
        toast(self._table.app, self._tips.switch(on=not self._tips.is_on), seconds=3)
        self.update()
        self._on_change()
