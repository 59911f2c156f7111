"""Tells when the player has pointed at something on the board, whose caption then needs the message bar."""

from duelhall_client.screens.table.widget import Table


class PointingTracker:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._resting_caption = ""

    def reset(self) -> None:
        """Whatever is chosen on the board now no longer counts."""
        self._resting_caption = self._caption

    @property
    def has_pointed(self) -> bool:
        return self._caption != self._resting_caption

    @property
    def _caption(self) -> str:
        return self._table.board.caption() if self._table.board else ""
