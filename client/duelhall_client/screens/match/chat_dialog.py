"""The dialog in which the chat is read and written. It covers the lower part of the board."""

import re
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from duelhall_client.boards import inks
from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation.conversation import Conversation
from duelhall_client.screens.actions import Action
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.bars import KeyBar
from duelhall_client.screens.widgets.log import Log
from duelhall_protocol.text import MAX_CHAT_LENGTH, printable

READ_ONLY = "A spectator can only read the chat."
_COUNTED_FROM = MAX_CHAT_LENGTH - 50


def chat_text(conversation: Conversation) -> Text:
    """What was said, and under it the player's own lines that have not arrived."""
    lines = [
        Text.assemble((f"{line.name}: ", inks.FAINT if line.is_own else inks.FOCUS), line.text)
        for line in conversation.lines
    ]
    if conversation.is_muted:
        lines = [Text("The chat is muted.", inks.FAINT)]
    for line in conversation.outbox.lines:
        if line.failure:
            lines.append(Text.assemble(("✗ Not sent: ", inks.BAD), printable(line.text)))
            lines.append(Text(f"  {printable(line.failure)}", inks.BAD))
        else:
            lines.append(Text(f"Sending: {printable(line.text)}", inks.FAINT))
    return Text("\n").join(lines) if lines else Text("Nobody has said anything yet.", inks.FAINT)


def as_one_line(pasted: str) -> str:
    return printable(re.sub(r"[^\S ]+", " ", pasted.strip("\r\n")))


class DraftInput(Input):
    """Keeps its text and its cursor in the conversation, so that closing the dialog loses neither."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._first_cursor = conversation.cursor
        super().__init__(
            conversation.draft, placeholder="Type a line and press Enter", select_on_focus=False, compact=True
        )

    def on_mount(self) -> None:
        self.cursor_position = self._first_cursor

    def watch_value(self, value: str) -> None:
        self._conversation.draft = value

    def watch_selection(self) -> None:
        self._conversation.cursor = self.cursor_position

    def on_paste(self, event: events.Paste) -> None:
        # Textual's own handler keeps only the first line.
        event.prevent_default().stop()
        self.replace(as_one_line(event.text), *self.selection)


class ChatDialog(Dialog[None]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("ctrl+t", "mute", "Mute or unmute"),
        Binding("up,pageup", "scroll(-3)", "Scroll", key_display="↑↓"),
        Binding("down,pagedown", "scroll(3)", show=False),
        Binding("tab", "edit", "Edit the line that was not sent"),
    ]

    def __init__(self, conversation: Conversation, *, mute: Action, can_write: bool) -> None:
        super().__init__()
        self._conversation = conversation
        self._mute = mute
        self._input = DraftInput(conversation) if can_write else None
        self._lines = Log()
        self._box = Vertical(id="chat-box")
        self._box.border_title = "Chat" if can_write else "Chat, which spectators can only read"

    @property
    def shows_latest(self) -> bool:
        return self._lines.is_at_end

    def compose(self) -> ComposeResult:
        with self._box:
            yield self._lines
            if self._input is not None:
                yield self._input
        yield KeyBar(compact=True)

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._lines.show(chat_text(self._conversation))
        self._draw_note()
        self.refresh_bindings()

    def _draw_note(self) -> None:
        conversation, length = self._conversation, len(self._typed)
        notes = [f"↓ {conversation.unread} new"] if conversation.unread else []
        if length > MAX_CHAT_LENGTH:
            notes.append(f"Too long to send: {length} of {MAX_CHAT_LENGTH} characters")
        elif length >= _COUNTED_FROM:
            notes.append(f"{length} of {MAX_CHAT_LENGTH} characters")
        elif conversation.outbox.failed and not length:
            notes.append("Enter sends it again")
        if (note := " · ".join(notes)) != (self._box.border_subtitle or ""):
            self._box.border_subtitle = note
        self._box.set_class(length > MAX_CHAT_LENGTH, "too-long")

    @property
    def _typed(self) -> str:
        return " ".join(self._conversation.draft.split())

    def on_input_changed(self) -> None:
        self._draw_note()

    def on_log_reached_end(self) -> None:
        self._conversation.unread = 0
        self._draw_note()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if (excess := len(self._typed) - MAX_CHAT_LENGTH) > 0:
            self.post_message(Unavailable(f"Not sent. Shorten the line by {excess}."))
            return
        if self._typed:
            self._conversation.outbox.send(self._typed)
        else:
            self._conversation.outbox.send_failed_again()
        event.input.clear()
        self._conversation.unread = 0
        self._lines.go_to_end()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self._input is None and event.is_printable:
            self.post_message(Unavailable(READ_ONLY))

    def on_paste(self) -> None:
        if self._input is None:
            self.post_message(Unavailable(READ_ONLY))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or bool(self._conversation.outbox.failed)

    def action_edit(self) -> None:
        if self._input is not None:
            line = self._conversation.outbox.failed[0]
            self._conversation.outbox.lines.remove(line)
            self._input.value = f"{line.text} {self._input.value}" if self._input.value else line.text
            self._input.action_end()
            self.redraw()

    async def action_mute(self) -> None:
        await self._mute()

    def action_scroll(self, lines: int) -> None:
        self._lines.scroll_relative(y=lines, animate=False, immediate=True)
