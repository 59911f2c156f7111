"""Shows a guest a room's terms, and asks whether to sit down."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, Static

from duelhall_client.boards import inks
from duelhall_client.presentation.guest_terms import GuestTerms
from duelhall_client.screens.answers import HeldAnswers
from duelhall_client.screens.widgets.text import plain_text


class GuestTermsScreen(Screen[None]):
    """The application's result is whether the guest sits down. A doubled or held Enter cannot answer."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "answer(True)", "Sit down"),
        Binding("escape,n,q", "answer(False)", "Not now"),
    ]

    def __init__(self, terms: GuestTerms) -> None:
        super().__init__()
        self._terms = terms
        self.held = HeldAnswers(self)

    def compose(self) -> ComposeResult:
        rows = Table.grid(padding=(0, 2))
        rows.add_column(style=inks.FAINT, no_wrap=True)
        for label, text in self._terms.rows:
            rows.add_row(Text(label), plain_text(text))
        with Vertical(classes="dialog"):
            yield Static(plain_text(self._terms.heading), id="verdict")
            yield Static(rows)
            yield self.held.buttons({True: "Enter: Sit down", False: "Esc: Not now"})
        yield Footer()

    def on_mount(self) -> None:
        self.held.begin()

    def on_key(self, event: events.Key) -> None:
        self.held.take_key(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or self.held.are_shown

    def action_answer(self, sits_down: bool) -> None:
        self.app.exit(sits_down)
