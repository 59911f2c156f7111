"""The 5x5 board: its cells and its lines."""

from collections.abc import Sequence
from itertools import compress
from typing import TypeAlias

from duelhall_server.games.splendor_duel.components import GOLD, PEARL, SIZE, TOKENS

Board: TypeAlias = list[str | None]

LONGEST_LINE = 3
CELL_NAMES = [f"{chr(ord('a') + column)}{row + 1}" for row in range(SIZE) for column in range(SIZE)]
CELLS = {name: cell for cell, name in enumerate(CELL_NAMES)}

_DIRECTIONS = ((0, 1), (1, -1), (1, 0), (1, 1))
LINES = sorted(
    {
        tuple((row + down * step) * SIZE + column + across * step for step in range(length))
        for row in range(SIZE)
        for column in range(SIZE)
        for down, across in _DIRECTIONS
        for length in range(1, LONGEST_LINE + 1)
        if row + down * (length - 1) < SIZE and 0 <= column + across * (length - 1) < SIZE
    },
    key=lambda line: (len(line), line),
)

TAKES = {line: " ".join(["take", *(CELL_NAMES[cell] for cell in line)]) for line in LINES}
_CELLS = range(SIZE * SIZE)
_SINGLES = [TAKES[cell,] for cell in _CELLS]
# Longer lines are filed under their first cell, so that only those that start on a token are tried.
_PAIRS_FROM = [
    [(line[1], TAKES[line]) for line in LINES if len(line) == 2 and line[0] == cell] for cell in _CELLS
]
_TRIPLES_FROM = [
    [(line[1], line[2], TAKES[line]) for line in LINES if len(line) == LONGEST_LINE and line[0] == cell]
    for cell in _CELLS
]
_LINES_THROUGH = [[line for line in LINES if cell in line] for cell in _CELLS]


def cells_with(board: Board, kind: str | None) -> list[int]:
    return [cell for cell, token in enumerate(board) if token == kind]


def takeable_cells(board: Board) -> list[int]:
    """The cells that hold a gem or a pearl."""
    return [cell for cell in compress(_CELLS, board) if board[cell] != GOLD]


def takes(board: Board) -> list[str]:
    cells = takeable_cells(board)
    held = set(cells)
    return [
        *[_SINGLES[cell] for cell in cells],
        *[take for cell in cells for second, take in _PAIRS_FROM[cell] if second in held],
        *[
            take
            for cell in cells
            for second, third, take in _TRIPLES_FROM[cell]
            if second in held and third in held
        ],
    ]


def concedes_privilege(tokens: Sequence[str | None]) -> bool:
    """Three gems of one colour, or both pearls."""
    return tokens.count(tokens[0]) == LONGEST_LINE or tokens.count(PEARL) == TOKENS[PEARL]


def conceding_takes(board: Board) -> list[str]:
    """The takes for which `concedes_privilege` holds. Trying every line would be most of a view's cost."""
    cells = takeable_cells(board)
    conceding = [
        take
        for cell in cells
        for second, third, take in _TRIPLES_FROM[cell]
        if board[cell] == board[second] == board[third]
    ]
    if board.count(PEARL) == TOKENS[PEARL]:
        first, last = cells_with(board, PEARL)
        conceding += [
            TAKES[line] for line in _LINES_THROUGH[first] if last in line and set(line).issubset(cells)
        ]
    return conceding
