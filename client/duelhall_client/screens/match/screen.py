"""Playing a match: previews a move and sends it, and makes offers."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from duelhall_client.boards import inks
from duelhall_client.boards.board import Proposal
from duelhall_client.boards.scene import Scene
from duelhall_client.library import DuelhallError, Session
from duelhall_client.presentation import wording
from duelhall_client.presentation.clocks import is_short
from duelhall_client.presentation.context import MatchContext
from duelhall_client.screens.bars import MessageBar
from duelhall_client.screens.dialogs import Choice, More, Question
from duelhall_client.screens.match.chat import ChatDialog, chat_text
from duelhall_client.screens.match.invite import InviteDialog, InvitePanel
from duelhall_client.screens.room import RoomScreen
from duelhall_protocol.requests import Offering
from duelhall_protocol.seats import other


class MatchScreen(RoomScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o,O", "more", "More", key_display="o"),
        Binding("ctrl+r", "resign", show=False),
        Binding("ctrl+r", "close_room", "Close the room"),
        Binding("ctrl+d", "draw", show=False),
        Binding("i", "invite", show=False),
    ]

    room: Session

    def __init__(self, session: Session, context: MatchContext) -> None:
        super().__init__(session, context)
        self._is_sending = False
        self._was_short_of_time = False

    async def follow(self) -> None:
        if self.context.invitations and wording.awaits_a_guest(self.room):
            await self.lay(InvitePanel(self.context))
        elif self.context.has_new_invite and not self.room.state["outcome"]:
            self.action_invite()
        await super().follow()

    async def show(self) -> None:
        if not wording.awaits_a_guest(self.room):
            await self.query(InvitePanel).remove()
        await super().show()

    def current_scene(self) -> Scene[Any, Any]:
        return Scene.of(self.room.seated, self.room.state, self.room.history, self.room.prompt)

    def tick(self) -> None:
        super().tick()
        clock, left = self.room.state["clock"], self.room.seconds_left(self.room.seat)
        is_short_now = bool(clock and left and self.room.prompt and is_short(clock, left))
        if is_short_now and not self._was_short_of_time:
            self.app.bell()
        self._was_short_of_time = is_short_now

    @property
    def _proposal(self) -> Proposal | None:
        proposal, prompt = self.board.proposal() if self.board else None, self.room.prompt
        is_open = prompt and self.scene and self.scene.prompt == prompt and not self._is_sending
        return proposal if proposal and prompt and is_open and proposal.action in prompt["actions"] else None

    def show_bars(self) -> None:
        super().show_bars()
        bar, trouble = self.query_one(MessageBar), self.room.trouble
        if proposal := self._proposal:
            bar.show(proposal.preview, is_preview=True)
        elif self._is_sending and trouble:
            notice = f"{wording.trouble_notice(trouble)}\nYour move will be sent when it is back."
            bar.show(notice, is_warning=True)
        elif self._is_sending:
            bar.show("Sending…")
        elif wording.awaits_a_guest(self.room) and not trouble:
            bar.show("")

    def turn(self, scene: Scene[Any, Any]) -> Text:
        if scene.outcome:
            return super().turn(scene)
        if scene.prompt:
            words = "Time is short" if self._was_short_of_time else "Your move"
            return Text.assemble((f" ▶ {words} ", inks.FOCUS + inks.MARKED))
        if wording.awaits_a_guest(self.room):
            return Text("Waiting for a friend")
        return Text(f"Waiting for {scene.label(scene.far)}" if scene.far in scene.waiting_for else "")

    def postscript(self) -> str:
        offers, opponent = self.room.state["offers"]["rematch"], wording.opponent_of(self.room)
        if self.room.seat in offers:
            is_away = self.room.presence and not self.room.presence["connected"][other(self.room.seat)]
            asking = f"You offer a rematch. Waiting for {opponent}{', who has left' if is_away else ''}."
        else:
            asking = f"{opponent} offers a rematch. Press r to accept." if offers else ""
        return "\n".join(filter(None, [wording.running_score(self.room.state), asking]))

    def closing_actions(self) -> list[tuple[str, Any]]:
        return [("rematch", self.action_rematch), *super().closing_actions()]

    def action_send(self) -> None:
        async def send(action: str) -> None:
            await self._request(self.room.act(action), "Not played.")
            self._is_sending = False
            self.show_bars()

        if proposal := self._proposal:
            self.app.clear_notifications()
            self._is_sending = True
            self.run_worker(send(proposal.action))
            self.show_bars()
        else:
            super().action_send()

    async def _request(self, request: Awaitable[None], failure: str) -> bool:
        try:
            await request
        except DuelhallError as error:
            self._app.tell(f"{failure} {error}")
            return False
        return True

    def _request_if_sure(self, question: str, request: Callable[[], Awaitable[None]]) -> None:
        def answered(is_sure: bool | None) -> None:
            if is_sure:
                self.run_worker(self._request(request(), "Not done."))

        self.app.push_screen(Question(question), answered)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.room.state
        is_open, has_opponent = not state["outcome"], all(state["players"])
        allowed = {
            "resign": is_open and has_opponent,
            "draw": is_open and has_opponent,
            "rematch": has_opponent and not is_open,
            "close_room": is_open and not has_opponent,
            "invite": bool(self.context.invitations) and not wording.awaits_a_guest(self.room),
            **dict.fromkeys(("history", "chat", "more"), has_opponent),
        }
        return allowed.get(action, True)

    def choices(self) -> list[Choice]:
        is_offered = other(self.room.seat) in self.room.state["offers"]["draw"]
        return [
            Choice("draw", "Accept the draw" if is_offered else "Offer a draw", "Ctrl+D"),
            Choice("resign", "Resign", "Ctrl+R"),
            Choice("rematch", "Offer or accept a rematch", ""),
            Choice("mute", "Show the chat" if self.is_muted else "Mute the chat", "Ctrl+T"),
            Choice("invite", "Show the invite", "i"),
        ]

    def action_more(self) -> None:
        async def chosen(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.app.push_screen(
            More([each for each in self.choices() if self.check_action(each.action, ())]), chosen
        )

    def action_resign(self) -> None:
        self._request_if_sure(wording.resign_question(self.room), self.room.resign)

    action_close_room = action_resign

    async def action_draw(self) -> None:
        self._request_if_sure(self.draw_question(), lambda: self.offer("draw"))

    def action_rematch(self) -> None:
        self.run_worker(self._request(self.offer("rematch"), "Not offered."))

    def draw_question(self) -> str:
        return wording.draw_question(self.room)

    async def offer(self, what: Offering) -> None:
        await self.room.offer(what)

    def action_chat(self) -> None:
        lines = chat_text(self.room, is_muted=self.is_muted)
        self.open_chat(
            ChatDialog(
                lines,
                mute=self.action_mute,
                send=lambda typed: self._request(self.room.say(typed), "Not sent."),
            )
        )

    def action_invite(self) -> None:
        self.app.push_screen(InviteDialog(self.context))
