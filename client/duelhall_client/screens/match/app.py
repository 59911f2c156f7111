"""The application that shows a match and each one after it, and holds the terminal in between."""

import asyncio
import sys

from textual import events

from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.departures import note_said
from duelhall_client.presentation.modes import MatchMode
from duelhall_client.presentation.outbox import unsent_notice
from duelhall_client.presentation.practice import PracticeChoice
from duelhall_client.screens.app.keyboard import KeyboardApp
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_protocol.text import printable_lines


class MatchApp(KeyboardApp[PracticeChoice]):
    def __init__(self, mode: MatchMode, context: MatchContext) -> None:
        super().__init__(lambda: self._make_screen(mode, context))
        self._match_screen: MatchScreen | None = None
        self._rematch_agreed = asyncio.Event()
        self._printed: list[events.Print] = []
        self._showing = asyncio.create_task(self._show_and_print())

    def _make_screen(self, mode: MatchMode, context: MatchContext) -> MatchScreen:
        self._match_screen = MatchScreen(mode, context, on_rematch=self._rematch_agreed.set)
        return self._match_screen

    def show_next(self, mode: MatchMode, context: MatchContext) -> None:
        """Does nothing if the player has left meanwhile."""
        self._rematch_agreed.clear()
        if self._match_screen and self.is_running:
            self._match_screen.show_next(mode, context)

    async def wait(self) -> None:
        """Until a rematch is agreed, or the player has left and the terminal is back to normal."""
        agreed = asyncio.create_task(self._rematch_agreed.wait())
        try:
            await asyncio.wait([agreed, self._showing], return_when=asyncio.FIRST_COMPLETED)
        except asyncio.CancelledError:
            # The terminal may have gone, and drawing on it while the match cleans up would block.
            self._showing.cancel()
            await asyncio.wait([self._showing])
            raise
        finally:
            agreed.cancel()
        if self._showing.done() or self.return_code is not None:
            await self._showing

    async def close(self) -> None:
        if not self._showing.done():
            self.exit()
            await self._showing

    def on_mount(self) -> None:
        self.begin_capture_print(self)

    def on_print(self, event: events.Print) -> None:
        """What the command prints between matches, such as the result, is kept for when the screen goes."""
        self._printed.append(event)

    async def _show_and_print(self) -> None:
        try:
            await self.show()
        finally:
            for each in self._printed:
                print(each.text, end="", file=sys.stderr if each.stderr else sys.stdout, flush=True)
            if self._match_screen and (unsent := self._match_screen.conversation.unsent):
                note_said(unsent_notice(unsent))
                print(printable_lines(unsent_notice(unsent)), flush=True)
