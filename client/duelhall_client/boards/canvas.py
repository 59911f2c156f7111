"""A grid of characters that a board draws on. Whatever is drawn is text, never markup or an escape."""

import textwrap
from collections.abc import Hashable
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style

from duelhall_client.boards.fitting import fit
from duelhall_client.boards.inks import PLAIN
from duelhall_protocol.text import printable

# Top left, top right, bottom left, bottom right, horizontal, vertical.
ROUND = "╭╮╰╯─│"
HEAVY = "┏┓┗┛━┃"
DOUBLE = "╔╗╚╝═║"
DASHED = "╭╮╰╯╌╎"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Canvas:
    """Drawing outside it is cut off. A `target` is what the board is given when that spot is clicked."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", PLAIN)] * width for _ in range(height)]
        self._targets: dict[tuple[int, int], Hashable] = {}

    def put(self, x: int, y: int, text: str, style: Style = PLAIN, *, target: Hashable = None) -> int:
        """Write text, and return the column after it."""
        text = printable(text)
        spans, width = split_graphemes(text)
        if target is not None:
            self.area(x, y, width, 1, target)
        for start, end, cells in spans:
            if cells and 0 <= y < self.height and 0 <= x <= self.width - cells:
                self._set(self._cells[y], x, text[start:end], cells, style)
            x += cells
        return x

    @staticmethod
    def _set(row: list[tuple[str, Style]], x: int, grapheme: str, cells: int, style: Style) -> None:
        # A wide character is followed by an empty cell, and half of one cannot be left standing.
        if not row[x][0]:
            row[x - 1] = (" ", row[x - 1][1])
        if x + cells < len(row) and not row[x + cells][0]:
            row[x + cells] = (" ", row[x + cells][1])
        row[x : x + cells] = [(grapheme, style)] + [("", style)] * (cells - 1)

    def centre(self, x: int, y: int, width: int, text: str, style: Style = PLAIN) -> None:
        text = fit(text, width)
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def right(self, end: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Write text that stops just before column `end`, and return the column where it starts."""
        self.put(end - cell_len(text), y, text, style)
        return end - cell_len(text)

    def paragraph(self, x: int, y: int, width: int, rows: int, text: str, style: Style = PLAIN) -> int:
        """Write wrapped text in at most so many rows, and return the row after it."""
        lines = textwrap.wrap(text, width, max_lines=rows, placeholder="…", break_on_hyphens=False)
        for row, line in enumerate(lines):
            self.put(x, y + row, fit(line, width), style)
        return y + len(lines)

    def box(self, x: int, y: int, width: int, height: int, style: Style = PLAIN, edges: str = ROUND) -> None:
        """Draw a border, and clear what is inside it."""
        inner = width - 2
        self.put(x, y, edges[0] + edges[4] * inner + edges[1], style)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, edges[5] + " " * inner + edges[5], style)
        self.put(x, y + height - 1, edges[2] + edges[4] * inner + edges[3], style)

    def area(self, x: int, y: int, width: int, height: int, target: Hashable) -> None:
        """Make a rectangle clickable."""
        for row in range(y, y + height):
            for column in range(x, x + width):
                self._targets[column, row] = target

    def target_at(self, x: int, y: int) -> Hashable:
        return self._targets.get((x, y))

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y], key=lambda cell: cell[1])
        return [Segment("".join(text for text, _ in cells), style) for style, cells in runs]
