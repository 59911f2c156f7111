"""A widget that draws itself on a canvas, and keeps the drawing until it is outdated or resized."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widget import Widget

from duelhall_client.boards.canvas import Canvas


class CanvasWidget(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas: Canvas | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size)
            self.draw(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        return Strip(Segment.apply_style(self.canvas.segments(y), self.rich_style))
