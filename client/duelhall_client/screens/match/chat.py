"""The chat's panel in the sidebar. It also counts unread lines, and opens the chat's dialog."""

from collections.abc import Callable

from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.conversation import Conversation
from duelhall_client.presentation.modes import MatchMode, Online, Watching
from duelhall_client.presentation.notices import ChatReceived
from duelhall_client.presentation.outbox import OutgoingLine
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.match.chat_dialog import ChatDialog, as_one_line, chat_text
from duelhall_client.screens.widgets.log import Log
from duelhall_client.screens.widgets.text import toast
from duelhall_protocol.frames import Chat

_TOAST_CELLS = 72


class ChatPanel(Log):
    """One match's view of the conversation."""

    BORDER_TITLE = "Chat"

    def __init__(self, mode: MatchMode, conversation: Conversation, *, on_change: Callable[[], None]) -> None:
        super().__init__(id="chat")
        self._mode = mode
        self._conversation = conversation
        self._on_change = on_change

    @property
    def is_muted(self) -> bool:
        return self._conversation.is_muted

    @property
    def is_open(self) -> bool:
        return self._dialog is not None

    def on_mount(self) -> None:
        self._conversation.enter(self._mode.room)
        self._redraw()

    def actions(self) -> Actions:
        if not isinstance(self._mode, Online | Watching):
            return {}
        state = self._mode.room.state
        if isinstance(self._mode, Online) and not (all(state["players"]) or state["series"]):
            return {"mute": self._toggle_mute}
        return {"mute": self._toggle_mute, "chat": self._open_dialog}

    def receive(self, frame: Chat, notice: ChatReceived) -> None:
        is_news = self._conversation.add(self._mode.room, frame) and not (self.is_muted or notice.is_own)
        if is_news and not self._shows_latest:
            self._conversation.unread += 1
            if not (notice.is_backlog or self.is_open):
                # One toast of one line, so that no amount of talk can hide the board from a player.
                self.app.clear_notifications()
                toast(self.app, fit(notice.text, _TOAST_CELLS))
        self._redraw()

    def show_settled(self, line: OutgoingLine) -> None:
        if line.failure and not self.is_open:
            toast(self.app, f"Not sent, but kept in the chat (m). {line.failure}")
        self._redraw()

    def add_to_draft(self, pasted: str) -> None:
        conversation, text = self._conversation, as_one_line(pasted)
        before, after = conversation.draft[: conversation.cursor], conversation.draft[conversation.cursor :]
        conversation.draft, conversation.cursor = before + text + after, len(before + text)

    def mark_read_if_shown(self) -> None:
        if self.is_mounted and self._shows_latest:
            self._conversation.unread = 0
        self._on_change()

    def on_log_reached_end(self) -> None:
        self.mark_read_if_shown()

    @property
    def _dialog(self) -> ChatDialog | None:
        return next((each for each in self.app.screen_stack if isinstance(each, ChatDialog)), None)

    @property
    def _shows_latest(self) -> bool:
        if self._dialog is not None:
            return self._dialog.shows_latest
        return (
            self.is_attached and self.screen.is_active and self.screen.has_class("-wide") and self.is_at_end
        )

    def _redraw(self) -> None:
        self.show(chat_text(self._conversation))
        self.display = bool(self._conversation.lines or self._conversation.outbox.lines)
        if self._dialog is not None:
            self._dialog.redraw()
        self._on_change()

    async def _open_dialog(self) -> None:
        conversation, app = self._conversation, self.app

        async def mute() -> None:
            # Through the screen, because a rematch may have replaced this panel.
            await app.screen_stack[0].run_action("part('mute')")

        conversation.unread = 0
        app.clear_notifications()
        app.push_screen(ChatDialog(conversation, mute=mute, can_write=isinstance(self._mode, Online)))
        self._on_change()

    async def _toggle_mute(self) -> None:
        self._conversation.is_muted, self._conversation.unread = not self.is_muted, 0
        self.app.clear_notifications()
        toast(
            self.app, "The chat is muted. Ctrl+T shows it again." if self.is_muted else "The chat is shown."
        )
        self._redraw()
