"""The Textual application that every screen runs in."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.driver import Driver
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme

from duelhall_client.presentation.departures import note_interrupt
from duelhall_client.presentation.lookalikes import LOCALE_NOTICE, is_unicode
from duelhall_client.screens.app.basic_colours import BasicColours
from duelhall_client.screens.app.keys import binding_key
from duelhall_client.screens.widgets.text import toast

ResultT = TypeVar("ResultT")

_THEME = Theme(
    name="duelhall",
    primary="#8fa6ff",
    accent="#ffd75f",
    warning="#ffaf5f",
    error="#ff8787",
    success="#7fd88f",
    foreground="#e2e4ea",
    background="#14161c",
    surface="#1d2029",
    panel="#282c38",
)


class DuelhallApp(App[ResultT]):
    # Textual would look for a bare name beside each subclass.
    CSS_PATH = Path(__file__).with_name("duelhall.tcss")
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Duelhall"
    # Without priority, an open dialog would keep the key from the application.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, first_screen: Callable[[], Screen[Any]]) -> None:
        # Textual's own answer to NO_COLOR is shades of grey. With the terminal's palette it sends no colour.
        colourless = bool(os.environ.get("NO_COLOR"))
        if not colourless:
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color=colourless)
        if colourless:
            os.environ["NO_COLOR"] = "1"
        self.register_theme(_THEME)
        self.theme = "ansi-dark" if colourless else _THEME.name
        self.failure: BaseException | None = None
        self._first_screen = first_screen
        has_few_colours = self.console.color_system in ("standard", "windows") and not colourless
        self._colour_filters = [BasicColours()] if has_few_colours else []

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from duelhall_client.screens.app.driver import TerminalDriver

        return TerminalDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._colour_filters]

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def on_mount(self) -> None:
        if sys.__stdout__ and not is_unicode(sys.__stdout__):
            toast(self, LOCALE_NOTICE)

    async def on_event(self, event: events.Event) -> None:
        # Bindings go by the key's name. A text field goes by its character, which stays as it was typed.
        if isinstance(event, events.Key):
            event.key = binding_key(event.key)
        if not self._is_on_a_removed_widget(event):
            await super().on_event(event)

    def _is_on_a_removed_widget(self, event: events.Event) -> bool:
        """Such a widget stays in the layout until the next frame, and Textual fails to select its text."""
        if isinstance(event, events.MouseDown | events.MouseMove) and not event.is_forwarded:
            with suppress(NoWidget):
                return not self.get_widget_at(event.x, event.y)[0].is_attached
        return False

    def pop_screen(self) -> AwaitComplete:
        # Textual cancels a screen's workers only after its widgets have gone, and one may wake in between.
        for node in self.screen.walk_children(with_self=True):
            self.workers.cancel_node(node)
        return super().pop_screen()

    def clear_notifications(self) -> None:
        self._remove_toasts()
        # Textual queues a new toast, and one that is still in the queue would outlast the first call.
        self.call_later(self._remove_toasts)

    def _remove_toasts(self) -> None:
        super().clear_notifications()
        # Textual overlooks a toast that is still being mounted. Its holder is there from the start.
        for screen in self.screen_stack:
            screen.query("ToastHolder").remove()

    def action_interrupt(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        else:
            note_interrupt()
            self.exit()

    def _handle_exception(self, error: Exception) -> None:
        # Textual has no public hook for this, and would print every local variable, the token among them.
        cause = getattr(error, "error", error)
        # News from the server can arrive while the widgets that would show it are being taken down.
        if self.is_running or not isinstance(cause, NoScreen | NoMatches):
            self.failure = self.failure or cause
        self.exit()

    async def show(self) -> ResultT | None:
        """Run until the player leaves. A failure is raised once the terminal is back to normal."""
        result = await self.run_async()
        if self.failure:
            raise self.failure
        return result
