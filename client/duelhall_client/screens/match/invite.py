"""The waiting room, with the line to send to a friend."""

import asyncio
from typing import ClassVar

import pyperclip
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from duelhall_client.presentation.context import MatchContext
from duelhall_client.screens.dialogs import plain_text


class InvitePanel(Vertical, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,C", "copy", "Copy the line", key_display="c"),
        Binding("a,A", "next_address", "Other address", key_display="a"),
    ]

    def __init__(self, context: MatchContext) -> None:
        super().__init__()
        self._briefing = context
        self._chosen = 0

    def compose(self) -> ComposeResult:
        is_new = self._briefing.has_new_invite
        yield Static(f"Send this {'new ' * is_new}line to your friend", id="heading")
        yield Static(id="line")
        yield Static(id="installing")
        yield Static(id="reach")
        yield Static(id="copied")
        yield Static(plain_text("\n\n".join(self._briefing.invite_notes)), id="notes")

    def on_mount(self) -> None:
        self._show()
        self.focus()

    def _show(self) -> None:
        invitations = self._briefing.invitations
        invitation = invitations[self._chosen]
        more = (
            f"\nAddress {self._chosen + 1} of {len(invitations)}: press a for the next."
            if invitations[1:]
            else ""
        )
        self.query_one("#line", Static).update(plain_text(invitation.line))
        self.query_one("#installing", Static).update(plain_text(invitation.installing))
        self.set_class(bool(invitation.installing), "installing")
        self.query_one("#reach", Static).update(plain_text(f"It works {invitation.reach}.{more}"))
        self.query_one("#copied", Static).update("Press c to copy it.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_address" or len(self._briefing.invitations) > 1

    def action_next_address(self) -> None:
        self._chosen = (self._chosen + 1) % len(self._briefing.invitations)
        self._show()

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "line":
            self.action_copy()

    def action_copy(self) -> None:
        self.run_worker(self._copy(self._briefing.invitations[self._chosen].message), exclusive=True)

    async def _copy(self, line: str) -> None:
        # The terminal's clipboard works over ssh, and the system's in terminals that have none.
        self.app.copy_to_clipboard(line)
        try:
            await asyncio.to_thread(pyperclip.copy, line)
            result = "✓ Copied."
        except (pyperclip.PyperclipException, OSError):
            result = "✓ Copied, if your terminal allows it. If not, hold Shift and select it."
        self.query_one("#copied", Static).update(result)


class InviteDialog(ModalScreen[None]):
    """The invite again: for a spectator, or a guest who cannot get back in since the address has changed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,i", "dismiss", "Close")]

    def __init__(self, context: MatchContext) -> None:
        super().__init__()
        self._briefing = context

    def compose(self) -> ComposeResult:
        yield InvitePanel(self._briefing)
        yield Footer()
