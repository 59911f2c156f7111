"""Steps through a record on its game's board."""

from dataclasses import replace
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import Scene, fit
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.screens.bars import MessageBar
from duelhall_client.screens.table import TableScreen
from duelhall_protocol.text import printable

_LEAP = 10


class ReplayScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,right_square_bracket", "step(1)", priority=True),
        Binding("left,left_square_bracket", "step(-1)", priority=True),
        Binding("pagedown", f"step({_LEAP})", priority=True),
        Binding("pageup", f"step({-_LEAP})", priority=True),
        Binding("home", "jump(False)", priority=True),
        Binding("end", "jump(True)", priority=True),
        Binding("e", "next_viewer", priority=True),
    ]

    def __init__(self, cursor: ReplayCursor) -> None:
        super().__init__(cursor.seated)
        self._cursor = cursor
        self._resting_hint = ""

    def footer(self) -> Widget:
        # Textual's own would list the board's keys for moves, which do nothing here.
        keys = {
            "←→": "Step",
            "pgup/pgdn": "Ten",
            "home/end": "Ends",
            "e": "Eyes",
            "?": "Rules",
            "h": "History",
            "q": "Quit",
        }
        return Static(
            Text(" ").join(Text.assemble((key, inks.FOCUS), f" {does}") for key, does in keys.items()),
            id="keys",
        )

    async def on_mount(self) -> None:
        await self._show()

    async def _show(self) -> None:
        state = self._cursor.state
        if self.board:
            self.board.reset()
        scene: Scene[Any, Any] = Scene.of(self._cursor.seated, state, state["events"], None)
        await self.show_scene(replace(scene, is_shared=True))
        self._resting_hint = self.board.hint() if self.board else ""
        self.show_bars()

    def show_bars(self) -> None:
        if self.scene is None:
            return
        cursor, scene = self._cursor, self.scene
        eyes = "a spectator" if cursor.viewer is None else fit(scene.names[cursor.viewer], 14)
        self.show_status(
            [f"{self.seated['title']} · replay"], Text(cursor.place, inks.STRONG), Text(f"Seen as {eyes}")
        )
        # A hint that has changed since the step is about something that the viewer pointed at.
        if self.board and self.board.hint() != self._resting_hint:
            message = self.board.hint()
        elif scene.outcome:
            message = f"{self.words.verdict(scene)}\nEnter shows the scoresheet."
        else:
            message = fit(
                " ".join(printable(event["text"]) for event in cursor.news), 2 * self.size.width - 16
            )
        self.query_one(MessageBar).show(message)

    async def action_step(self, steps: int) -> None:
        self._cursor.go_to(self._cursor.step + steps)
        await self._show()

    async def action_jump(self, to_the_end: bool) -> None:
        self._cursor.go_to(self._cursor.last if to_the_end else 0)
        await self._show()

    async def action_next_viewer(self) -> None:
        self._cursor.next_viewer()
        await self._show()
