"""The home screen, which also shows every other menu."""

from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, Input, Label, OptionList, Static
from textual.widgets.option_list import Option

from duelhall_client.boards import inks
from duelhall_client.presentation.menu import Deletion, Menu, Picked
from duelhall_client.screens.dialogs import Question
from duelhall_client.screens.message_input import MessageInput
from duelhall_client.screens.text import plain_text
from duelhall_protocol.seat_links import parse_invite_or_seat
from duelhall_protocol.text import clean_new_name, printable


class HomeScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next field"),
        Binding("j", "focus_invite", "Join"),
        Binding("d,delete", "delete", "Delete"),
        Binding("escape,q", "leave", "Leave"),
    ]

    def __init__(self, menu: Menu, *, name: str) -> None:
        super().__init__()
        self._menu = menu
        self._player = name

    def compose(self) -> ComposeResult:
        with Vertical(id="home"):
            yield Static("♦  D U E L H A L L  ♦", id="banner")
            yield Static("Card games for two. Your hand stays yours.", id="motto")
            options = [
                Option(
                    Text.assemble(
                        (printable(item.label), inks.STRONG),
                        "\n",
                        (f"  {printable(item.detail)}", inks.FAINT),
                    )
                )
                for item in self._menu.items
            ]
            menu = OptionList(*options)
            menu.highlighted = self._menu.first
            menu.border_title, menu.border_subtitle = self._menu.heading, "↑ ↓ and Enter"
            yield menu
            if self._menu.can_join:
                with Horizontal(classes="field"):
                    yield Label("Join a friend")
                    yield MessageInput(
                        placeholder="Paste their invite and press Enter", id="invite", compact=True
                    )
            with Horizontal(classes="field"):
                yield Label("Your name")
                yield Input(printable(self._player), id="name", compact=True)
            yield Static(plain_text(self._menu.problem), id="problem")
        yield Footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete":
            return bool(self._menu.items[self._highlighted].deletion)
        return action != "focus_invite" or self._menu.can_join

    @property
    def _highlighted(self) -> int:
        return next((menu.highlighted or 0 for menu in self.query(OptionList)), 0)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def action_delete(self) -> None:
        to_delete = self._highlighted

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self._finish(Deletion(to_delete))

        self.app.push_screen(Question(self._menu.items[to_delete].deletion), answered)

    def action_focus_invite(self) -> None:
        self.query_one("#invite").focus()

    def on_paste(self, event: events.Paste) -> None:
        """Text that is pasted outside a field goes to the invite's field."""
        if self._menu.can_join:
            field = self.query_one(MessageInput)
            field.clear()
            field.paste(event.text)
            self.action_focus_invite()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._finish(event.option_index)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if isinstance(event.input, MessageInput):
            self._finish(event.input.message)
        else:
            self.query_one(OptionList).focus()

    def action_leave(self) -> None:
        name = self._player
        with suppress(ValueError):
            name = self._typed_name()
        self.app.exit(None if name == self._player else Picked(name, None))

    def _typed_name(self) -> str:
        """Only a changed name is checked, since resuming a match needs none."""
        typed = self.query_one("#name", Input).value
        return self._player if typed == printable(self._player) else clean_new_name(typed)

    def _finish(self, choice: int | str | Deletion) -> None:
        try:
            name = self._typed_name()
            self.app.exit(Picked(name, parse_invite_or_seat(choice) if isinstance(choice, str) else choice))
        except ValueError as error:
            text = str(error)
            self.query_one("#problem", Static).update(plain_text(text[:1].upper() + text[1:]))
