"""Plain text of many thousands of lines."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip


class LongText(ScrollView, can_focus=True):
    """Draws only the rows that are in sight, where a `Static` draws them all. It opens at its end."""

    DEFAULT_CSS = "LongText { overflow-x: hidden; }"

    def __init__(self, lines: Sequence[str], *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._lines = lines
        self._rows: list[str] = []
        self._width = 0

    def on_resize(self) -> None:
        # Room is always left for the scroll bar, or its coming would change the wrapping again.
        width = max(self.content_size.width - self.styles.scrollbar_size_vertical, 1)
        if width != self._width:
            was_at_end = self.scroll_y >= self.max_scroll_y
            self._width, self._rows = width, [row for line in self._lines for row in self._wrap(line, width)]
            self.virtual_size = Size(width, len(self._rows))
            if was_at_end:
                self.scroll_end(animate=False)

    def _wrap(self, line: str, width: int) -> list[str]:
        if cell_len(line) <= width:
            return [line]
        return [row.plain for row in Text(line).wrap(self.app.console, width)]

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y
        row = self._rows[index] if index < len(self._rows) else ""
        text = Text(row, self.rich_style, end="")
        if self.text_selection and (span := self.text_selection.get_span(index)):
            start, end = span
            style = self.screen.get_component_rich_style("screen--selection")
            text.stylize(style, start, None if end == -1 else end)
        strip = Strip(text.render(self.app.console)).apply_style(self.rich_style)
        return strip.adjust_cell_length(self.size.width, self.rich_style).apply_offsets(0, index)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(self._rows)), "\n"
