"""Pausing a solo or hot-seat match, behind a cover."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Footer, Static

from duelhall_client.presentation import wording
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import Solo
from duelhall_client.screens.actions import Action, Actions
from duelhall_client.screens.answers import now
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.table.scoresheet import Scoresheet
from duelhall_client.screens.widgets.buttons import key_button
from duelhall_client.screens.widgets.text import history_text, plain_text

_EVENTS_ON_A_COVER = 4


class Cover(Dialog[None]):
    """Hides the whole table. Space lifts it, because the last player may press Enter twice by accident."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "dismiss", "Continue"),
        Binding("u", "undo", "Undo"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, undo: Action) -> None:
        super().__init__()
        self._undo = undo
        self._heading, self._story = Static(id="verdict"), Static(id="story")
        self._raised_at = now()

    def on_key(self, event: events.Key) -> None:
        # A Space that was typed ahead for the board would show the next player's hand.
        if event.time < self._raised_at:
            event.stop()

    async def action_undo(self) -> None:
        await self._undo()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield self._heading
            yield self._story
            yield key_button("Space: continue", "dismiss")
        yield Footer()

    def show(self, heading: str, story: Text) -> None:
        self._heading.update(plain_text(heading))
        self._story.update(story)


class PauseControls:
    def __init__(self, screen: Widget, mode: Solo | HotSeat, *, on_resume: Action, undo: Action) -> None:
        self._screen = screen
        self._mode = mode
        self._on_resume = on_resume
        self._undo = undo
        self._cover: Cover | None = None

    def actions(self) -> Actions:
        return {} if self._mode.room.state["outcome"] else {"pause": self.pause}

    async def start(self) -> None:
        if isinstance(self._mode, HotSeat):
            self._screen.watch(self._screen.app, "app_focus", self._pause_without_focus, init=False)
        elif self._mode.is_paused:
            await self.pause()

    async def pause(self) -> None:
        if self._mode.room.state["outcome"]:
            return
        self._mode.pause()
        cover = self._cover or Cover(self._undo)
        cover.show(*_cover_text(self._mode))
        if self._cover is None:
            self._cover = cover
            await self._screen.app.push_screen(cover, self._resume)

    def lift_cover(self) -> None:
        if self._cover:
            self._cover.dismiss()

    async def hide_secrets(self) -> bool:
        """Pause if a hot-seat player's secrets are showing, and return whether they were."""
        if isinstance(self._mode, HotSeat) and self._mode.shows_secrets:
            await self.pause()
            return True
        return False

    async def hand_over(self, *, close_dialogs: bool, cover: bool) -> None:
        """Get ready to draw a new hot-seat position. A cover that is up stays up, with new words."""
        app, needs_cover = self._screen.app, cover or self._cover is not None
        with app.batch_update():
            if close_dialogs:
                # A dialog that the last player opened may show their history, or resign for their seat.
                self._cover = None
                while app.screen is not self._screen:
                    await app.pop_screen()
            if needs_cover:
                await self.pause()

    async def _resume(self, _: None) -> None:
        self._cover = None
        self._mode.resume()
        await self._on_resume()

    async def _pause_without_focus(self, has_focus: bool) -> None:
        if not has_focus and not isinstance(self._screen.app.screen, Scoresheet):
            await self.pause()


def _cover_text(mode: Solo | HotSeat) -> tuple[str, Text]:
    if isinstance(mode, HotSeat):
        return mode.cover_heading(), history_text(mode.public_history[-_EVENTS_ON_A_COVER:])
    return "Paused", plain_text(f"The match is saved, and {wording.opponent_of(mode.room)} is waiting.")
