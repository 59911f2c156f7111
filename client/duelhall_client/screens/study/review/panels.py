"""The widgets that show a review: the whole of it, and a strip for the side of the board."""

from textual import events
from textual.message import Message

from duelhall_client.boards import inks
from duelhall_client.boards.canvas import Canvas
from duelhall_client.boards.canvas_widget import CanvasWidget
from duelhall_client.boards.fitting import fit
from duelhall_client.presentation.review.cursor import ReviewCursor
from duelhall_client.screens.study.review import charts
from duelhall_protocol.seats import SEATS

_WIDEST = 150
_JUDGEMENT_ROWS, _ROOMY_JUDGEMENT_ROWS = 4, 5
_MOST_GRAPH_ROWS, _SIDE_GRAPH_ROWS = 20, 6
_ROOMY_HEIGHT = 30
_LIST_WIDTH, _LEAST_WIDTH_WITH_LIST = 56, 140


class _Panel(CanvasWidget):
    def __init__(self, cursor: ReviewCursor) -> None:
        super().__init__()
        self._cursor = cursor

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot is not None and isinstance(index := self.canvas.target_at(*spot), int):
            self.post_message(MoveClicked(index))


class MoveClicked(Message):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index


class Overview(_Panel):
    """From the top: the graph, the two players, and the chosen move. A wide one also lists the moves."""

    DEFAULT_CSS = "Overview { width: 1fr; height: 1fr; }"

    def draw(self, canvas: Canvas) -> None:
        cursor, gap = self._cursor, int(canvas.height >= _ROOMY_HEIGHT)
        list_width = _LIST_WIDTH * (canvas.width >= _LEAST_WIDTH_WITH_LIST)
        width = min(canvas.width - 2 - list_width, _WIDEST)
        left = (canvas.width - width - list_width) // 2
        judgement_rows = _ROOMY_JUDGEMENT_ROWS if gap else _JUDGEMENT_ROWS
        fixed = charts.GRAPH_MARGIN_ROWS + charts.PLAYER_ROWS + 1 + judgement_rows + 3 * gap
        rows = max(min(canvas.height - fixed, _MOST_GRAPH_ROWS) // 2 * 2, 2)
        top = max((canvas.height - fixed - rows) // 2, 0) + gap

        charts.draw_graph(canvas, cursor, left, top, width, rows)
        y = top + rows + charts.GRAPH_MARGIN_ROWS + gap
        for seat in SEATS:
            charts.draw_player(canvas, cursor, seat, left + seat * (width // 2 + 1), y, width // 2 - 1)
        y += charts.PLAYER_ROWS + gap
        canvas.put(left, y, "─" * width, inks.FAINT)
        canvas.put(left + 2, y, f" {cursor.place} · {fit(cursor.mover, charts.NAME_CELLS)} ", inks.FOCUS)
        charts.draw_judgement(canvas, cursor, left, y + 1, width, judgement_rows)
        if list_width:
            height = y + 1 + judgement_rows - top
            charts.draw_move_list(canvas, cursor, left + width + 3, top, list_width - 3, height)


class SidePanel(_Panel):
    """A small graph, and the moves around the chosen one."""

    BORDER_TITLE = "Review"
    DEFAULT_CSS = """
    SidePanel { height: 3fr; padding: 0 1; border: round $panel-lighten-2; border-title-color: $foreground; }
    """

    def draw(self, canvas: Canvas) -> None:
        charts.draw_graph(canvas, self._cursor, 0, 0, canvas.width, _SIDE_GRAPH_ROWS)
        top = _SIDE_GRAPH_ROWS + charts.GRAPH_MARGIN_ROWS + 1
        charts.draw_move_list(canvas, self._cursor, 0, top, canvas.width, canvas.height - top)
