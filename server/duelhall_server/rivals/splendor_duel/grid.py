"""The board as bit masks, and the hauls that can be taken from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from duelhall_server.games.splendor_duel.board import LINES, LONGEST_LINE, Board
from duelhall_server.games.splendor_duel.components import GOLD, PEARL, SIZE, SPIRAL, TOKENS
from duelhall_server.rivals.splendor_duel.gems import ONE, Gems, count

_LINE_MASKS = [(sum(1 << cell for cell in line), line) for line in LINES]
# For each direction, as a step between cells, the cells at which a full line can start.
_LINE_STARTS = [
    (step, sum(1 << line[0] for line in LINES if len(line) == LONGEST_LINE and line[1] - line[0] == step))
    for step in (1, SIZE - 1, SIZE, SIZE + 1)
]
_TRIPLETS = {one * LONGEST_LINE for one in ONE.values()}
# The last cells to be refilled are on the rim, where a gap breaks the fewest lines.
_RIM_FIRST = SPIRAL[::-1]


class Grid(NamedTuple):
    cells: tuple[Gems, ...]
    """Meaningful only within `gem_mask`."""
    gem_mask: int
    gold_mask: int
    stock: Gems

    @classmethod
    def of(cls, board: Board) -> "Grid":
        cells = tuple(ONE.get(token or "", 0) for token in board)
        gem_mask = sum(1 << cell for cell, one in enumerate(cells) if one)
        gold_mask = sum(1 << cell for cell, token in enumerate(board) if token == GOLD)
        return cls(cells, gem_mask, gold_mask, sum(cells))

    def find(self, one: Gems) -> int:
        return next(cell for cell in _RIM_FIRST if self.cells[cell] == one and self.gem_mask >> cell & 1)

    def without(self, mask: int, gems: Gems) -> "Grid":
        return Grid(self.cells, self.gem_mask & ~mask, self.gold_mask & ~mask, self.stock - gems)

    def refilled(self, tokens: Sequence[str]) -> "Grid":
        cells, gem_mask, gold_mask, stock = list(self.cells), self.gem_mask, self.gold_mask, self.stock
        empty = [cell for cell in SPIRAL if not (gem_mask | gold_mask) >> cell & 1]
        for cell, token in zip(empty, tokens, strict=False):
            if token == GOLD:
                gold_mask |= 1 << cell
            else:
                cells[cell] = ONE[token]
                gem_mask |= 1 << cell
                stock += ONE[token]
        return Grid(tuple(cells), gem_mask, gold_mask, stock)


@lru_cache(maxsize=5_000)
def full_lines(gem_mask: int) -> int:
    """How many ways there are to take three tokens."""
    return sum(
        [
            (starts & gem_mask & gem_mask >> step & gem_mask >> 2 * step).bit_count()
            for step, starts in _LINE_STARTS
        ]
    )


class Haul(NamedTuple):
    gems: Gems
    line: tuple[int, ...]
    mask: int
    concedes: bool


@lru_cache(maxsize=2_000)
def hauls(cells: tuple[Gems, ...], gem_mask: int) -> list[Haul]:
    """One line for each different handful, unless a longer line gives more and concedes nothing."""
    blocked = ~gem_mask
    lines = {
        sum(map(cells.__getitem__, line)): (line, mask) for mask, line in _LINE_MASKS if not mask & blocked
    }
    found: list[Haul] = []
    outdone: set[Gems] = set()
    for gems, (line, mask) in reversed(lines.items()):
        concedes = gems in _TRIPLETS or count(gems, ONE[PEARL]) == TOKENS[PEARL]
        if not concedes:
            outdone.update([gems - cells[cell] for cell in line])
        if gems not in outdone:
            found.append(Haul(gems, line, mask, concedes))
    return found
