"""Warns that a match is less than sealed, and holds the deal back until the player has answered."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Footer, Static

from duelhall_client.library import Session
from duelhall_client.library.sealed.sealing import FALLBACK_WARNING
from duelhall_client.presentation import wording
from duelhall_client.screens.answers import HeldAnswers
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.match.requests import try_request
from duelhall_client.screens.widgets.text import plain_text, toast

_TOAST_SECONDS = 10


class FallbackWarning(Dialog[str]):
    """Its result is `play` or `abort`. The answers appear once the keyboard has been still for a moment."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer('play')", "Play anyway"),
        Binding("q,n", "answer('leave')", "Leave"),
        Binding("ctrl+x", "answer('abort')", "Call it off"),
    ]

    def __init__(self, cause: str, *, can_abort: bool) -> None:
        super().__init__()
        self._cause = cause
        self._answers = {"play": "y: Play anyway", "leave": "q: Leave"}
        if can_abort:
            self._answers["abort"] = "Ctrl+X: Call it off"
        self.held = HeldAnswers(self)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(FALLBACK_WARNING, id="verdict")
            yield Static(plain_text(f"{self._cause}\nThe deal waits for your answer."), id="cause")
            yield self.held.buttons(self._answers)
        yield Footer()

    def on_mount(self) -> None:
        self.held.begin()

    def on_key(self, event: events.Key) -> None:
        self.held.take_key(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or (self.held.are_shown and parameters[0] in self._answers)

    def action_answer(self, answer: str) -> None:
        if answer == "leave":
            self.app.exit()
        else:
            self.dismiss(answer)


class FallbackControls:
    def __init__(self, screen: Widget, session: Session, *, is_agreed: bool) -> None:
        """With `is_agreed`, the player is told and not asked."""
        self._screen = screen
        self._session = session
        self._is_agreed = is_agreed
        self._is_sending = False

    def update(self) -> None:
        """The warning waits for a player who is writing or reading, and goes if the match ends."""
        app, sealing = self._screen.app, self._session.sealing
        if not sealing.awaits_consent or self._session.state["outcome"]:
            if isinstance(app.screen, FallbackWarning):
                app.pop_screen()
        elif self._is_agreed:
            self._is_agreed = False
            toast(app, f"{sealing.fallback} {FALLBACK_WARNING}", seconds=_TOAST_SECONDS)
            self._answered("play")
        elif self._screen.screen.is_active and not self._is_sending:
            can_abort = wording.abort_chance(self._session) is not None
            app.push_screen(FallbackWarning(sealing.fallback or "", can_abort=can_abort), self._answered)

    def _answered(self, answer: str | None) -> None:
        self._is_sending = True
        self._screen.run_worker(self._send(answer))

    async def _send(self, answer: str | None) -> None:
        request = self._session.accept_fallback() if answer == "play" else self._session.abort()
        await try_request(self._screen.app, request, "Not done.")
        self._is_sending = False
        self.update()
