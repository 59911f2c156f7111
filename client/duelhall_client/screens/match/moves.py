"""Sends the move that the player has put together on the board."""

from collections.abc import Callable

from duelhall_client.boards.board import Proposal
from duelhall_client.presentation.modes import Playing
from duelhall_client.screens.match.requests import try_request
from duelhall_client.screens.table.widget import Table


class MoveSender:
    def __init__(self, table: Table, mode: Playing, *, on_change: Callable[[], None]) -> None:
        self.is_sending = False
        self._table = table
        self._mode = mode
        self._on_change = on_change

    @property
    def proposal(self) -> Proposal | None:
        """The board's proposal, if it is a legal answer to the prompt that is open now."""
        board, scene, prompt = self._table.board, self._table.scene, self._mode.room.prompt
        if self.is_sending or not (board and scene and prompt) or scene.prompt != prompt:
            return None
        proposal = board.proposal()
        return proposal if proposal and proposal.action in prompt["actions"] else None

    def send(self, proposal: Proposal) -> None:
        self._table.app.clear_notifications()
        self.is_sending = True
        self._table.run_worker(self._act(proposal.action))
        self._on_change()

    async def _act(self, action: str) -> None:
        await try_request(self._table.app, self._mode.room.act(action), "Not played.")
        self.is_sending = False
        self._on_change()
