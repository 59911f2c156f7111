"""The way into a review. It shows how far the judging has come, and then opens the overview over itself."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Footer, Static

from duelhall_client.boards import inks
from duelhall_client.library import DuelhallError
from duelhall_client.presentation.replay import ReplayCursor
from duelhall_client.presentation.review.cursor import open_review
from duelhall_client.screens.closing import Dialog
from duelhall_client.screens.study.review.overview import OverviewScreen
from duelhall_client.screens.widgets.text import toast

_BAR_CELLS = 50


class ReviewProgress(Dialog[None]):
    """Closing it cancels the work. It closes with the review, or ends the application if it is all of it."""

    DEFAULT_CLASSES = "opaque"
    DEFAULT_CSS = "ReviewProgress .dialog Static { text-align: center; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", "Cancel")]

    def __init__(self, replay: ReplayCursor, *, is_in_a_room: bool = False) -> None:
        super().__init__()
        self._replay = replay
        self._is_in_a_room = is_in_a_room
        self._progress = Static(_progress_text(0, None))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Review"
            yield self._progress
        yield Footer()

    def on_mount(self) -> None:
        self.run_worker(self._judge())

    async def _judge(self) -> None:
        try:
            cursor = await open_review(self._replay, self._show_progress)
        except DuelhallError as error:
            if self._is_alone:
                # The application ends, and the command prints it.
                raise
            toast(self.app, str(error))
            self.action_close()
            return
        overview = OverviewScreen(cursor, is_in_a_room=self._is_in_a_room)
        self.app.push_screen(overview, lambda _: self.action_close())

    def _show_progress(self, done: int, total: int) -> None:
        self._progress.update(_progress_text(done, total))

    @property
    def _is_alone(self) -> bool:
        return self.app.screen_stack[0] is self

    def action_close(self) -> None:
        if self._is_alone:
            self.workers.cancel_node(self)
            self.app.exit()
        else:
            self.dismiss()


def _progress_text(done: int, total: int | None) -> Text:
    filled = _BAR_CELLS * done // total if total else 0
    count = "Reading the match…" if total is None else f"Judged {done} of {total} moves"
    return Text.assemble(
        (f"{count}\n\n", inks.STRONG),
        ("█" * filled, inks.FOCUS),
        ("░" * (_BAR_CELLS - filled), inks.FAINT),
        "\n\nEach move is judged by what its maker knew.",
    )
