"""The screen of a live match, for a player or a spectator. It lays out its parts and routes keys to them."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from duelhall_client.boards.board import Unavailable
from duelhall_client.presentation import deadlines, last_position, wording
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.conversation import Conversation
from duelhall_client.presentation.hot_seat import HotSeat
from duelhall_client.presentation.modes import MatchMode, Online, Solo, Watching
from duelhall_client.presentation.outbox import OutgoingLine
from duelhall_client.presentation.pacing import Pacer
from duelhall_client.presentation.protection import halt_notice
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.dialogs import Explanation, History, Question, Rules
from duelhall_client.screens.match import reasons, status
from duelhall_client.screens.match.alerts import Alerts
from duelhall_client.screens.match.chat import ChatPanel
from duelhall_client.screens.match.chat_dialog import READ_ONLY, ChatDialog
from duelhall_client.screens.match.ending import Ending
from duelhall_client.screens.match.fallback import FallbackControls
from duelhall_client.screens.match.hints import HintControls
from duelhall_client.screens.match.invite import InviteControls
from duelhall_client.screens.match.menu import MoreMenu
from duelhall_client.screens.match.moves import MoveSender
from duelhall_client.screens.match.offers import OfferControls
from duelhall_client.screens.match.pause import PauseControls
from duelhall_client.screens.match.rematch import RematchControls
from duelhall_client.screens.match.replay import ReplayControls
from duelhall_client.screens.match.takebacks import TakebackControls
from duelhall_client.screens.match.tips import TipControls
from duelhall_client.screens.match.typed_ahead import TypedAhead
from duelhall_client.screens.match.updates import follow_hot_seat, follow_room
from duelhall_client.screens.table.reference import CardReference, SymbolKey
from duelhall_client.screens.table.screen import TableScreen
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.bars import KeyBar, MessageBar, StatusBar
from duelhall_client.screens.widgets.text import toast

_TICK_SECONDS = 0.1
_ROOMY_FOOTER = 100


class MatchScreen(TableScreen[None]):
    """It stays for a rematch, with the conversation. Its other parts are made anew for each match."""

    # A `part` key works, and shows in the footer, only while some part has an action of that name.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "part('chat')", "Chat"),
        Binding("ctrl+t", "part('mute')", show=False),
        Binding("o", "part('more')", "More"),
        Binding("ctrl+r", "part('resign')", show=False),
        Binding("ctrl+r", "part('close_room')", "Close the room"),
        Binding("ctrl+x", "part('abort')", show=False),
        Binding("ctrl+d", "part('draw')", show=False),
        Binding("ctrl+l", "part('claim')", show=False),
        Binding("u", "part('undo')", show=False),
        Binding("a", "part('hint')", show=False),
        Binding("a", "part('review')", "Review"),
        Binding("y", "part('agree')", show=False),
        Binding("n", "part('decline')", show=False),
        Binding("i", "part('invite')", show=False),
        Binding("ctrl+p", "part('pause')", show=False),
    ]

    def __init__(
        self, mode: MatchMode, context: MatchContext, *, on_rematch: Callable[[], None] | None = None
    ) -> None:
        """`on_rematch` leads to a call of `show_next`. Without it, a rematch closes the application."""
        super().__init__()
        self.conversation = Conversation(self._show_settled)
        self._on_rematch = on_rematch or (lambda: self.app.exit())
        self._typed_ahead = TypedAhead()
        self._make_parts(mode, context)

    def _make_parts(self, mode: MatchMode, context: MatchContext) -> None:
        self.mode = mode
        self._is_host = context.is_host
        self._journal_elsewhere = context.journal_elsewhere
        self._pacer = Pacer(mode.room)
        self._is_full = all(mode.room.state["players"])
        self._chat = ChatPanel(mode, self.conversation, on_change=self._draw_status)
        self.table = Table(mode.room.seated, self._chat)
        self._invite = InviteControls(self.table, mode.room, context)
        self._ending = Ending(self.table, mode, context.audit, self._typed_ahead, actions=self._actions)
        self._alerts = Alerts(self, mode.room, self._chat, self._ending, context, on_rematch=self._on_rematch)
        self._tips = TipControls(self.table, context.tips, on_change=self.draw_bars)
        self._action_sources = [
            self._chat.actions,
            self._invite.actions,
            self._tips.actions,
            ReplayControls(self, mode.room, context.load_replay).actions,
            lambda: {"symbols": self.action_symbols, "cards": self.action_cards},
            MoreMenu(self, mode, self._chat, actions=self._actions).actions,
        ]
        self._moves: MoveSender | None = None
        self._pause: PauseControls | None = None
        self._fallback: FallbackControls | None = None
        self._rematch: RematchControls | None = None
        self._hint: HintControls | None = None
        if isinstance(mode, Solo):
            self._hint = HintControls(self.table, mode, on_change=self.draw_bars)
            self._action_sources.append(self._hint.actions)
        if isinstance(mode, Online):
            self._fallback = FallbackControls(self, mode.room, is_agreed=context.follows_a_fallback)
        if isinstance(mode, Solo | HotSeat):
            self._pause = PauseControls(self, mode, on_resume=self._redraw, undo=self._undo)
            self._action_sources.append(self._pause.actions)
        if not isinstance(mode, Watching):
            self._moves = MoveSender(self.table, mode, on_change=self.draw_bars)
            self._rematch = RematchControls(self, mode, self._typed_ahead)
            self._action_sources += [OfferControls(self, mode, self._pause).actions, self._rematch.actions]
        self._takebacks = TakebackControls(
            self.table, mode, self._pause, self._typed_ahead, first_leave=self._alerts.first_leave_chat
        )
        self._action_sources.append(self._takebacks.actions)

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield self.table
        yield MessageBar()
        yield KeyBar(compact=True)

    def on_mount(self) -> None:
        self._clock_timer = self.set_interval(_TICK_SECONDS, self._draw_status, pause=True)
        self._start()

    def show_next(self, mode: MatchMode, context: MatchContext) -> None:
        """Go on to another match. Whoever is writing in the chat, or reading, is left to it."""
        self.call_later(self._replace_match, mode, context)

    async def _replace_match(self, mode: MatchMode, context: MatchContext) -> None:
        self._follower.cancel()
        self._ending.cancel()
        new, old = mode.room.seated, self.mode.room.seated
        is_same_game = all(new[part] == old[part] for part in ("game", "guide", "catalogue"))
        kept = (MatchScreen, ChatDialog, History, *(Rules, SymbolKey, CardReference) * is_same_game)
        with self.app.batch_update():
            while not isinstance(self.app.screen, kept):
                self.app.pop_screen()
            earlier = self.table
            self._make_parts(mode, context)
            await self.mount(self.table, after=earlier)
            await earlier.remove()
        self._start()

    def _start(self) -> None:
        self._alerts.greet()
        # A clock of days changes slowly enough for the server's own updates.
        if self.mode.room.state["clock"] and not deadlines.has_deadlines(self.mode.room.state):
            self._clock_timer.resume()
        else:
            self._clock_timer.pause()
        self._follower = self.run_worker(self._follow())

    async def _follow(self) -> None:
        await self._invite.start()
        if self._pause:
            await self._pause.start()
        if isinstance(self.mode, HotSeat):
            assert self._pause
            await follow_hot_seat(self.mode, self._pause, self._alerts, redraw=self._redraw)
        else:
            await follow_room(
                self.mode.room,
                self._pacer,
                self._alerts,
                self._chat,
                redraw=self._redraw,
                draw_status=self._draw_status,
            )

    async def _redraw(self) -> None:
        await self._invite.remove_if_taken()
        before, scene = self.table.scene, self.mode.scene()
        if scene.prompt and (not before or (before.viewer, before.prompt) != (scene.viewer, scene.prompt)):
            self._typed_ahead.turn_began()
        if not (before and self._pacer.is_holding):
            await self.table.show(scene)
            self._tips.update()
        self._takebacks.update()
        if self._rematch:
            self._rematch.update()
        self.draw_bars()
        self.refresh_bindings()
        self._ending.update()
        self._withdraw_question_on_joining()
        if self._fallback:
            self._fallback.update()

    def _withdraw_question_on_joining(self) -> None:
        """A yes to closing an empty room would resign the match that has just begun."""
        was_full, self._is_full = self._is_full, all(self.mode.room.state["players"])
        if self._is_full and not was_full and isinstance(self.app.screen, Question):
            self.app.pop_screen()
            toast(self.app, wording.ROOM_STAYS_OPEN)

    def _show_settled(self, line: OutgoingLine) -> None:
        # The session outlives the screen, so a last line can be stored after the player has left.
        if self.is_attached:
            self._chat.show_settled(line)

    def draw_bars(self) -> None:
        if self.table.scene:
            self._draw_status()
            message = status.message(
                self.mode,
                self.table,
                self._moves,
                self._pacer,
                halt=self._halt_notice,
                tip=self._tips.text,
                takeback=self._takebacks.text,
            )
            self.query_one(MessageBar).show(message)

    @property
    def _halt_notice(self) -> str:
        return halt_notice(self.mode.room, if_elsewhere=self._journal_elsewhere)

    def _draw_status(self) -> None:
        unread = self.conversation.unread
        self._ending.show_unread(unread)
        if scene := self.table.scene:
            self._alerts.ring_once_for_time(status.is_short_of_time(self.mode))
            self.query_one(StatusBar).show(
                status.titles(self.mode, scene),
                status.turn(self.mode, scene, is_stalled=self._pacer.is_stalled),
                status.side_note(
                    self.mode,
                    scene,
                    unread=unread,
                    can_reinvite=self._is_host,
                    has_tip=bool(self._tips.text),
                    hint=self._hint.note if self._hint else "",
                ),
                status.marks(self.mode),
            )

    def on_resize(self) -> None:
        self.call_after_refresh(self._chat.mark_read_if_shown)
        self.refresh_bindings()

    def on_screen_resume(self) -> None:
        self._ending.open_if_due()
        self._chat.mark_read_if_shown()
        if self._fallback:
            self._fallback.update()

    def on_unavailable(self, message: Unavailable) -> None:
        message.stop()
        self.draw_bars()
        self.query_one(MessageBar).explain(last_position.why_not(self.mode.room) or message.reason)

    def on_key(self, event: events.Key) -> None:
        if not self._typed_ahead.pressed(event):
            event.stop()

    def on_click(self) -> None:
        self._typed_ahead.clicked()

    async def on_paste(self, event: events.Paste) -> None:
        """Pasted text is never taken as keys. It waits in the chat until the player sends it."""
        reason = READ_ONLY if isinstance(self.mode, Watching) else self.why_not("part", ("chat",))
        if reason:
            self.post_message(Unavailable(reason))
        elif self.is_active:
            self._chat.add_to_draft(event.text)
            await self.action_part("chat")

    def _actions(self) -> Actions:
        return {name: action for source in self._action_sources for name, action in source().items()}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cards" and parameters:
            return self.size.width >= _ROOMY_FOOTER
        if action == "history":
            return isinstance(self.mode, Watching) or all(self.mode.room.state["players"])
        return action != "part" or parameters[0] in self._actions()

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        if action == "cards":
            return None
        if action == "send":
            if self._halt_notice:
                return None
            if self._moves and self._moves.is_sending:
                return reasons.STILL_SENDING
            if self.table.board and (self._pacer.is_holding or self._pacer.is_stalled):
                return wording.CARD_ON_ITS_WAY
            return None if self.table.board or self.table.result else reasons.NOT_DEALT
        # A key can have several bindings, and is unavailable only if all of them are.
        name = str(parameters[0]) if action == "part" else action
        available = {f"part({each!r})" for each in self._actions()}
        if self.check_action(action, parameters) or available & _sharing_a_key(f"part({name!r})"):
            return None
        return reasons.why_not(name, self.mode)

    async def action_part(self, name: str) -> None:
        await self._actions()[name]()

    async def _undo(self) -> None:
        if undo := self._actions().get("undo"):
            await undo()

    def action_send(self) -> None:
        if self._moves and self._moves.proposal:
            self._moves.send(self._moves.proposal)
            self._typed_ahead.move_sent()
        elif self.table.result:
            self._ending.open_scoresheet()
        elif self._halt_notice:
            self.app.push_screen(Explanation(self._halt_notice))
        else:
            self.table.advance()

    async def action_help(self) -> None:
        if self._pause:
            await self._pause.pause()
        await super().action_help()


def _sharing_a_key(action: str) -> set[str]:
    """The actions that are bound to the same key as this one."""
    bindings = list(Binding.make_bindings(MatchScreen.BINDINGS))
    keys = {each.key for each in bindings if each.action == action}
    return {each.action for each in bindings if each.key in keys}
