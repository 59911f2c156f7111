"""The room on the smallest screen, and fitting text into a width."""

from rich.cells import cell_len, set_cell_size

_LEAST_COLUMNS, _LEAST_LINES = 80, 24
SMALLEST_SCREEN = f"{_LEAST_COLUMNS}x{_LEAST_LINES}"
MESSAGE_CELLS = 78
"""A line of the message bar."""
PREVIEW_CELLS = 64
"""What a preview's buttons leave of that line."""


def is_too_small(terminal: tuple[int, int]) -> bool:
    columns, lines = terminal
    return columns < _LEAST_COLUMNS or lines < _LEAST_LINES


def fit(text: str, cells: int) -> str:
    """Cut text to a width on screen, showing that it was cut."""
    return text if cell_len(text) <= cells else set_cell_size(text, max(cells - 1, 0)).rstrip() + "…"


def first_that_fits(cells: int, *wordings: str) -> str:
    """The first wording that fits in a width on screen, or else the last."""
    return next((text for text in wordings if cell_len(text) <= cells), wordings[-1])
