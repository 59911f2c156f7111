"""The chat, over the lower part of the board."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static

from duelhall_client.boards import inks
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_protocol.text import MAX_CHAT_LENGTH, printable


def chat_text(room: RoomClient, *, is_muted: bool) -> Text:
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
        self, lines: Text, *, mute: Callable[[], None], send: Callable[[str], Awaitable[bool]] | None = None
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

    def action_mute(self) -> None:
        self._mute()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)
