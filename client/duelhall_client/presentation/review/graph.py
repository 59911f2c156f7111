"""The first player's winning chance through a match, fitted to a grid of characters."""

import math
from collections.abc import Iterator

from duelhall_client.presentation.review.wording import VERDICTS
from duelhall_protocol.reviews import Review, Verdict
from duelhall_protocol.seats import Seat

LABEL_CELLS = 5
EVEN_LINE = "_"
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_LEAST_TICK_GAP = 6


class ChanceGraph:
    """Each column is filled from the bottom up to the chance. `rows` is even, so 50% lies between two."""

    def __init__(self, review: Review, width: int, rows: int) -> None:
        self.width, self.rows = width, rows
        self._moves = review["moves"]
        by_step = {point["step"]: point["chance"] for point in review["graph"]}
        self.points = [by_step.get(move["step"]) for move in self._moves]
        """The chance before each move, and then after the last. None where it is not known."""
        last_step = self._moves[-1]["step"]
        self.points.append(next((chance for step, chance in by_step.items() if step > last_step), None))
        self._columns_per_move = max(width - 1, 1) / len(self._moves)
        self._chances = [self._chance_in(x) for x in range(width)]

    def _chance_in(self, x: int) -> float | None:
        """A move's own column has its chance exactly, and those between two moves slope."""
        place = min(x / self._columns_per_move, len(self._moves))
        if self.column_of(round(place)) == x:
            return self.points[round(place)]
        before, after = self.points[math.floor(place)], self.points[math.ceil(place)]
        if before is None or after is None:
            return self.points[round(place)]
        return before + (after - before) * (place % 1)

    def column_of(self, index: int) -> int:
        return round(index * self._columns_per_move)

    def move_at(self, x: int) -> int:
        return min(round(x / self._columns_per_move), len(self._moves) - 1)

    def is_known(self, x: int) -> bool:
        return self._chances[x] is not None

    def is_upper(self, y: int) -> bool:
        return y < self.rows // 2

    def cell(self, x: int, y: int) -> str:
        """Row 0 is the top one."""
        is_on_the_line = y == self.rows // 2 - 1
        if (chance := self._chances[x]) is None:
            return "?" if is_on_the_line else " "
        eighths = round(chance * self.rows * 8) - (self.rows - 1 - y) * 8
        return EVEN_LINE if is_on_the_line and eighths <= 0 else _EIGHTHS[min(max(eighths, 0), 8)]

    def label(self, y: int) -> str:
        labels = {0: "100%", self.rows // 2 - 1: "50%", self.rows - 1: "0%"}
        return f"{labels.get(y, ''):>4} "

    def marks(self, seat: Seat) -> dict[int, tuple[int, Verdict]]:
        """For each column, the index and the verdict of the seat's worst move in it."""
        return {
            self.column_of(index): (index, verdict)
            for verdict in VERDICTS
            for index, move in enumerate(self._moves)
            if (move["seat"], move["verdict"]) == (seat, verdict)
        }

    def ticks(self) -> Iterator[tuple[int, str]]:
        """Moves' numbers, each with the column where it starts."""
        roomy = (step for step in _TICK_STEPS if step * self._columns_per_move >= _LEAST_TICK_GAP)
        step = next(roomy, _TICK_STEPS[-1])
        for number in sorted({1, *range(step, len(self._moves) + 1, step)}):
            if (x := self.column_of(number - 1)) + len(str(number)) <= self.width:
                yield x, str(number)
