"""The dialog with a finished match's scores."""

from collections.abc import Callable
from typing import Any, ClassVar

from rich.table import Column, Table
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Footer, Static

from duelhall_client.boards import inks
from duelhall_client.boards.scene import Scene
from duelhall_client.boards.words import Words
from duelhall_client.presentation.context import RunAudit
from duelhall_client.screens.actions import Actions
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.widgets.text import plain_text


class Scoresheet(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Board"),
        Binding("y", "part('accept')", "Accept"),
        Binding("r", "part('rematch')", "Rematch"),
        Binding("g", "part('propose')", "Other game"),
        Binding("a", "part('review')", "Review"),
        Binding("p", "part('replay')", "Replay"),
        Binding("m", "part('chat')", "Chat"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(
        self,
        words: Words[Any, Any],
        scene: Scene[Any, Any],
        *,
        audit: RunAudit | None = None,
        postscript: str = "",
        actions: Callable[[], Actions] = dict,
        on_key: Callable[[events.Key], None] | None = None,
        reasons: Callable[[str], str] | None = None,
    ) -> None:
        """`postscript` goes under the scores. `actions` gives those that the match screen has just now.

        `reasons` says, by its name, why one of those is missing.
        """
        super().__init__()
        self._reasons = reasons
        self._sheet = VerticalScroll(classes="dialog")
        self._postscript = postscript
        self._actions = actions
        self._note_key = on_key
        self._audit = audit
        self._words = words
        self._scene = scene

    def compose(self) -> ComposeResult:
        with self._sheet as sheet:
            sheet.border_title = "Scoresheet"
            yield Static(plain_text(self._words.verdict(self._scene)), id="verdict")
            if table := self._table():
                yield Static(table)
            if self._audit:
                yield Static("Checking the record…", id="audit")
            yield Static(id="postscript")
        yield Footer(compact=True)

    def show_postscript(self, text: str) -> None:
        is_new, self._postscript = text != self._postscript, text
        for line in self.query("#postscript").results(Static):
            line.update(plain_text(text))
            line.display = bool(text)
        if is_new:
            self.refresh_bindings()
            self._keep_postscript_in_sight()

    def _keep_postscript_in_sight(self) -> None:
        """On a small screen, a long proposal can make the sheet scroll."""
        if self._postscript and self.is_attached:
            self._sheet.scroll_end(animate=False)

    def on_key(self, event: events.Key) -> None:
        if self._note_key:
            self._note_key(event)

    def show_unread(self, count: int) -> None:
        if (mark := f"✉ {count} unread: press m" if count else None) != self._sheet.border_subtitle:
            self._sheet.border_subtitle = mark

    def why_not(self, action: str, parameters: tuple[object, ...]) -> str | None:
        if self._reasons and not self.check_action(action, parameters):
            return self._reasons(str(parameters[0]))
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "part" or parameters[0] in self._actions()

    async def action_part(self, name: str) -> None:
        await self._actions()[name]()

    async def on_paste(self, event: events.Paste) -> None:
        if "chat" in self._actions():
            await self.action_part("chat")
            self.app.post_message(events.Paste(event.text))

    def on_mount(self) -> None:
        self.show_postscript(self._postscript)
        if self._audit:
            self.run_worker(self._show_audit(self._audit))

    async def _show_audit(self, audit: RunAudit) -> None:
        result = await audit()
        line = self.query_one("#audit", Static)
        if result.is_sound is None:
            line.update(plain_text(result.finding))
            self._keep_postscript_in_sight()
            return
        line.update(plain_text(f"{'✓' if result.is_sound else '✗'} {result.finding}"))
        line.add_class("sound" if result.is_sound else "unsound")
        if result.is_sound:
            self._keep_postscript_in_sight()

    def _table(self) -> Table | None:
        scene = self._scene
        rows = self._words.scoresheet(scene)
        if not rows:
            return None
        seats = (scene.near, scene.far)
        table = Table("", *(Column(plain_text(scene.label(seat))) for seat in seats), box=None, expand=True)
        for row in rows:
            cells = (row.label, *(row.cells[seat] for seat in seats))
            table.add_row(*map(plain_text, cells), style=inks.MARKED if row is rows[-1] else None)
        return table
