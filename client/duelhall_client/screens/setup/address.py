"""Asks for a server's address."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, Static

from duelhall_client.screens.widgets.message_input import MessageInput
from duelhall_client.screens.widgets.text import plain_text
from duelhall_protocol.invites import Address, BadInvite


class AddressScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.quit", "Back")]

    def __init__(self, question: str, usual: Address | None) -> None:
        super().__init__()
        self._question = question
        self._usual = usual

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(self._question, id="verdict")
            yield MessageInput(
                str(self._usual or ""), placeholder="HOST:PORT or wss://HOST, then Enter", compact=True
            )
            yield Static(id="problem")
        yield Footer()

    def on_input_submitted(self) -> None:
        try:
            self.app.exit(Address.parse(self.query_one(MessageInput).message))
        except BadInvite as error:
            self.query_one("#problem", Static).update(plain_text(str(error)))
