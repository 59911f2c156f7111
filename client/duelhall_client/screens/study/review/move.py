"""One move of a review: the position as its maker saw it, with the better move put together on the board."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from duelhall_client.boards import inks
from duelhall_client.boards.board import Unavailable
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.review import wording
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.screens.study.review.charts import NAME_CELLS, rating_ink
from duelhall_client.screens.study.review.panels import MoveClicked, SidePanel
from duelhall_client.screens.study.review.screen import ReviewScreen
from duelhall_client.screens.table.screen import TableScreen
from duelhall_client.screens.table.widget import Table
from duelhall_client.screens.widgets.bars import KeyLine, StatusBar
from duelhall_client.screens.widgets.text import plain_text
from duelhall_protocol.text import printable

_KEYS = {
    "←→": "Step",
    "n": "Next error",
    "enter": "Played/better",
    "x": "Play from here",
    "esc": "Graph",
    "?": "Rules",
    "k": "Key",
    "/": "Cards",
    "h": "History",
    "q": "Close",
}
# From this height the board can spare a row for the judgement in full.
_ROOMY_HEIGHT = 25


class MoveScreen(ReviewScreen[bool], TableScreen[bool]):
    """Its result is whether the whole review is to close."""

    DEFAULT_CSS = "#caption { padding-left: 1; background: $surface; text-wrap: nowrap; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "dismiss(True)")]

    def __init__(self, cursor: ReviewCursor, *, is_in_a_room: bool) -> None:
        super().__init__(cursor, is_in_a_room=is_in_a_room)
        self._side_panel = SidePanel(cursor)
        self.table = Table(cursor.seated, self._side_panel)
        self._shows_played = False
        self._own_caption = ""

    def compose(self) -> ComposeResult:
        yield StatusBar()
        yield self.table
        yield Static(id="caption")
        yield KeyLine(_KEYS, optional=("h", "/", "k", "?"))

    async def on_mount(self) -> None:
        await self.redraw()

    async def redraw(self) -> None:
        await self.table.show(self.cursor.scene(self.cursor.index))
        self._side_panel.redraw()
        self._show_move(played=not wording.has_alternative(self.cursor.move))

    def _show_move(self, *, played: bool) -> None:
        self._shows_played, move = played, self.cursor.move
        if self.table.board:
            self.table.board.show_move(move["action"] if played else move["best"])
        self._own_caption = self._board_caption
        self.draw_bars()

    @property
    def _board_caption(self) -> str:
        if (board := self.table.board) is None:
            return ""
        proposal = board.proposal()
        return proposal.preview if proposal else board.caption()

    @property
    def _is_pointing(self) -> bool:
        """Whether the reader has selected something else on the board, to see what it is or would cost."""
        return self._board_caption != self._own_caption

    def draw_bars(self, *, reason: str = "") -> None:
        self._draw_status()
        rows = 2 + (self.size.height >= _ROOMY_HEIGHT)
        if self._is_pointing:
            lines = [plain_text(line) for line in self._board_caption.splitlines()[:2]]
        else:
            lines = self._move_lines()
        if len(lines) < rows and not self._is_pointing:
            lines.append(Text(self.cursor.judgement, inks.FAINT))
        if reason:
            lines = [*lines[: rows - 1], Text(f"✗ {printable(reason)}", inks.BAD)]
        for line in lines:
            line.truncate(self.size.width - 1, overflow="ellipsis")
        caption = self.query_one("#caption", Static)
        caption.styles.height = rows
        caption.update(Text("\n").join(lines))

    def _move_lines(self) -> list[Text]:
        """An arrow marks the move that is on the board."""
        played, alternative = self.cursor.in_words(self.cursor.index)
        is_on_the_board = self.table.board is not None and self.table.board.proposal() is not None

        def line(label: str, words: str, is_shown: bool) -> Text:
            text = f"{'▶' if is_shown else ' '} {f'{label}:':<7} {words}"
            return Text(text, inks.FOCUS if is_shown else inks.PLAIN)

        lines = [line("Played", played, self._shows_played and is_on_the_board)]
        if alternative:
            label = wording.alternative_label(self.cursor.move)
            lines.append(line(label, alternative, not self._shows_played))
        return lines

    def _draw_status(self) -> None:
        cursor, move = self.cursor, self.cursor.move
        rating = Text.assemble((wording.rating(move), rating_ink(move)), f" {wording.chances(move)}")
        if move["is_simultaneous"] and not (move["is_forced"] or move["why_unjudged"]):
            rating.append(" against the likely mix")
        luck = f"Luck {wording.signed(move['luck'])}" if move["luck"] is not None else ""
        name, number = fit(cursor.mover, NAME_CELLS), cursor.index + 1
        titles = [f"{cursor.place} · {name}", f"Move {number} · {name}", f"{number} {fit(name, 10)}"]
        self.query_one(StatusBar).show(titles, rating, Text(luck))

    def on_unavailable(self, message: Unavailable) -> None:
        message.stop()
        self.draw_bars(reason=message.reason)

    async def on_move_clicked(self, message: MoveClicked) -> None:
        await self.go_to(message.index)

    def action_send(self) -> None:
        if self._is_pointing:
            self._show_move(played=self._shows_played)
        elif wording.has_alternative(self.cursor.move):
            self._show_move(played=not self._shows_played)
        else:
            self.draw_bars(reason=self.cursor.move["why_unjudged"] or "No better move was found.")

    def action_back(self) -> None:
        if self._is_pointing:
            self._show_move(played=self._shows_played)
        else:
            self.dismiss(False)
