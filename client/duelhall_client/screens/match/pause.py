"""Matches at one terminal, which can be paused: against a rival, and between two people."""

import asyncio
from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Footer, Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import Scene
from duelhall_client.library import Session
from duelhall_client.presentation import wording
from duelhall_client.presentation.context import MatchContext
from duelhall_client.presentation.hot_seat import HotSeat, public_events
from duelhall_client.screens.dialogs import Scoresheet, history_text, plain_text
from duelhall_client.screens.match.screen import MatchScreen
from duelhall_protocol.requests import Offering

_EVENTS_ON_A_COVER = 4


class Cover(ModalScreen[None]):
    """Hides the whole table. Not Enter, which the last player may have pressed twice."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "dismiss", "Continue"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._story = Static(id="verdict"), Static(id="story")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield self._heading
            yield self._story
            button = Button("Space: continue", compact=True, action="screen.dismiss")
            button.can_focus = False
            yield button
        yield Footer()

    def show(self, heading: str, story: Text) -> None:
        self._heading.update(plain_text(heading))
        self._story.update(story)


class PausableScreen(MatchScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+p", "pause", show=False)]

    _open_cover: Cover | None = None

    async def action_pause(self) -> None:
        if self.room.state["outcome"]:
            return
        self.paused()
        cover = self._open_cover or Cover()
        cover.show(*self.cover_text())
        if self._open_cover is None:
            self._open_cover = cover
            await self.app.push_screen(cover, self._uncovered)

    async def _uncovered(self, _: None) -> None:
        self._open_cover = None
        await self.continued()

    async def action_help(self) -> None:
        await self.action_pause()
        await super().action_help()

    def paused(self) -> None:
        raise NotImplementedError

    async def continued(self) -> None:
        raise NotImplementedError

    def cover_text(self) -> tuple[str, Text]:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("chat", "mute") and super().check_action(action, parameters)

    def company(self, scene: Scene[Any, Any]) -> Text:
        return Text("✗ Cannot save", inks.BAD) if self.room.trouble else Text("^p Pause", inks.FAINT)


class SoloScreen(PausableScreen):
    def __init__(self, session: Session, context: MatchContext, rival_may_move: asyncio.Event) -> None:
        super().__init__(session, context)
        self._rival_may_move = rival_may_move

    async def follow(self) -> None:
        if not self._rival_may_move.is_set():
            await self.action_pause()
        await super().follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "draw" and super().check_action(action, parameters)

    def paused(self) -> None:
        self._rival_may_move.clear()

    async def continued(self) -> None:
        self._rival_may_move.set()

    def cover_text(self) -> tuple[str, Text]:
        return "Paused", plain_text(f"The match is saved, and {wording.opponent_of(self.room)} is waiting.")


class HotSeatScreen(PausableScreen):
    def __init__(self, pair: HotSeat, context: MatchContext, *, is_resumed: bool) -> None:
        super().__init__(pair.active, context)
        self._pair = pair
        self._owes_pause = is_resumed

    async def follow(self) -> None:
        self.watch(self.app, "app_focus", self._focus_changed, init=False)
        async for _ in self._pair.changes():
            has_passed, self.room = self.room is not self._pair.active, self._pair.active
            has_ended = self.room.state["outcome"] and not (self.scene and self.scene.outcome)
            needs_cover = self._owes_pause or self._open_cover or self._pair.must_cover
            self._owes_pause = False
            # The cover goes up before the next player's table is drawn, not after.
            with self.app.batch_update():
                if has_passed or has_ended:
                    await self._close_dialogs()
                if needs_cover:
                    await self.action_pause()
            if self.room.state["rematch"]:
                self.app.exit()
            await self.show()
            if self.scene and has_ended:
                self.show_scoresheet(self.scene)

    async def _close_dialogs(self) -> None:
        """One that was opened while a move was on its way holds the last player's history, or their seat."""
        self._open_cover = None
        while self.app.screen is not self:
            await self.app.pop_screen()

    async def _focus_changed(self, has_focus: bool) -> None:
        if not has_focus and not isinstance(self.app.screen, Scoresheet):
            await self.action_pause()

    def current_scene(self) -> Scene[Any, Any]:
        session = self.room
        scene: Scene[Any, Any] = Scene.of(session.seated, session.state, self._pair.history, session.prompt)
        return replace(scene, is_shared=True)

    async def action_draw(self) -> None:
        # The question calls the other player over.
        if is_secret := self._pair.is_alone:
            await self.action_pause()
        await super().action_draw()
        self.app.screen.set_class(is_secret, "opaque")

    def draw_question(self) -> str:
        return wording.SHARED_DRAW_QUESTION

    async def offer(self, what: Offering) -> None:
        await self._pair.agree(what)

    def paused(self) -> None:
        self._pair.cover()

    async def continued(self) -> None:
        self._pair.uncover()
        await self.show()

    def cover_text(self) -> tuple[str, Text]:
        recent = public_events(self.room.history)[-_EVENTS_ON_A_COVER:]
        return wording.cover_heading(self._pair), history_text(recent)

    def turn(self, scene: Scene[Any, Any]) -> Text:
        if scene.prompt:
            return Text.assemble((f" ▶ {scene.label(scene.near)} to move ", inks.FOCUS + inks.MARKED))
        return super().turn(scene)
