"""The home screen, which also shows every other menu."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Input, Label, OptionList, Static
from textual.widgets.option_list import Option

from duelhall_client.boards import inks
from duelhall_client.boards.english import capitalized
from duelhall_client.presentation.menu import Deletion, Menu, MenuItem, Picked
from duelhall_client.screens.dialogs import Question
from duelhall_client.screens.widgets.message_input import MessageInput
from duelhall_client.screens.widgets.text import plain_text
from duelhall_protocol.names import clean_new_name
from duelhall_protocol.seat_links import parse_invite_or_seat
from duelhall_protocol.text import printable

_REFRESH_SECONDS = 20
_FEWEST_LINES = 6


def _option(item: MenuItem) -> Option:
    """Urgency has a mark as well as a colour, for a terminal that has none."""
    label = f"{'● ' * item.is_urgent}{printable(item.label)}"
    detail = f"  {printable(item.detail)}"
    return Option(
        Text.assemble((label, inks.STRONG), "\n", (detail, inks.GOOD if item.is_urgent else inks.FAINT))
    )


class _Column(Vertical):
    """Its list takes the lines that the rest leaves it."""

    def on_resize(self) -> None:
        self.call_after_refresh(self.fit)

    def fit(self) -> None:
        menu = self.query_one(OptionList)
        others = self.outer_size.height - menu.outer_size.height
        # One line is the footer's. Each item has two, and so has the border.
        menu.styles.max_height = max(_FEWEST_LINES, (self.app.size.height - 1 - others) // 2 * 2)
        self.call_after_refresh(menu.scroll_to_highlight)
        for notice in self.query(VerticalScroll):
            notice.can_focus = notice.max_scroll_y > 0
            notice.border_subtitle = "Tab, then ↑ ↓ for more" if notice.can_focus else ""
            self.screen.refresh_bindings()


class HomeScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_field", "Next field"),
        Binding("j", "focus_invite", "Join"),
        Binding("d,delete", "delete", "Delete"),
        Binding("escape,q", "leave", "Leave"),
        Binding("escape,q", "back", "Back"),
    ]

    def __init__(self, menu: Menu, *, name: str) -> None:
        super().__init__()
        self._menu = menu
        self._player = name
        self._items: Mapping[int, MenuItem] = dict(enumerate(menu.items))
        self._has_pointed = False

    def compose(self) -> ComposeResult:
        with _Column(id="home"):
            yield Static("♦  D U E L H A L L  ♦", id="banner")
            if self._menu.notice:
                with VerticalScroll(id="notice", can_focus=False):
                    yield Static(plain_text(self._menu.notice))
            else:
                yield Static("Card games for two. Your hand stays yours.", id="motto")
            menu = OptionList(*map(_option, self._menu.items))
            menu.highlighted = self._menu.first
            menu.border_title = self._menu.heading
            menu.border_subtitle = f"↑ ↓ and Enter {self._menu.choosing}".strip()
            yield menu
            if self._menu.can_join:
                with Horizontal(classes="field"):
                    yield Label("Join a friend")
                    yield MessageInput(
                        placeholder="Paste their invite and press Enter", id="invite", compact=True
                    )
            if self._menu.asks_for_name:
                with Horizontal(classes="field"):
                    yield Label("Your name")
                    yield Input(printable(self._player), id="name", compact=True)
            yield Static(plain_text(self._menu.problem), id="problem")
        yield Footer()

    def on_mount(self) -> None:
        if self._menu.refresh:
            self.run_worker(self._keep_fresh(self._menu.refresh))

    def on_resize(self) -> None:
        self.call_after_refresh(self.query_one(_Column).fit)

    async def _keep_fresh(self, refresh: Callable[[], Future[Mapping[int, MenuItem]]]) -> None:
        while True:
            self._replace_items(await asyncio.wrap_future(refresh()))
            # From now on the player has had time to read, so the highlight stays with its item.
            self._has_pointed = True
            await asyncio.sleep(_REFRESH_SECONDS)

    def _replace_items(self, items: Mapping[int, MenuItem]) -> None:
        if list(items.items()) == list(self._items.items()):
            return
        menu, pointed = self.query_one(OptionList), self._highlighted
        stays = (self._has_pointed or menu.highlighted != self._menu.first) and pointed in items
        self._items = items
        menu.set_options(map(_option, items.values()))
        menu.highlighted = list(items).index(pointed) if stays else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete":
            return bool(self._items[self._highlighted].deletion)
        if action == "next_field":
            return self._menu.asks_for_name or any(each.can_focus for each in self.query(VerticalScroll))
        if action == "back":
            return not self._menu.can_join
        return action not in ("focus_invite", "leave") or self._menu.can_join

    @property
    def _highlighted(self) -> int:
        """The item's key, which need not be its place."""
        return list(self._items)[next((menu.highlighted or 0 for menu in self.query(OptionList)), 0)]

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def action_delete(self) -> None:
        to_delete = self._highlighted

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self._finish(Deletion(to_delete))

        self.app.push_screen(Question(self._items[to_delete].deletion), answered)

    def action_next_field(self) -> None:
        self.focus_next()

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
        self._finish(list(self._items)[event.option_index])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if isinstance(event.input, MessageInput):
            self._finish(event.input.message)
        else:
            self.query_one(OptionList).focus()

    def action_back(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        name = self._player
        with suppress(ValueError):
            name = self._typed_name()
        self.app.exit(None if name == self._player else Picked(name, None))

    def _typed_name(self) -> str:
        """Only a changed name is checked, since resuming a match needs none."""
        typed = self.query_one("#name", Input).value if self._menu.asks_for_name else printable(self._player)
        return self._player if typed == printable(self._player) else clean_new_name(typed)

    def _finish(self, choice: int | str | Deletion) -> None:
        try:
            name = self._typed_name()
            self.app.exit(Picked(name, parse_invite_or_seat(choice) if isinstance(choice, str) else choice))
        except ValueError as error:
            self.query_one("#problem", Static).update(plain_text(capitalized(str(error))))
