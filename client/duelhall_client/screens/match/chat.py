"""The chat: a panel in the sidebar, and a dialog over the lower part of the board."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import fit
from duelhall_client.library import Session
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_client.presentation.modes import MatchMode, Online, Watching
from duelhall_client.presentation.notices import ChatReceived
from duelhall_client.screens.actions import Action, Actions
from duelhall_client.screens.match.requests import try_request
from duelhall_client.screens.text import toast
from duelhall_protocol.text import MAX_CHAT_LENGTH, printable

_TOAST_CELLS = 72


def _chat_text(room: RoomClient, *, is_muted: bool) -> Text:
    if is_muted or not room.chat:
        return Text("The chat is muted." if is_muted else "Nobody has said anything yet.", inks.FAINT)
    names, own = wording.names_of(room.state), room.seated["seat"]
    return Text("\n").join(
        Text.assemble(
            (f"{names[line['seat']]}: ", inks.FAINT if line["seat"] == own else inks.FOCUS),
            printable(line["text"]),
        )
        for line in room.chat
    )


class ChatDialog(ModalScreen[None]):
    """`send` returns whether the line was posted. Without it, the chat can only be read."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("ctrl+t", "mute", "Mute or unmute"),
        Binding("up,pageup", "scroll(-3)", "Scroll", key_display="↑↓"),
        Binding("down,pagedown", "scroll(3)", show=False),
    ]

    def __init__(
        self, lines: Text, *, mute: Action, send: Callable[[str], Awaitable[bool]] | None = None
    ) -> None:
        super().__init__()
        self._lines = lines
        self._mute = mute
        self._send = send

    def compose(self) -> ComposeResult:
        with Vertical(id="chat-box") as box:
            box.border_title = "Chat" if self._send else "Chat, which spectators can only read"
            with VerticalScroll(can_focus=False):
                yield Static(self._lines)
            if self._send:
                yield Input(
                    placeholder="Type a line and press Enter", max_length=MAX_CHAT_LENGTH, compact=True
                )
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.show(self._lines)

    def show(self, lines: Text) -> None:
        self._lines = lines
        for page in self.query(VerticalScroll):
            page.query_one(Static).update(lines)
            page.scroll_end(animate=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def send(typed: str) -> None:
            if self._send and not await self._send(typed):
                event.input.value = event.input.value or typed

        if event.value.strip():
            event.input.clear()
            self.run_worker(send(event.value))

    async def action_mute(self) -> None:
        await self._mute()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


class ChatPanel(VerticalScroll, can_focus=False):
    """Shows the chat in the sidebar, counts unread lines, and opens the dialog."""

    BORDER_TITLE = "Chat"

    def __init__(self, mode: MatchMode, *, on_change: Callable[[], None]) -> None:
        super().__init__(Static(), id="chat")
        self.is_muted = False
        self.unread = 0
        self._mode = mode
        self._on_change = on_change

    def actions(self) -> Actions:
        if not isinstance(self._mode, Online | Watching):
            return {}
        if isinstance(self._mode, Online) and not all(self._mode.room.state["players"]):
            return {"mute": self._toggle_mute}
        return {"mute": self._toggle_mute, "chat": self._open_dialog}

    def receive(self, line: ChatReceived) -> None:
        self._show_lines()
        is_sidebar_visible = self.screen.is_current and self.screen.has_class("-wide")
        if self.is_muted or line.is_own or is_sidebar_visible or isinstance(self.app.screen, ChatDialog):
            return
        self.unread += 1
        self._on_change()
        if not line.is_backlog:
            # One toast of one line, so that no amount of talk can hide the board from a player on the clock.
            self.app.clear_notifications()
            toast(self.app, fit(line.text, _TOAST_CELLS))

    def _show_lines(self) -> None:
        text = _chat_text(self._mode.room, is_muted=self.is_muted)
        self.query_one(Static).update(text)
        self.display = bool(self._mode.room.chat)
        self.scroll_end(animate=False)
        if isinstance(self.app.screen, ChatDialog):
            self.app.screen.show(text)

    async def _open_dialog(self) -> None:
        lines = _chat_text(self._mode.room, is_muted=self.is_muted)
        send = partial(self._say, self._mode.room) if isinstance(self._mode, Online) else None
        self.unread = 0
        self.app.clear_notifications()
        self.app.push_screen(ChatDialog(lines, mute=self._toggle_mute, send=send))
        self._on_change()

    async def _say(self, session: Session, text: str) -> bool:
        return await try_request(self.app, session.say(text), "Not sent.")

    async def _toggle_mute(self) -> None:
        self.is_muted, self.unread = not self.is_muted, 0
        self.app.clear_notifications()
        toast(
            self.app, "The chat is muted. Ctrl+T shows it again." if self.is_muted else "The chat is shown."
        )
        self._show_lines()
        self._on_change()
