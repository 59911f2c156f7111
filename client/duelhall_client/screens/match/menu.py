"""The More menu, which lists the actions that the footer has no room for."""

from collections.abc import Callable

from textual.widget import Widget

from duelhall_client.presentation.modes import MatchMode, Solo
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import Choice, More
from duelhall_client.screens.match.chat import ChatPanel


class MoreMenu:
    def __init__(
        self, screen: Widget, mode: MatchMode, chat: ChatPanel, *, actions: Callable[[], Actions]
    ) -> None:
        self._screen = screen
        self._mode = mode
        self._chat = chat
        self._all_actions = actions

    def actions(self) -> Actions:
        return {"more": self._open} if all(self._mode.room.state["players"]) else {}

    async def _open(self) -> None:
        room, available = self._mode.room, self._all_actions()
        is_offered = any(seat != room.seated["seat"] for seat in room.state["offers"]["draw"])
        undo = "Undo your last move" if isinstance(self._mode, Solo) else "Ask for a takeback"
        choices = [
            Choice("agree", "Agree to the takeback", "y"),
            Choice("decline", "Decline the takeback", "n"),
            Choice("draw", "Accept the draw" if is_offered else "Offer a draw", "Ctrl+D"),
            *([] if "agree" in available else [Choice("undo", undo, "u")]),
            Choice("hint", "Hint (marks it as practice)", "a"),
            Choice("resign", "Resign", "Ctrl+R"),
            Choice("abort", "Abort, with no winner", "Ctrl+X"),
            Choice("claim", "Claim the win on time", "Ctrl+L"),
            Choice("rematch", "Play the same again", ""),
            Choice("propose", "Play another game", ""),
            Choice("replay", "Replay the match", ""),
            Choice("review", "Review the match", "a"),
            Choice("mute", "Show the chat" if self._chat.is_muted else "Mute the chat", "Ctrl+T"),
            Choice("invite", "Show the invite", "i"),
            Choice("move_seat", "Carry on somewhere else", ""),
            Choice("symbols", "Key to the symbols", "k"),
            Choice("cards", "All the cards", "/"),
            Choice("tips_off", "Turn tips off", ""),
            Choice("tips_on", "Turn tips on", ""),
        ]
        self._screen.app.push_screen(More([each for each in choices if each.action in available]), self._run)

    async def _run(self, name: str | None) -> None:
        # The action is looked up again, since the match may have moved on while the menu was open.
        if name and (action := self._all_actions().get(name)):
            await action()
