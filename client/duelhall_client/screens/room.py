"""A live room: follows it, and shows its clocks, company and chat. On its own, it is a spectator's screen."""

from typing import Any, ClassVar, cast

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import Scene, fit
from duelhall_client.library.room_client import RoomClient
from duelhall_client.presentation import wording
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.notices import (
    AttentionNeeded,
    ChatReceived,
    MatchEnded,
    MovesLost,
    Notice,
    OfferMade,
    RematchAgreed,
    RematchStarted,
    Seen,
    notices_for,
)
from duelhall_client.screens.app import DuelhallApp
from duelhall_client.screens.bars import MessageBar
from duelhall_client.screens.dialogs import More, Question, Scoresheet
from duelhall_client.screens.match.chat import ChatDialog, chat_text
from duelhall_client.screens.match.presence import company
from duelhall_client.screens.table import TableScreen

NOTICE_SECONDS = 10
_TICK_SECONDS = 0.1
_TOAST_CELLS = 72


class RoomScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m,M", "chat", "Chat", key_display="m"),
        Binding("ctrl+t", "mute", show=False),
    ]

    def __init__(self, room: RoomClient, context: MatchContext) -> None:
        super().__init__(room.seated, context.audit)
        self.room = room
        self.context = context
        self.is_muted = False
        self._unread = 0

    @property
    def _app(self) -> DuelhallApp[Any]:
        return cast(DuelhallApp[Any], self.app)

    def on_mount(self) -> None:
        for notice in self.context.notices:
            self._app.tell(notice, seconds=NOTICE_SECONDS)
        if self.room.state["clock"]:
            self.set_interval(_TICK_SECONDS, self.tick)
        self.run_worker(self.follow())

    async def follow(self) -> None:
        seen = Seen(self.seated["seat"])
        async for update in self.room.updates():
            notices, seen = notices_for(seen, update), seen.after(update)
            if update["type"] not in ("clock", "chat"):
                await self.show()
            for notice in notices:
                self._show_notice(notice)
            self.tick()

    def _take_line(self, line: ChatReceived) -> None:
        self._show_chat()
        is_in_sight = isinstance(self.app.screen, ChatDialog) or (self.is_current and self.has_class("-wide"))
        if not (self.is_muted or is_in_sight or line.is_own):
            self._unread += 1
            if not line.is_backlog:
                # One line at most, so that no amount of talk can hide the board from a player on the clock.
                self.app.clear_notifications()
                self._app.tell(fit(line.text, _TOAST_CELLS))

    def _show_chat(self) -> None:
        text = chat_text(self.room, is_muted=self.is_muted)
        self.query_one("#talk", Static).update(text)
        self.query_one("#chat").display = bool(self.room.chat)
        self.query_one("#chat").scroll_end(animate=False)
        if isinstance(self.app.screen, ChatDialog):
            self.app.screen.show(text)

    async def show(self) -> None:
        await self.show_scene(self.current_scene())
        self.refresh_bindings()
        for screen in self.app.screen_stack:
            if isinstance(screen, Scoresheet):
                screen.show_postscript(self.postscript())

    def current_scene(self) -> Scene[Any, Any]:
        return Scene.of(self.room.seated, self.room.state, self.room.history, None)

    def _show_notice(self, notice: Notice) -> None:
        match notice:
            case AttentionNeeded():
                self.app.bell()
            case OfferMade(text, "draw", can_accept=True):
                self._app.tell(f"{text} Ctrl+D accepts, and a move declines.")
            case RematchStarted(text):
                self._app.tell(text)
            case MovesLost(text):
                self._app.tell(text, seconds=NOTICE_SECONDS)
            case ChatReceived():
                self._take_line(notice)
            case RematchAgreed():
                self.app.exit()
            case MatchEnded() if self.scene:
                self.app.clear_notifications()
                if isinstance(self.app.screen, Question | More):
                    self.app.pop_screen()
                if isinstance(self.app.screen, ChatDialog):
                    # The next letters typed would be the scoresheet's keys, and one of them quits.
                    self._app.tell(f"Match over. {self.words.verdict(self.scene)}")
                else:
                    self.show_scoresheet(self.scene)

    def scoresheet(self, scene: Scene[Any, Any]) -> Scoresheet:
        sheet = super().scoresheet(scene)
        sheet.postscript = self.postscript()
        sheet.actions = {
            name: action for name, action in self.closing_actions() if self.check_action(name, ())
        }
        return sheet

    def closing_actions(self) -> list[tuple[str, Any]]:
        return [("chat", self.action_chat)]

    def postscript(self) -> str:
        """What stands under the scoresheet: the running score, and who has asked for a rematch."""
        names = wording.names_of(self.room.state)
        asking = [f"{names[seat]} offers a rematch." for seat in self.room.state["offers"]["rematch"]]
        return "\n".join(filter(None, [wording.running_score(self.room.state), *asking]))

    def tick(self) -> None:
        if self.scene:
            self.show_status(self.places(self.scene), self.turn(self.scene), self.company(self.scene))

    def places(self, scene: Scene[Any, Any]) -> list[str]:
        """What to put at the left of the status bar: the first that fits."""
        if offers := self.room.state["offers"]["draw"]:
            return [f"½ {scene.does(offers[0], 'offer')} a draw", "½ Draw?"]
        return [f"{self.seated['title']} · {self.seated['room']}", self.seated["title"]]

    def turn(self, scene: Scene[Any, Any]) -> Text:
        if scene.outcome:
            return Text("Match over", inks.STRONG)
        movers = [scene.label(seat) for seat in scene.waiting_for]
        return Text("Both to move" if movers[1:] else f"{movers[0]} to move" if movers else "")

    def company(self, scene: Scene[Any, Any]) -> Text:
        return company(self.room, scene, unread=self._unread, can_reinvite=self.context.is_host)

    def show_bars(self) -> None:
        if self.scene is None:
            return
        self.tick()
        bar = self.query_one(MessageBar)
        if self.room.trouble:
            bar.show(wording.trouble_notice(self.room.trouble), is_warning=True)
        elif self.scene.outcome:
            bar.show(f"{self.words.verdict(self.scene)}\nEnter shows the scoresheet.")
        elif self.board:
            bar.show(self.board.hint())
        else:
            bar.show(wording.deal_notice(self.room))

    def action_chat(self) -> None:
        self.open_chat(ChatDialog(chat_text(self.room, is_muted=self.is_muted), mute=self.action_mute))

    def open_chat(self, dialog: ChatDialog) -> None:
        self._unread = 0
        self.app.clear_notifications()
        self.app.push_screen(dialog)
        self.tick()

    def action_mute(self) -> None:
        self.is_muted, self._unread = not self.is_muted, 0
        self.app.clear_notifications()
        self._app.tell("The chat is muted. Ctrl+T shows it again." if self.is_muted else "The chat is shown.")
        self._show_chat()
        self.tick()
